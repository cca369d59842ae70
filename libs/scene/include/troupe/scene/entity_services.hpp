#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/reparent.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

// The hierarchy, component and radius services. With tags.hpp, lifetime.hpp and identity.hpp, these
// are what scripts call.
//
// Each throws if given an entity that does not `exist`, takes effect at once even inside a deferred
// scope, and lists entities in stable id order, disabled ones included.

namespace troupe {

/// `reparent`, under the rules above. A null parent detaches.
void reparent_now(World& world, Entity entity, Entity parent, Keep keep = Keep::world_pose);

/// The direct children.
std::vector<Entity> children_of(const World& world, Entity entity);

/// In bytewise order: the entity's components by their names in files; `script:<path>` for each
/// script, enabled or not; and these families:
///
/// - `rustic.transform`, `rustic.camera`, `rustic.light`, `rustic.scripts`: any of that kind.
/// - `rustic.name`, `rustic.parent`: it has one.
/// - `rustic.mesh`, `rustic.primitive`: a MeshRenderer with a model, and one without.
/// - `rustic.material`, `rustic.folder`, `rustic.part_attributes`: that component.
///
/// Unknown data from a file is left out, and so are Troupe's internal and built-in `troupe.` types.
std::vector<std::string> component_names(const World& world, Entity entity);

/// Whether `component_names` lists the name.
bool has_component(const World& world, Entity entity, std::string_view name);

/// The descendants, at any depth and without `root` itself, for which `has_component` holds.
std::vector<Entity> find_in_children(const World& world, Entity root, std::string_view name);

/// `find_in_radius`, under the rules above.
std::vector<Entity> find_existing_in_radius(World& world, std::array<float, 3> center,
                                            float radius);

} // namespace troupe
