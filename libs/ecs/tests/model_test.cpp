// Seeded random operations, made on a world and on the model, which must then agree.

#include "image_copy.hpp"
#include "model.hpp"

#include <functional>
#include <optional>
#include <set>

namespace model_test {

using namespace model;

enum class Timing : std::uint8_t { immediate, deferred, queued, restored };

const Type* const trait_types[traits] = {
    &type_of<Position>(), &type_of<Health>(), &type_of<Title>(), &type_of<Frozen>(),
    &type_of<Burning>(),  &type_of<Score>(),  &type_of<Body>(),  &type_of<Disabled>()};

const Type* const relation_types[relations] = {&type_of<ChildOf>(), &type_of<Targets>(),
                                               &type_of<OwnedBy>(), &type_of<Likes>()};

/// Calls `use` with a component of that trait, so that the typed paths are the ones tested.
template <typename Use>
void with_component(Trait trait, int value, Use use) {
    const std::function<void()> calls[traits] = {
        [&] { use(Position{static_cast<float>(value), 7}); },
        [&] { use(Health{value}); },
        [&] { use(Title{std::string(value, 'x')}); },
        [&] { use(Frozen{}); },
        [&] { use(Burning{value}); },
        [&] { use(Score{value}); },
        [&] { use(Body{static_cast<float>(value)}); },
        [&] { use(Disabled{}); },
    };
    calls[trait]();
}

std::map<Trait, int> values_of(const World& world, Entity entity) {
    std::map<Trait, int> values;
    const auto note = [&]<typename T>(Trait trait, auto number_in, const T* value) {
        if (value != nullptr) {
            values[trait] = static_cast<int>(std::invoke(number_in, *value));
        }
    };
    const auto zero = [](const auto&) { return 0; };

    note(position, &Position::x, world.try_get<Position>(entity));
    note(health, &Health::points, world.try_get<Health>(entity));
    note(title, [](const Title& one) { return one.text.size(); }, world.try_get<Title>(entity));
    note(frozen, zero, world.try_get<Frozen>(entity));
    note(burning, &Burning::heat, world.try_get<Burning>(entity));
    note(score, &Score::value, world.try_get<Score>(entity));
    note(body, &Body::mass, world.try_get<Body>(entity));
    note(disabled, zero, world.try_get<Disabled>(entity));
    return values;
}

class Trial {
public:
    /// With no listeners, the world takes its quiet paths.
    Trial(std::uint64_t seed, Timing timing, bool listening) : random_(seed), timing_(timing) {
        world_.set_error_handler([](const Error&) {});

        add_query(world_.query<Health, Without<Frozen>>(), listening,
                  [this](Entity one) { return has(one, health) && !has(one, frozen); });
        add_query(world_.query<AnyOf<Burning, Title>, Without<Score>>(), listening,
                  [this](Entity one) {
                      return (has(one, burning) || has(one, title)) && !has(one, score);
                  });
        add_query(world_.query<Likes, Without<ChildOf>>(), listening, [this](Entity one) {
            return !model_.targets_of(likes, one).empty() && model_.targets_of(parent, one).empty();
        });

        for (int trait = 0; listening && trait < traits; ++trait) {
            follow(*trait_types[trait]);
        }
        for (int relation = 0; listening && relation < relations; ++relation) {
            follow(*relation_types[relation]);
        }
    }

    /// Goes astray, is restored, and then plays a round twice, which must end the same both times.
    void play_rewinding() {
        const ImageCopy start(world_);
        const std::tuple known(model_, handles_);
        const auto rewind = [&] {
            start.restore(world_);
            std::tie(model_, handles_) = known;
        };

        const Random dice = random_;
        play_round();
        const std::vector<Entities> first = orders();

        play_round();
        rewind();
        play_round();
        compare();

        rewind();
        random_ = dice;
        play_round();
        ASSERT_EQ(orders(), first);
    }

    void play_round() {
        if (timing_ == Timing::deferred) {
            world_.begin_defer();
        }
        for (int count = pick(30); count > 0; --count) {
            try {
                timing_ == Timing::queued ? operate(world_.commands()) : operate(world_);
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): the model must agree
            }
        }

        if (timing_ == Timing::deferred) {
            world_.end_defer();
        }
        world_.step(0);
    }

    void compare() {
        ASSERT_EQ(world_.size(), model_.values.size());
        ASSERT_EQ(world_.room(), world_.max_entities() - world_.size());
        std::erase_if(handles_, [&](Entity entity) {
            EXPECT_EQ(world_.alive(entity), model_.alive(entity));
            return !model_.alive(entity) && pick(3) == 0;
        });

        for (const auto& [entity, values] : model_.values) {
            ASSERT_EQ(values_of(world_, entity), values);
            ASSERT_EQ(world_.enabled(entity), model_.enabled(entity));
            compare_links(entity);
        }
        for (const Edge& edge : model_.edges) {
            if (edge.relation == likes) {
                ASSERT_EQ(world_.try_get<Likes>(edge.source, edge.target)->amount, edge.amount);
            }
        }

        for (Watched& watched : queries_) {
            compare_query(watched);
        }
        compare_events();
    }

private:
    using Fact = std::tuple<const Type*, Entity, Entity>;

    struct Watched {
        DynamicQuery query;
        std::function<bool(Entity)> should_match;
        std::optional<Monitor> monitor;
        std::set<Entity> reported;
    };

    std::vector<Entities> orders() {
        return {handles_, world_.query<IncludeDisabled>().entities(),
                world_.query<Burning>().entities(), world_.query<Likes>().entities()};
    }

    int pick(int count) { return static_cast<int>(random_.between(0, count - 1)); }
    bool has(Entity entity, Trait trait) const { return model_.has(entity, trait); }

