#pragma once

#include <troupe/script/language_sdk.hpp>

#include <vector>

namespace troupe {

/// What an editor needs to complete and check a project, generated from the world's components and
/// services: `scene.schema.json` for scenes and prefabs, a folder for each language, and
/// `services.md`. Needs `install_script`.
std::vector<GeneratedFile> generate_sdk(World& world);

} // namespace troupe
