#pragma once

#include "harness/result.hpp"

namespace troupe::bench {

struct Schedule {
    int rounds = 7;
    bool alone = false; ///< Leaves out every contestant but Troupe.
};

/// This machine, this compiler, and the peers that were built in.
Setting setting_of(const Suite& suite);

/// The contestants take turns, so that a slow spell of the machine falls on all alike.
Result measure(const Suite& suite, const Workload& workload, std::size_t size, Schedule schedule);

} // namespace troupe::bench
