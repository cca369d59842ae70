#pragma once

#include "harness/suite.hpp"

namespace troupe::bench {

struct Score {
    std::string contestant;
    double time; ///< The median, in the workload's unit.
    std::optional<double> checksum;
};

struct Result {
    const Workload* workload;
    std::size_t size;
    Score ours;
    std::vector<Score> others;
    std::optional<Score> rival; ///< The one that the target names, if it is installed.

    [[nodiscard]] bool checksums_agree() const;

    /// These two need a rival.
    [[nodiscard]] double time_share() const { return ours.time / rival->time; }
    [[nodiscard]] bool met() const { return time_share() <= workload->target.time_share; }
};

/// Makes the allocator keep that much touched memory, so that no trial pays for page faults.
void warm_the_heap(std::size_t bytes);

/// The contestants take turns, so that a slow spell of the machine falls on all alike.
Result measure(const Suite& suite, const Workload& workload, std::size_t size, int rounds);

} // namespace troupe::bench
