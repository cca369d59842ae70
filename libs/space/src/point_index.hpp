#pragma once

// Finds the points inside a ball, among points that may never move or may all move every frame.
//
// A vector scan needs no upkeep, and a grid answers a hundred times faster but costs dozens of
// scans to build. Nobody knows how many queries are still to come, so the index scans, keeps count
// of the work that a fresh grid would have saved, and builds one when that equals the price. It
// therefore never does more than about twice the work of the better choice. A grid that has repaid
// its price is replaced as soon as it is lost, since frames tend to resemble each other.
//
// The grid is a snapshot. Points that move afterwards are listed and checked one by one, which
// counts as wasted work too, until there are so many that the grid is dropped. Its cells are
// hashed, so neither empty space nor a far outlier costs anything, and are as wide as the recent
// queries' radius.

#include "aligned_vector.hpp"
#include "ball.hpp"
#include "compose.hpp"

#include <glm/ext/vector_int3.hpp>

#include <atomic>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace troupe::detail {

class PointIndex {
public:
    /// Where a point is until it is moved. It is inside no ball.
    static constexpr glm::vec3 nowhere{std::numeric_limits<float>::quiet_NaN()};

    /// Makes room for the points [0, count). It never shrinks.
    void grow(std::size_t count);

    /// Says how many points are about to move, so that no grid is built that would not last.
    void expect_moves(std::size_t count) noexcept;

    /// Threads may move different points at once.
    void move(std::uint32_t point, glm::vec3 position) noexcept {
        if (has_grid() && !has_moved(point) && positions_[point] != position) {
            list_as_moved(point);
        }
        positions_[point] = position;
    }

    /// Moves the point `first + i`, for each bit i, to the position of the pose with its number.
    /// `first` is a multiple of 64. Call `finish_streaming` after the last.
    void move_many(std::uint32_t first, std::uint64_t bits, const PoseRows* poses) noexcept;

    /// Builds a grid if the queries so far call for one.
    void adapt();

    /// Replaces `inside` with the points in the ball, in ascending order. Threads may search at
    /// once.
    void find(const Ball& ball, std::vector<std::uint32_t>& inside) const;

    [[nodiscard]] bool has_grid() const noexcept {
        return moved_count_.load(std::memory_order_relaxed) < moved_.size();
    }

private:
    struct Entry {
        glm::vec3 position;
        std::uint32_t point;
    };

    [[nodiscard]] bool has_moved(std::uint32_t point) const noexcept {
        return moved_flags_[point] != 0;
    }

    void list_as_moved(std::uint32_t point) noexcept;

    [[nodiscard]] glm::ivec3 cell_of(glm::vec3 position) const noexcept;
    [[nodiscard]] bool grid_suits(const Box& box) const noexcept;

    /// Returns the work done, in the units of `wasted_work_`.
    std::size_t search_grid(const Ball& ball, std::vector<std::uint32_t>& inside) const;
    void sort_into_buckets();
    void build_grid();

    AlignedVector<glm::vec3> positions_;

    LargeVector<Entry> entries_;               ///< Sorted by bucket.
    std::vector<std::uint32_t> bucket_starts_; ///< With one more for the end.
    LargeVector<std::uint32_t> buckets_;       ///< By point, while a grid is built.
    std::uint32_t bucket_mask_ = 0;
    float cells_per_unit_ = 1;

    std::vector<std::uint8_t> moved_flags_;
    std::vector<std::uint32_t> moved_; ///< Of fixed size. The grid is dropped once it is full.
    std::atomic<std::size_t> moved_count_ = 0;

    std::size_t recent_moves_ = 0; ///< Since there were last enough to wear out a grid.

    // Since the last build. The unit of work is one point of a scan.
    mutable std::atomic<std::size_t> wasted_work_ = 0;
    mutable std::atomic<std::size_t> saved_work_ = 0;
    /// Each query's log2 of its radius, times the work it wasted.
    mutable std::atomic<std::int64_t> weighted_exponents_ = 0;
};

} // namespace troupe::detail
