#pragma once

#include <troupe/script/service_table.hpp>

#include <string>
#include <vector>

namespace troupe {

struct GeneratedFile {
    std::string path; ///< Relative, with forward slashes.
    std::string text;
};

/// Definition files for the Lua language server: every service, `troupe.ecs`, the hooks, and the
/// fields of each component that the world can describe, a project's own among them. Put them in
/// one folder, and name that folder in `workspace.library` of `.luarc.json`.
[[nodiscard]] std::vector<GeneratedFile> lua_annotations(World& world);

} // namespace troupe
