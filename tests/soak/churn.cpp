#include "churn.hpp"

#include <troupe/physics/queries.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/script/scripts.hpp>
#include <troupe/snapshot/state_hash.hpp>
#include <troupe/space/radius.hpp>
#include <troupe/space/reparent.hpp>
#include <troupe/space/transform.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::soak {

namespace {

constexpr std::size_t most_mortals = 64;
constexpr std::size_t checkpoints_kept = 4;

struct Burning {
    static constexpr Storage storage = Storage::sparse;

    std::string cause;
};

struct Chases {
    static constexpr Storage storage = Storage::relationship;

    std::string reason;
};

/// A game that numbers its entities keeps the count in the world, where it rewinds with them.
struct Serials {
    std::map<std::string, std::uint64_t> by_kind;
};

void describe(Reflect<Burning>& type) {
    type.name("Burning").field("cause", &Burning::cause);
}

void describe(Reflect<Chases>& type) {
    type.name("Chases").field("reason", &Chases::reason);
}

void describe(Reflect<Serials>& type) {
    type.name("Serials").field("by_kind", &Serials::by_kind);
}

} // namespace

Churn::Churn(Game& game, const Options& options)
    : game_(game),
      world_(game.runtime().world()),
      seed_(options.seed),
      random_(seed_),
      history_(world_, checkpoints_kept),
      activities_{
          {"entities", 1, &Churn::spawn},
          {"prefabs", 5, &Churn::place_prefab},
          {"actors", 11, &Churn::place_actor},
          {"bodies", 17, &Churn::drop_body},
          {"clones", 13, &Churn::clone},
          {"reparenting", 1, &Churn::reparent},
          {"links", 1, &Churn::relate},
          {"labels", 1, &Churn::label},
          {"enabling", 7, &Churn::toggle},
          {"searches", 19, &Churn::search},
          {"listeners", 23, &Churn::listen},
          {"additive-scenes", 97, &Churn::toggle_annex},
          {"scenes", 251, &Churn::change_scene},
          {"checkpoints", 29, &Churn::record},
          {"rewinds", 149, &Churn::rewind},
          {"saves", 499, &Churn::save_and_load},
          {"reloads", options.frames_a_reload, &Churn::reload},
          {"refused-reloads", 7 * options.frames_a_reload, &Churn::refuse_reload},
      } {
    for (const std::string& name : options.without) {
        if (std::erase_if(activities_, [&](const Activity& one) { return one.name == name; }) ==
            0) {
            throw std::invalid_argument("there is no activity called " + name);
        }
    }
    world_.emplace_resource<Serials>();
}

void Churn::play_frame() {
    ++frame_;
    take_census();
    cull();

    for (Activity& activity : activities_) {
        if (frame_ % activity.period == 0) {
            (this->*activity.act)();
            ++activity.count;
        }
    }
    game_.step();
}

void Churn::come_to_rest() {
    for (std::size_t frame = 0; frame < 2 * checkpoints_kept; ++frame) {
        take_census();
        world_.destroy_batch(mortals_);
        record();
        game_.step();
    }
}

void Churn::start_over() {
    random_ = Random(seed_);
    frame_ = 0;
}

// Coming and going

void Churn::take_census() {
    everyone_ = world_.query<IncludeDisabled>().entities();
    mortals_.clear();

    for (const Entity entity : everyone_) {
        const auto* id = world_.try_get<StableId>(entity);
        if (id == nullptr || id->origin == IdOrigin::script) {
            mortals_.push_back(entity);
        }
    }
}

void Churn::cull() {
    for (std::size_t count = mortals_.size(); count > most_mortals; --count) {
        if (one_in(2)) {
            world_.destroy(pick(mortals_));
        } else {
            world_.commands().destroy(pick(mortals_));
        }
    }
}

/// Gives it a deadline: soon, or so far off that something else will end it first.
void Churn::adopt(Entity entity) {
    destroy_after(world_, entity, one_in(4) ? 1e9 : 0.1 + random_.real());
}

void Churn::spawn() {
    const Transform2D place{.position = {coordinate(), coordinate()}};
    if (one_in(3)) {
        world_.commands().spawn(place, Burning{fresh_word()});
    } else {
        adopt(world_.spawn(place, Name{fresh_word()}));
    }
}

void Churn::place_prefab() {
    const PrefabPlacement placement{.id = one_in(2) ? fresh_id("cart") : "",
                                    .position = {{coordinate(), coordinate(), 0}},
                                    .overrides =
                                        Value::Object{{"frame.Cargo.label", fresh_word()}}};

    // Inside a deferred scope, ids are held for entities that are yet to come.
    if (one_in(2)) {
        const DeferScope scope = world_.defer();
        spawn_prefab(world_, "prefab://cart", placement);
    } else {
        adopt(spawn_prefab(world_, "prefab://cart", placement).roots.front());
    }
}

