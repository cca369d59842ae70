#pragma once

#include <troupe/ecs.hpp>

#include <string>

namespace troupe {

/// The whole world as JSON for people and tests to read: `{"frame": N, "entities": [...]}`, one
/// entity a line, sorted by id. Each has `id`, `name`, `parent`, `enabled`, `tags`, `layer`,
/// `world_position` and `components`. Equal worlds give equal text. Needs `install_scene`.
std::string dump_json(const World& world);

} // namespace troupe
