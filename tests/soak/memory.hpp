#pragma once

#include <cstdint>
#include <span>

namespace troupe::soak {

/// What the process holds at one moment, in bytes.
struct Sample {
    std::int64_t heap = 0;        ///< Given out by `malloc`, and not yet freed.
    std::int64_t script_heap = 0; ///< As the script's runtime counts it, wherever that lies.
    std::int64_t resident = 0;
};

using Measure = std::int64_t Sample::*;

/// How many samples a run takes, evenly spaced.
inline constexpr std::size_t sample_count = 20;

[[nodiscard]] std::int64_t heap_bytes();
[[nodiscard]] std::int64_t resident_bytes();

/// How much a measure rose in the second half of a run: from the median of the three samples that
/// end the first half, to that of the last three. Those are more than twice as far in, so a leaking
/// array must have doubled between them.
[[nodiscard]] std::int64_t growth_of(Measure measure, std::span<const Sample> samples);

} // namespace troupe::soak
