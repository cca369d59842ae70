// Three ways to name an entity.
//
// An authored id is a component, found through an index that observers keep current on every path.
// A UUID is the handle itself in disguise (uuid.cpp). A path is a walk down the hierarchy, which
// starts from an index of names.
//
// The ids of the departed are kept so that `is_valid` can tell a death from a misspelling. Those
// that start with a UUID need no keeping, and those that a script numbers are kept as ranges, which
// is what lets a game spawn for ever in bounded memory.

#include "live/id_claims.hpp"
#include "live/installs.hpp"
#include "live/serial_set.hpp"
#include "live/text_index.hpp"
#include "live/text_map.hpp"
#include "live/text_set.hpp"
#include "live/uuid.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/scene/lifetime.hpp>

#include <algorithm>
#include <vector>

namespace troupe {
namespace detail {

/// Observers keep it current, through a restore as through any other change.
struct Identities {
    static constexpr bool copyable = false;

    TextIndex by_id;
    TextIndex by_name;

    /// Of the spawns that a deferred scope is holding back.
    TextMap<Entity> announced_holders;
    std::unordered_map<Entity, std::string> announced_ids;
};

/// Saved, so that a game that goes on from a save can still ask after those who died before it.
struct DepartedIds {
    TextSet of_scenes;
    SerialSet of_scripts;
};

/// Saved, so that a game that goes on from a save repeats no id that is in it.
struct FreshUuids {
    std::uint64_t count = 0;
};

void describe(Reflect<Identities>& type) {
    type.name("troupe.Identities").internal().transient();
}

void describe(Reflect<TextSet>& type) {
    const auto save = [](const TextSet& set) {
        const std::vector<std::string_view> texts = set.sorted();
        return Value::Array(texts.begin(), texts.end());
    };
    const auto load = [](TextSet& set, const Value& texts) {
        for (const Value& text : texts.as_array()) {
            set.insert(text.as_string());
        }
    };
    type.serializer(save, load);
}

void describe(Reflect<SerialSet>& type) {
    type.serializer([](const SerialSet& set) { return set.save(); },
                    [](SerialSet& set, const Value& saved) { set.load(saved); });
}

void describe(Reflect<DepartedIds>& type) {
    type.name("troupe.DepartedIds")
        .field("of_scenes", &DepartedIds::of_scenes)
        .field("of_scripts", &DepartedIds::of_scripts)
        .internal();
}

void describe(Reflect<FreshUuids>& type) {
    type.name("troupe.FreshUuids").field("count", &FreshUuids::count).internal();
}

TextIndex& id_index(World& world) {
    return world.resource<Identities>().by_id;
}

TextIndex& name_index(World& world) {
    return world.resource<Identities>().by_name;
}

} // namespace detail

namespace {

using detail::DepartedIds;
using detail::FreshUuids;
using detail::Identities;
using detail::Uuid;

/// Fresh UUIDs count from here, far above any handle.
constexpr std::uint64_t first_fresh_number = std::uint64_t{1} << 59;

bool starts_with_uuid(std::string_view id) {
    return is_uuid(id.substr(0, Uuid::text_length));
}

bool was_once_an_id(const World& world, std::string_view id) {
    const auto& identities = world.resource<Identities>();
    const auto& departed = world.resource<DepartedIds>();
    if (starts_with_uuid(id) || departed.of_scenes.contains(id) ||
        departed.of_scripts.contains(id) || identities.announced_holders.contains(id)) {
        return true;
    }

    // An entity that was destroyed in a deferred scope keeps its id until the scope ends.
    bool held = false;
    identities.by_id.each_candidate(
        id, [&](Entity entity) { held = held || world.get<StableId>(entity).value == id; });
    return held;
}

std::string uuid_text(const World& world, std::uint64_t number) {
    const auto text = detail::format_uuid(detail::encode_uuid(world.seed(), number));
    return {text.data(), text.size()};
}

/// Null if the entity goes by its UUID.
const std::string* authored_id(const World& world, Entity entity) {
    if (const auto* id = world.try_get<StableId>(entity)) {
        return &id->value;
    }
    if (world.alive(entity)) {
        return nullptr;
    }

    const auto& announced = world.resource<Identities>().announced_ids;
    const auto found = announced.find(entity);
    return found == announced.end() ? nullptr : &found->second;
}

std::vector<std::string_view> split_path(std::string_view path, char separator) {
    std::vector<std::string_view> names;
    for (std::size_t end = 0; (end = path.find(separator)) != std::string_view::npos;) {
        names.push_back(path.substr(0, end));
        path.remove_prefix(end + 1);
    }
    names.push_back(path);
    return names;
}

[[noreturn]] void refuse_ambiguous_path(const World& world, std::span<const std::string_view> names,
                                        std::span<Entity> matches) {
    std::string path;
    for (const std::string_view name : names) {
        path.append(path.empty() ? "" : "/").append(name);
    }

    sort_by_stable_id(world, matches);
    world.fail("the path " + json_quoted(path) +
               " is ambiguous: " + std::to_string(matches.size()) + " entities have it, such as " +
               json_quoted(stable_id(world, matches[0])) + " and " +
               json_quoted(stable_id(world, matches[1])) + "; use an id");
}

/// `; did you mean "player"?`, or nothing. Scripts may catch errors by the thousand, so a large
/// world is not searched.
std::string similar_id_hint(const World& world, std::string_view id) {
    constexpr std::size_t most_searched = 4096;
    const detail::TextIndex& index = world.resource<Identities>().by_id;
    if (index.slot_count() > most_searched) {
        return {};
    }

    std::vector<std::string_view> ids;
    index.each([&](Entity entity) {
        if (const auto* held = world.try_get<StableId>(entity);
            held != nullptr && exists(world, entity)) {
            ids.emplace_back(held->value);
        }
    });

    const std::string hint = did_you_mean(id, ids);
    return hint.empty() ? "" : "; " + hint;
}

void file_stable_id(World& world, Entity entity, const StableId& id) {
    auto& index = world.resource<Identities>().by_id;
    index.file(entity, id.value);

    index.each_candidate(id.value, [&](Entity other) {
        if (other != entity && exists(world, other) &&
            world.get<StableId>(other).value == id.value) {
            world.report(Error(world.label(entity) + " was given the id " + json_quoted(id.value) +
                               ", which " + world.label(other) + " already has"));
        }
    });
}

} // namespace

void describe(Reflect<IdOrigin>& type) {
    type.value("scene", IdOrigin::scene).value("script", IdOrigin::script);
}

void describe(Reflect<StableId>& type) {
    type.name("troupe.StableId")
        .field("value", &StableId::value)
        .field("origin", &StableId::origin)
        .unique()
        .internal();
}

void detail::install_identity(World& world) {
    world.emplace_resource<DepartedIds>();
    world.emplace_resource<FreshUuids>();

    // Resources never move, so observers may keep its address.
    auto& identities = world.emplace_resource<Identities>();

    const auto id_set = [&world](Entity entity, const StableId& id) {
        file_stable_id(world, entity, id);
    };
    const auto id_removed = [&](Entity entity, const StableId& id) {
        identities.by_id.erase(entity);
        detail::remember_id(world, id.value, id.origin);
    };
    world.on_set<StableId>(id_set, "id index").keep();
    world.on_remove<StableId>(id_removed, "id index").keep();

    const auto name_set = [&](Entity entity, const Name& name) {
        identities.by_name.file(entity, name.text);
    };
    const auto name_removed = [&](Entity entity) { identities.by_name.erase(entity); };
    world.on_set<Name>(name_set, "name index").keep();
    world.on_remove<Name>(name_removed, "name index").keep();

    world.query<const StableId, IncludeDisabled>().each(id_set);
    world.query<const Name, IncludeDisabled>().each(name_set);
}

std::string stable_id(const World& world, Entity entity) {
    const std::string* authored = authored_id(world, entity);
    return authored != nullptr ? *authored : uuid_text(world, entity.bits());
}

std::string fresh_uuid(World& world) {
    return uuid_text(world, first_fresh_number + world.resource<FreshUuids>().count++);
}

bool is_uuid(std::string_view text) {
    return detail::parse_uuid(text).has_value();
}

std::optional<Entity> find_by_id(const World& world, std::string_view id) {
    std::optional<Entity> found;
    world.resource<Identities>().by_id.each_candidate(id, [&](Entity entity) {
        const auto* held = world.try_get<StableId>(entity);
        if (held != nullptr && held->value == id && exists(world, entity)) {
            found = entity;
        }
    });
    if (found) {
        return found;
    }

    const std::optional<Uuid> uuid = detail::parse_uuid(id);
    const auto number = uuid ? detail::decode_uuid(world.seed(), *uuid) : std::nullopt;
    const Entity entity = Entity::from_bits(number.value_or(0));
    if (exists(world, entity) && !world.has<StableId>(entity)) {
        return entity;
    }
    return std::nullopt;
}

void detail::announce_id(World& world, Entity entity, std::string_view id) {
    if (!world.deferring()) {
        return;
    }

    auto& identities = world.resource<Identities>();
    identities.announced_holders.insert_or_assign(std::string(id), entity);
    identities.announced_ids.insert_or_assign(entity, std::string(id));

    world.call([&identities, entity](World&) {
        if (const auto announced = identities.announced_ids.extract(entity)) {
            identities.announced_holders.erase(announced.mapped());
        }
    });
}

std::optional<Entity> detail::holder_of_id(const World& world, std::string_view id) {
    const auto& announced = world.resource<Identities>().announced_holders;
    if (const auto found = announced.empty() ? announced.end() : announced.find(id);
        found != announced.end()) {
        return found->second;
    }
    return find_by_id(world, id);
}

std::optional<Entity> find_by_path(const World& world, std::string_view path) {
    if (const auto found = find_by_path(world, split_path(path, '/'))) {
        return found;
    }

    // Dots separate names only where no slash does, so that `Props/crate.001` can be reached.
    if (path.find('/') == std::string_view::npos && path.find('.') != std::string_view::npos) {
        return find_by_path(world, split_path(path, '.'));
    }
    return std::nullopt;
}

std::optional<Entity> find_by_path(const World& world, std::span<const std::string_view> names) {
    if (names.empty()) {
        return std::nullopt;
    }

    const auto is_called = [&](Entity entity, std::string_view name) {
        return !name.empty() && world.name(entity) == name && exists(world, entity);
    };

    std::vector<Entity> matches;
    world.resource<Identities>().by_name.each_candidate(names.front(), [&](Entity entity) {
        if (is_called(entity, names.front()) && !world.parent(entity)) {
            matches.push_back(entity);
        }
    });

    for (const std::string_view name : names.subspan(1)) {
        std::vector<Entity> deeper;
        for (const Entity parent : matches) {
            for (const Entity child : world.children(parent)) {
                if (is_called(child, name)) {
                    deeper.push_back(child);
                }
            }
        }
        matches = std::move(deeper);
    }

    if (matches.size() > 1) {
        refuse_ambiguous_path(world, names, matches);
    }
    return matches.empty() ? std::nullopt : std::optional(matches.front());
}

std::optional<Entity> find_entity(const World& world, std::string_view id_or_path) {
    const std::optional<Entity> found = find_by_id(world, id_or_path);
    return found ? found : find_by_path(world, id_or_path);
}

Entity resolve_entity(const World& world, std::string_view id_or_path) {
    if (const auto found = find_entity(world, id_or_path)) {
        return *found;
    }

    const std::string quoted = json_quoted(id_or_path);
    if (detail::holder_of_id(world, id_or_path)) {
        world.fail("entity " + quoted +
                   " was spawned inside a query or deferred scope, and arrives when that ends");
    }
    if (was_once_an_id(world, id_or_path)) {
        world.fail("entity " + quoted + " does not exist any more");
    }
    world.fail("no entity has the id or path " + quoted + similar_id_hint(world, id_or_path));
}

bool is_valid(const World& world, std::string_view id_or_path) {
    if (find_entity(world, id_or_path)) {
        return true;
    }
    if (was_once_an_id(world, id_or_path)) {
        return false;
    }
    world.fail(json_quoted(id_or_path) +
               " is not a UUID, a path, or an id that any entity has had; to ask without an "
               "error, use Entity.exists" +
               similar_id_hint(world, id_or_path));
}

void detail::remember_id(World& world, std::string_view id, IdOrigin origin) {
    if (starts_with_uuid(id)) {
        return;
    }

    auto& departed = world.resource<DepartedIds>();
    if (origin == IdOrigin::scene) {
        departed.of_scenes.insert(id);
    } else {
        departed.of_scripts.insert(id);
    }
}

void detail::forget_script_ids(World& world) {
    world.resource<DepartedIds>().of_scripts = {};
}

void detail::fail_with_ids(const World& world, const Error& error,
                           std::initializer_list<Entity> entities) {
    std::string message = error.what();

    std::size_t from = 0;
    for (const Entity entity : entities) {
        const std::string label = world.label(entity);
        const std::size_t at = entity ? message.find(label, from) : std::string::npos;
        if (at != std::string::npos) {
            const std::string by_id = json_quoted(stable_id(world, entity));
            message.replace(at, label.size(), by_id);
            from = at + by_id.size();
        }
    }
    world.fail(message);
}

void sort_by_stable_id(const World& world, std::span<Entity> entities) {
    if (entities.size() < 2) {
        return;
    }

    // Each id is looked up or spelt out once. Reserved, so that the views into it stay put.
    std::vector<std::array<char, Uuid::text_length>> uuids;
    uuids.reserve(entities.size());

    std::vector<std::pair<std::string_view, Entity>> keyed;
    keyed.reserve(entities.size());

    for (const Entity entity : entities) {
        if (const std::string* authored = authored_id(world, entity)) {
            keyed.emplace_back(*authored, entity);
        } else {
            uuids.push_back(detail::format_uuid(detail::encode_uuid(world.seed(), entity.bits())));
            keyed.emplace_back(std::string_view(uuids.back().data(), Uuid::text_length), entity);
        }
    }

    std::ranges::sort(keyed);
    std::ranges::transform(keyed, entities.begin(), [](const auto& pair) { return pair.second; });
}

} // namespace troupe
