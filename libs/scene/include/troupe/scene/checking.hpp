#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/diagnostics.hpp>

#include <functional>
#include <string_view>

namespace troupe {

/// A script that a file attaches, and that exists. Valid during the callback.
struct ScriptUse {
    std::string_view module; ///< A URI or, in the project file, perhaps a `require` name.
    const Value& properties;
    SourcePosition position;
};

/// Reports every fault in what the world's project was opened on: one scene or prefab, or else the
/// project's listings and all its scenes and prefabs. A `parent` may be any id that a scene of the
/// project declares. Spawns nothing: the world only supplies the component types.
///
/// `check_script` is called once for each use, unless `SceneOptions::require_scripts` is off.
void check_project(World& world, Diagnostics& diagnostics,
                   const std::function<void(const ScriptUse&)>& check_script = {});

} // namespace troupe
