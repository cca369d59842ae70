#pragma once

// Multiplies transforms into poses, with vector code that is chosen for the processor at run time
// and gives the same bits on every one. It knows nothing of worlds.

#include <troupe/space/transform.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

/// A pose as the three rows of its matrix. The last of each row's four numbers is the position.
struct alignas(16) PoseRows {
    std::array<float, 12> cells{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

    [[nodiscard]] glm::vec3 column(std::size_t index) const noexcept {
        return {cells[index], cells[4 + index], cells[8 + index]};
    }

    [[nodiscard]] glm::vec3 position() const noexcept { return column(3); }
};

/// Products waiting to be computed: `*results[i] = *parents[i] * *transforms[i]`, in order, so one
/// product's result may be a later one's parent, or its own. A root's parent is null.
struct PoseBatch {
    static constexpr std::size_t capacity = 64;

    std::array<const void*, capacity> transforms;
    std::array<const PoseRows*, capacity> parents;
    std::array<PoseRows*, capacity> results;
    std::size_t size = 0;

    /// Returns whether that filled the batch.
    bool add(const PoseRows* parent, const void* transform, PoseRows* result) noexcept {
        const std::size_t at = size;
        transforms[at] = transform;
        parents[at] = parent;
        results[at] = result;
        size = at + 1;
        return at + 1 == capacity;
    }
};

/// A full batch whose results are neighbours in one array.
struct PoseRun {
    static constexpr std::size_t size = PoseBatch::capacity;

    /// Either the first of an array of transforms, or else a list of them.
    const void* transforms = nullptr;
    const void* const* addresses = nullptr;
    PoseRows* results = nullptr;

    /// A bit for each entry. The result of one that is in neither is left as it is.
    std::uint64_t roots = 0;
    std::uint64_t children = 0;

    /// Indices into `poses`. Only the children's are read.
    const std::uint32_t* parents = nullptr;
    const PoseRows* poses = nullptr;

    /// How far on in the arrays the next run is likely to be. That memory is only prefetched.
    std::size_t lookahead = 0;
};

/// The transforms are all of that domain.
void compose(TransformDomain domain, PoseBatch& batch) noexcept;
void compose(TransformDomain domain, const PoseRun& run) noexcept;

enum class Stores : std::uint8_t {
    cached,
    /// Straight to memory, without reading it first. Call `finish_streaming` before another thread
    /// may look.
    streamed,
};

/// Copies the positions of a run's worth of poses, to the start of a cache line.
void copy_positions(const PoseRows* poses, glm::vec3* positions, Stores stores) noexcept;
void finish_streaming() noexcept;

} // namespace troupe::detail
