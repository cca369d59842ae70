#pragma once

// Searches through plain arrays, with vector code that is chosen for the processor at run time.

#include "ball.hpp"

#include <troupe/ecs/detail/entity_index.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// Sets the bit of each stamp that lies in [first, first + span), counting round the wrap. Each
/// word stands for 64 stamps.
void select_stamps(const std::uint32_t* stamps, std::uint32_t first, std::uint32_t span,
                   std::span<std::uint64_t> words) noexcept;

/// Whether each record names the row after the one before, in the same table.
bool are_consecutive(std::span<const Record, 64> records) noexcept;

/// A bit for each of 64 neighbouring indices.
struct Kinship {
    std::uint64_t roots;
    /// Those whose parent comes before them, and not before the `earliest` that was asked about.
    std::uint64_t followers;
};

/// `parents` are those of the indices from `first` on.
Kinship kinship_of(std::span<const std::uint32_t, 64> parents, std::uint32_t first,
                   std::uint32_t earliest) noexcept;

/// Appends the indices of the points inside the ball, in ascending order.
void scan(std::span<const glm::vec3> points, const Ball& ball, std::vector<std::uint32_t>& inside);

} // namespace troupe::detail
