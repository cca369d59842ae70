// What scene loads and run-time spawns share.
#pragma once

#include "loading/scene_plan.hpp"

namespace troupe::detail {

/// An entity that exists, or whose spawn is waiting for a deferred scope to end.
std::optional<OutsideEntity> find_in_world(const World& world, std::string_view id);

/// `load_scene_file`, with a document in place of what the file holds.
std::optional<LoadedEntities> load_document(World& world, const std::filesystem::path& file,
                                            const JsonDocument& document, Diagnostics& diagnostics);

void notify_listeners(World& world, std::span<const Entity> entities);

} // namespace troupe::detail
