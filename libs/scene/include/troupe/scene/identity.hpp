#pragma once

#include <troupe/ecs.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe {

/// Who gave an entity its id, which decides how long `is_valid` remembers it once it has gone.
enum class IdOrigin : std::uint8_t {
    scene,  ///< A scene file: remembered for the whole run.
    script, ///< Code, while playing: remembered until the scene changes.
};

/// The authored id of an entity, unique in its world. Clones do not inherit it.
/// It is indexed as it is attached, so change it with `World::set` and never in place.
struct StableId {
    std::string value;
    IdOrigin origin = IdOrigin::scene;
};

void describe(Reflect<IdOrigin>& type);
void describe(Reflect<StableId>& type);

/// The authored id, or else a UUID made from the world's seed and the handle. The UUID is the same
/// on every run and occupies no memory.
std::string stable_id(const World& world, Entity entity);

/// A UUID that belongs to no entity and was not returned before. The sequence follows the seed.
std::string fresh_uuid(World& world);

/// Whether the text is 32 hexadecimal digits, of either case, grouped 8-4-4-4-12.
bool is_uuid(std::string_view text);

/// The existing entity with this authored id or UUID. Constant time.
std::optional<Entity> find_by_id(const World& world, std::string_view id);

/// The existing entity reached from a root by a path of names: `Room/Table` or `Room.Table`.
/// Throws if the path leads to more than one. Roots are indexed by name as names are set, so it
/// costs the entities that share the first name, and the children of those on the way.
std::optional<Entity> find_by_path(const World& world, std::string_view path);
std::optional<Entity> find_by_path(const World& world, std::span<const std::string_view> names);

/// Tries the text as an id, then as a path. Throws if it is an ambiguous path.
std::optional<Entity> find_entity(const World& world, std::string_view id_or_path);

/// As `find_entity`, but throws if there is none, saying whether there once was, and in a small
/// world suggesting a similar id.
Entity resolve_entity(const World& world, std::string_view id_or_path);

/// Whether the text names an existing entity. So that a typing mistake is not taken for a death, it
/// throws for text that can never have named one: anything but a UUID, an id that starts with one,
/// and an id that is still remembered (see `IdOrigin`).
bool is_valid(const World& world, std::string_view id_or_path);

/// Puts entities in the order in which every service lists them: bytewise by stable id.
void sort_by_stable_id(const World& world, std::span<Entity> entities);

} // namespace troupe
