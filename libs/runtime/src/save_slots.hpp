#pragma once

#include <troupe/ecs/fwd.hpp>

#include <filesystem>
#include <optional>
#include <set>

namespace troupe::detail {

/// What scripts have asked of the Save service, for the runtime to do when the frame ends.
struct SaveSlots {
    static constexpr bool copyable = false;

    std::filesystem::path folder;
    std::set<std::filesystem::path> to_write = {};
    std::optional<std::filesystem::path> to_load = {};

    /// Whether the scripts that are running started from a save.
    bool was_loaded = false;
};

void describe(Reflect<SaveSlots>& type);

/// Adds that resource, and the service.
void install_save_slots(World& world, std::filesystem::path folder);

} // namespace troupe::detail
