// Where a world's memory and time go, for profilers and editors.
#pragma once

#include <troupe/ecs/system.hpp>

#include <cstddef>
#include <vector>

namespace troupe {

/// The entities that have one set of table components.
struct TableInfo {
    std::vector<const Type*> types;
    std::size_t entities = 0;
    std::size_t capacity = 0;
    std::size_t bytes = 0; ///< Of the rows at capacity, without what their values own.
    bool disabled = false;
};

/// In the order in which queries visit them, empty ones included.
[[nodiscard]] std::vector<TableInfo> tables_of(const World& world);

struct SystemTime {
    SystemInfo system;
    double seconds = 0; ///< Of all its runs while timing was on.
};

/// Turns the timing of systems on or off. It is off at first, and costs two readings of the clock
/// for each run of a system.
void time_systems(World& world, bool on);

/// In the order in which they run.
[[nodiscard]] std::vector<SystemTime> system_times(const World& world);

} // namespace troupe
