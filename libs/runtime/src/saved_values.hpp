#pragma once

#include <troupe/ecs/fwd.hpp>

#include <filesystem>

// What a game keeps between runs apart from any world, such as a high score or its settings.

namespace troupe::detail {

/// Adds `Save.get_value` and `Save.set_value`. The file is read when one is first called.
void install_saved_values(World& world, std::filesystem::path file);

/// Does nothing unless a value has changed since the last call. Throws if it cannot write.
void write_saved_values(World& world);

} // namespace troupe::detail
