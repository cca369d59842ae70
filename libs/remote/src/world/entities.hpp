// Entities as plain data, in a world with a scene or without.
#pragma once

#include <troupe/ecs.hpp>

#include <string>
#include <vector>

namespace troupe::remote {

/// Its stable id or, in a world with no scene, its handle in decimal. Null for the null entity.
[[nodiscard]] Value id_of(const World& world, Entity entity);

/// By handle, by what `id_of` gives, or by path. Null if there is none.
[[nodiscard]] Entity find_named(const World& world, const Value& name);

/// The same, but throws. Null names the null entity.
[[nodiscard]] Entity entity_named(const World& world, const Value& name);

/// Throws unless a client may attach a component of that name.
[[nodiscard]] const Type& component_type(const World& world, std::string_view name);

/// In the order of their indices, which is that of a scene just loaded.
[[nodiscard]] std::vector<Entity> in_order(const DynamicQuery& query);

/// Its components' values by name. One that is not described is null.
[[nodiscard]] Value component_values(const World& world, Entity entity);

/// All there is to know of it.
[[nodiscard]] Value inspect_entity(const World& world, Entity entity);

/// Each component that a client may attach, with the types and defaults of its fields.
[[nodiscard]] Value describe_components(const World& world);

} // namespace troupe::remote
