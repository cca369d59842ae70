#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstdint>

namespace troupe {

class Checkpoint;

/// A hash of what a save would hold, apart from the order of rows: handles, components, links,
/// resources, the handles to come, the clock and the random numbers. Compare it between peers or
/// between runs to find where they part.
///
/// It reads values through their descriptions, so padding, addresses and the order in which types
/// were met do not enter it. Fails, as a save does, naming a type that is neither described nor
/// transient.
std::uint64_t state_hash(const World& world);

/// What the world's was when the checkpoint was taken. Zero if it is empty.
std::uint64_t state_hash(const Checkpoint& checkpoint);

} // namespace troupe