    Entity pick_entity() {
        return handles_.empty() ? Entity(99, 99)
                                : handles_[pick(static_cast<int>(handles_.size()))];
    }

    Entity spawned(Entity entity) {
        handles_.push_back(entity);
        model_.spawn(entity);
        return entity;
    }

    /// The model decides by its own rules what to refuse, so a wrong refusal shows up too.
    template <typename Target>
    void operate(Target&& target) {
        const Entity entity = pick_entity();
        const Entity other = pick_entity();
        const auto trait = static_cast<Trait>(pick(traits));
        const auto relation = static_cast<Relation>(pick(relations));
        const int value = pick(40);

        switch (pick(13)) {
        case 0:
        case 1:
            return with_component(trait, value, [&](const auto& component) {
                model_.set(spawned(target.spawn(component)), trait, value);
            });
        case 2:
            handles_.push_back(target.spawn(Health{value}, child_of(entity)));
            if (model_.alive(entity)) {
                model_.spawn(handles_.back());
                model_.set(handles_.back(), health, value);
                model_.relate({parent, handles_.back(), entity, 0});
            }
            return;
        case 3:
            model_.destroy(entity);
            return target.destroy(entity);
        case 4:
        case 5:
            model_.set(entity, trait, value);
            return with_component(trait, value, [&](const auto& one) { target.set(entity, one); });
        case 6:
            model_.set(entity, score, value);
            model_.set(entity, title, value);
            return target.set(entity, Score{value}, Title{std::string(value, 'x')});
        case 7:
            model_.remove(entity, trait);
            return with_component(trait, value,
                                  [&]<typename T>(const T&) { target.template remove<T>(entity); });
        case 8: {
            const Type* const types[] = {trait_types[trait], relation_types[relation]};
            model_.remove(entity, trait);
            model_.unrelate(relation, entity, {});
            return target.remove_types(entity, types);
        }
        case 9:
            model_.relate({parent, entity, other, 0});
            return target.set_parent(entity, other);
        case 10:
        case 11: {
            Likes data{value};
            const Item link{relation_types[relation], relation == likes ? &data : nullptr, other};
            model_.relate({relation, entity, other, value});
            return target.set_items(entity, {&link, 1});
        }
        default: {
            const Entities linked = model_.targets_of(relation, entity);
            const Entity last = linked.empty() ? other : linked.back();
            model_.unrelate(relation, entity, last);
            return target.unrelate(entity, *relation_types[relation], last);
        }
        }
    }

    void add_query(const DynamicQuery& query, bool listening, std::function<bool(Entity)> rule) {
        queries_.push_back(
            {query, std::move(rule), listening ? std::optional(query.monitor()) : std::nullopt});
    }

    void follow(const Type& type) {
        const auto add = [this, &type](Entity entity, Entity target, const void*) {
            EXPECT_TRUE(announced_.insert({&type, entity, target}).second);
        };
        const auto remove = [this, &type](Entity entity, Entity target, const void*) {
            EXPECT_EQ(announced_.erase({&type, entity, target}), 1U);
        };
        subscriptions_.push_back(world_.observe(ComponentEvent::add, type, add));
        subscriptions_.push_back(world_.observe(ComponentEvent::remove, type, remove));
    }

    void compare_links(Entity entity) const {
        for (const Relation relation : {parent, targets, owned_by, likes}) {
            const Type& type = *relation_types[relation];
            ASSERT_EQ(world_.targets(entity, type).to_vector(),
                      model_.targets_of(relation, entity));
            ASSERT_EQ(world_.sources(entity, type).to_vector(),
                      model_.sources_of(relation, entity));
        }
    }

    void compare_query(Watched& watched) const {
        Entities expected;
        for (const auto& [entity, values] : model_.values) {
            if (model_.enabled(entity) && watched.should_match(entity)) {
                expected.push_back(entity);
            }
        }
        ASSERT_EQ(sorted(watched.query.entities()), expected);

        if (watched.monitor) {
            for (const auto [entity, entered] : watched.monitor->poll()) {
                ASSERT_TRUE(entered ? watched.reported.insert(entity).second
                                    : watched.reported.erase(entity) == 1);
            }
            ASSERT_EQ(Entities(watched.reported.begin(), watched.reported.end()), expected);
        }
    }

    void compare_events() const {
        std::set<Fact> facts;
        for (const auto& [entity, values] : model_.values) {
            for (const auto& [trait, value] : values) {
                facts.insert({trait_types[trait], entity, {}});
            }
        }
        for (const Edge& edge : model_.edges) {
            facts.insert({relation_types[edge.relation], edge.source, edge.target});
        }
        ASSERT_TRUE(subscriptions_.empty() || announced_ == facts);
    }

    Random random_;
    Timing timing_;
    Model model_;
    World world_;

    /// Some are dead.
    Entities handles_;
    std::vector<Watched> queries_;
    std::vector<Subscription> subscriptions_;
    std::set<Fact> announced_;
};

void expect_agreement(Timing timing) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Trial trial(seed, timing, seed % 2 == 0);

        for (int round = 0; round < 60 && !testing::Test::HasFailure(); ++round) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
            timing == Timing::restored ? trial.play_rewinding() : trial.play_round();
            trial.compare();
        }
    }
}

TEST(RandomOperations, MatchThePlainModelWhenImmediate) {
    expect_agreement(Timing::immediate);
}

TEST(RandomOperations, MatchThePlainModelWhenDeferred) {
    expect_agreement(Timing::deferred);
}

TEST(RandomOperations, MatchThePlainModelWhenQueued) {
    expect_agreement(Timing::queued);
}

TEST(RandomOperations, MatchThePlainModelWhenRestoredAndReplayed) {
    expect_agreement(Timing::restored);
}

} // namespace model_test
