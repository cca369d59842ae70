#pragma once

#include "harness/result.hpp"

namespace troupe::bench {

/// The size that `--full` adds. A slow workload is run only once at it.
inline constexpr std::size_t great_size = 10'000'000;

struct Schedule {
    std::optional<std::size_t> rounds; ///< If empty, as many as there is time for.
    bool alone = false;                ///< Leaves out every contestant but Troupe.
};

/// This machine, this compiler, and the peers that were built in.
Setting setting_of(const Suite& suite);

/// The contestants take turns, so that a slow spell of the machine falls on all alike.
Result measure(const Suite& suite, const Workload& workload, std::size_t size, Schedule schedule);

} // namespace troupe::bench
