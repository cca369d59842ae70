#pragma once

// The layer's vector code, chosen for the processor at run time. It knows nothing of worlds.

#include <troupe/space/transform.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// A pose as the three rows of its matrix. The last of each row's four numbers is the position.
struct alignas(16) PoseRows {
    std::array<float, 12> cells{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

    [[nodiscard]] glm::vec3 column(std::size_t index) const noexcept {
        return {cells[index], cells[4 + index], cells[8 + index]};
    }

    [[nodiscard]] glm::vec3 position() const noexcept { return column(3); }
};

inline constexpr PoseRows origin_rows;

/// Products waiting to be computed: `*results[i] = *parents[i] * *transforms[i]`, in order, so one
/// product's result may be a later one's parent, or its own.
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

/// Computes a batch whose transforms are all of that domain, to the same bits on every processor.
void compose(Domain domain, PoseBatch& batch) noexcept;

/// Sets the bit of each stamp that lies in [first, first + span), counting round the wrap. Each
/// word stands for 64 stamps.
void select_stamps(const std::uint32_t* stamps, std::uint32_t first, std::uint32_t span,
                   std::span<std::uint64_t> words) noexcept;

std::size_t count_bits(std::span<const std::uint64_t> words) noexcept;

/// Includes its faces.
struct Box {
    glm::vec3 low;
    glm::vec3 high;

    [[nodiscard]] bool contains(glm::vec3 point) const noexcept {
        // Candidates fall either way at random, so one branch beats six.
        return (int{point.x >= low.x} & int{point.x <= high.x} & int{point.y >= low.y} &
                int{point.y <= high.y} & int{point.z >= low.z} & int{point.z <= high.z}) != 0;
    }
};

/// Appends the indices of the points inside the box, in ascending order.
void scan(std::span<const glm::vec3> points, const Box& box, std::vector<std::uint32_t>& inside);

} // namespace troupe::detail