void Churn::place_actor() {
    adopt(
        spawn_prefab(world_, one_in(8) ? "prefab://failing_actor" : "prefab://actor",
                     {.id = one_in(2) ? fresh_id("actor") : "", .position = {{coordinate(), 1, 0}}})
            .roots.front());
}

void Churn::drop_body() {
    adopt(spawn_prefab(world_, "prefab://ball", {.position = {{coordinate(), 0.6F, 0}}})
              .roots.front());
}

void Churn::clone() {
    const Entity original = pick(mortals_);
    if (original && world_.descendants(original).to_vector().size() < 8) {
        adopt(world_.clone_subtree(original));
    }
}

// Changes

void Churn::reparent() {
    // Cycles are refused, and that is a path worth taking too.
    const Entity parent = one_in(3) ? Entity() : pick(everyone_);
    static_cast<void>(try_reparent(world_, pick(mortals_), parent));
}

void Churn::relate() {
    const Entity source = pick(everyone_);
    const Entity target = pick(mortals_);
    if (source && target && source != target) {
        world_.relate(source, target, Chases{fresh_word()});
    }
}

void Churn::label() {
    const Entity entity = pick(mortals_);
    if (!entity) {
        return;
    }

    const std::string group = fmt::format("team {}", random_.between(1, 8));
    create_group(world_, group);
    add_to_group(world_, group, entity);

    if (tags_of(world_, entity).size() < 4) {
        add_tag(world_, entity, fresh_word());
        world_.set_metadata(entity, fresh_word(), Value(fresh_word()));
        world_.set(entity, Layer{fresh_word()});
    }
}

void Churn::toggle() {
    if (const Entity entity = pick(mortals_)) {
        world_.set_enabled(entity, !world_.enabled(entity));
    }
}

void Churn::search() {
    find_in_radius(world_, {coordinate(), coordinate(), 0}, 3);
    find_by_tag(world_, one_in(2) ? "cart" : fresh_word());
    create_group(world_, "team 1");
    group_members(world_, "team 1");
    static_cast<void>(overlap_circle(world_, {coordinate(), 0}, 2));
}

/// Replaces an observer, a watched query about one entity, and a system.
void Churn::listen() {
    subscriptions_.clear();
    subscriptions_.push_back(world_.on_remove<Burning>([](Entity) {}, fresh_word()));
    if (const Entity target = pick(mortals_)) {
        const DynamicQuery chasers = world_.query(Filter()).related_to(type_of<Chases>(), target);
        subscriptions_.push_back(chasers.on_enter([](Rows) {}));
    }

    world_.remove_system(system_);
    system_ = world_.add_system({.name = fresh_word()}, [](World&, float) {});
}

// The whole world

void Churn::toggle_annex() {
    Diagnostics diagnostics;
    if (!unload_scene(world_, "scene://annex")) {
        load_scene(world_, "scene://annex", diagnostics);
    }
    diagnostics.throw_if_errors();
}

void Churn::change_scene() {
    request_scene_change(world_, one_in(2) ? "scene://main" : "scene://cellar");
}

void Churn::record() {
    history_.record();
}

void Churn::rewind() {
    if (const std::span<const Checkpoint> kept = history_.checkpoints(); !kept.empty()) {
        history_.rewind(kept[random_() % kept.size()].frame());
        settle_scripts(world_);
    }
}

void Churn::save_and_load() {
    static_cast<void>(state_hash(world_));
    const SaveData save{save_world(world_, one_in(4) ? SaveFormat::json : SaveFormat::binary)};

    Diagnostics diagnostics;
    if (!game_.runtime().load(save, diagnostics)) {
        throw std::runtime_error(diagnostics.to_text());
    }
}

void Churn::reload() {
    game_.edit();
}

void Churn::refuse_reload() {
    game_.edit_badly();
}

// Choices

/// Null if the one that it draws has gone since the census.
Entity Churn::pick(const std::vector<Entity>& entities) {
    const Entity entity = entities.empty() ? Entity() : entities[random_() % entities.size()];
    return exists(world_, entity) ? entity : Entity();
}

/// Too long to fit inside a string object.
std::string Churn::fresh_word() {
    return fmt::format("word-{:016x}", ++words_);
}

std::string Churn::fresh_id(std::string_view kind) {
    return fmt::format("{}_{}", kind, ++world_.resource<Serials>().by_kind[std::string(kind)]);
}

} // namespace troupe::soak
