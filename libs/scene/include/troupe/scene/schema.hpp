#pragma once

#include <troupe/ecs/fwd.hpp>

#include <string>
#include <vector>

namespace troupe {

/// The components that a scene file may name, in order of name.
std::vector<const Type*> scene_components(const World& world);

/// A JSON Schema (draft 7) for scene and prefab files, with every component that the world knows,
/// a project's own included. A text editor uses it to complete, explain and check a file.
std::string scene_schema(const World& world);

} // namespace troupe
