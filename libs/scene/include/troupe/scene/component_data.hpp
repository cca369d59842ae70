// Components by name, in the shape that scene files give them: Euler angles for rotations, names
// for enumerators, and stable ids for entities. For dumps, scripts and tools.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/json.hpp>

#include <string>
#include <string_view>

namespace troupe {

/// What an entity's definition held that this build does not know, kept for dumps and saves.
struct UnknownData {
    static constexpr Storage storage = Storage::sparse;

    /// Shaped like an entity in a file: unknown keys and, under `components`, unknown components
    /// and the unknown fields of known ones.
    Value value;
};

void describe(Reflect<UnknownData>& type);

/// An object of every component that a scene file could give the entity, by name, with every field.
/// Unknown data is included. One whose serializer refuses its value is null.
Value components_of(const World& world, Entity entity);

/// One of them; null if the entity lacks it. Throws if no component has that name.
Value component_of(const World& world, Entity entity, std::string_view name);

/// Merges `fields` into the entity's component, which it first gains if need be: what is left out
/// keeps its value, and null restores a default. Throws, and changes nothing, for an unknown
/// component or field or a wrong value.
void set_component(World& world, Entity entity, std::string_view name, const Value& fields);

/// Numbers written without a point or exponent become integers.
Value to_value(JsonValue json);

/// On one line. A number that came from a float has the shortest spelling that gives that float
/// back, and one that is not finite is `null`.
std::string to_json(const Value& value);

} // namespace troupe
