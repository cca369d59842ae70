#include "point_index.hpp"

#include "bits.hpp"
#include "prefetch.hpp"
#include "scans.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

namespace troupe::detail {
namespace {

// Prices, beside the scan of one point. They steer only the speed, never the answer.
constexpr std::size_t price_to_build_a_point = 40;
constexpr std::size_t price_of_an_entry = 3;
constexpr std::size_t price_of_a_moved_point = 8;
constexpr std::size_t price_of_a_row = 100;

/// What a query costs even on the best grid: nine rows, with a few entries for each point found.
std::size_t unavoidable_work(std::size_t found) {
    return 9 * price_of_a_row + (64 + 16 * found) * price_of_an_entry;
}

/// Checking them one by one would cost half a scan.
std::size_t moves_that_wear_out_a_grid(std::size_t points) {
    return points / (2 * price_of_a_moved_point) + 1;
}

/// Propagating more than this many pushes the first positions out of any cache before a search.
constexpr std::size_t most_points_in_cache = 1 << 18;

constexpr int finest_cell_exponent = -8;
constexpr int coarsest_cell_exponent = 100;
constexpr float furthest_cell = 1e9F;

/// Rounds down, with no branch. A NaN lands in some cell, where no ball will contain it.
int cell_along(float cells) {
    const float above = cells > -furthest_cell ? cells : -furthest_cell;
    const float within = above < furthest_cell ? above : furthest_cell;
    const int truncated = static_cast<int>(within);
    return truncated - int{within < static_cast<float>(truncated)};
}

/// Neighbours along X get neighbouring numbers, so a row of cells is one run of entries.
std::uint32_t hash_of_cell(int x, int y, int z) {
    const std::uint64_t row = static_cast<std::uint64_t>(y) * 0x9E3779B97F4A7C15U +
                              static_cast<std::uint64_t>(z) * 0xC2B2AE3D27D4EB4FU;
    return static_cast<std::uint32_t>(row >> 32) + static_cast<std::uint32_t>(x);
}

} // namespace

void PointIndex::grow(std::size_t count) {
    if (count > positions_.size()) {
        moved_flags_.resize(count);
        positions_.resize(count, nowhere);
    }
}

void PointIndex::expect_moves(std::size_t count) noexcept {
    recent_moves_ += count;
    if (recent_moves_ < moves_that_wear_out_a_grid(positions_.size())) {
        return;
    }

    // Any grid would be gone by now, so it could have saved only what was wasted within its life.
    recent_moves_ = 0;
    if (wasted_work_ <= price_to_build_a_point * positions_.size()) {
        wasted_work_ = 0;
        weighted_exponents_ = 0;
    }
}

void PointIndex::move_many(std::uint32_t first, std::uint64_t bits,
                           const PoseRows* poses) noexcept {
    if (bits != all_bits || has_grid()) {
        each_bit(bits, first, [&](std::uint32_t point) { move(point, poses[point].position()); });
        return;
    }

    copy_positions(poses + first, &positions_[first],
                   positions_.size() > most_points_in_cache ? Stores::streamed : Stores::cached);
}

void PointIndex::adapt() {
    const std::size_t price = price_to_build_a_point * positions_.size();
    if (wasted_work_ > price || (saved_work_ > price && !has_grid())) {
        build_grid();
    }
}

void PointIndex::find(const Ball& ball, std::vector<std::uint32_t>& inside) const {
    inside.clear();

    std::size_t work = positions_.size();
    if (has_grid() && grid_suits(ball.bounds())) {
        work = search_grid(ball, inside);
        saved_work_ += positions_.size() - std::min(work, positions_.size());
    } else {
        scan(positions_, ball, inside);
    }

    if (const std::size_t least = unavoidable_work(inside.size()); work > least) {
        const int exponent = std::clamp(std::ilogb(ball.radius * std::numbers::sqrt2_v<float>),
                                        finest_cell_exponent, coarsest_cell_exponent);
        wasted_work_ += work - least;
        weighted_exponents_ += static_cast<std::int64_t>(work - least) * exponent;
    }
}

void PointIndex::list_as_moved(std::uint32_t point) noexcept {
    moved_flags_[point] = 1;

    const std::size_t slot = moved_count_.fetch_add(1, std::memory_order_relaxed);
    if (slot < moved_.size()) {
        moved_[slot] = point;
    }
}

glm::ivec3 PointIndex::cell_of(glm::vec3 position) const noexcept {
    return {cell_along(position.x * cells_per_unit_), cell_along(position.y * cells_per_unit_),
            cell_along(position.z * cells_per_unit_)};
}

bool PointIndex::grid_suits(const Box& box) const noexcept {
    const glm::ivec3 cells = cell_of(box.high) - cell_of(box.low) + 1;
    const double rows = static_cast<double>(cells.y) * cells.z;

    return rows * cells.x < bucket_mask_ / 4.0 &&
           rows * price_of_a_row < static_cast<double>(positions_.size());
}

std::size_t PointIndex::search_grid(const Ball& ball, std::vector<std::uint32_t>& inside) const {
    std::size_t work = 0;
    const auto search_buckets = [&](std::uint32_t first, std::uint32_t last) {
        const std::span<const Entry> run(entries_.data() + bucket_starts_[first],
                                         entries_.data() + bucket_starts_[last + 1]);
        std::size_t count = inside.size();

        inside.resize(count + run.size());
        for (const Entry& entry : run) {
            inside[count] = entry.point;
            count += std::size_t{ball.contains(entry.position)};
        }
        inside.resize(count);
        work += price_of_a_row + price_of_an_entry * run.size();
    };

    const Box box = ball.bounds();
    const glm::ivec3 low = cell_of(box.low);
    const glm::ivec3 high = cell_of(box.high);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            const std::uint32_t first = hash_of_cell(low.x, y, z) & bucket_mask_;
            const std::uint32_t last = hash_of_cell(high.x, y, z) & bucket_mask_;

            if (first <= last) {
                search_buckets(first, last);
            } else {
                search_buckets(first, bucket_mask_);
                search_buckets(0, last);
            }
        }
    }

    const std::span<const std::uint32_t> moved(moved_.data(), moved_count_.load());
    if (!moved.empty()) {
        std::erase_if(inside, [this](std::uint32_t point) { return has_moved(point); });
    }
    for (const std::uint32_t point : moved) {
        if (ball.contains(positions_[point])) {
            inside.push_back(point);
        }
    }

    // Two rows of cells may share buckets.
    std::ranges::sort(inside);
    inside.erase(std::ranges::unique(inside).begin(), inside.end());
    return work + price_of_a_moved_point * moved.size();
}

// A counting sort. Each bucket's end becomes its start as the bucket is filled from the back. Each
// loop does one thing, so that the arithmetic never waits for a cache miss, or the reverse.
void PointIndex::sort_into_buckets() {
    const std::size_t count = positions_.size();
    const std::uint32_t bucket_for_nowhere = bucket_mask_ + 1;

    buckets_.resize(count);
    for (std::size_t point = 0; point < count; ++point) {
        const glm::vec3 cells = positions_[point] * cells_per_unit_;
        const std::uint32_t hash =
            hash_of_cell(cell_along(cells.x), cell_along(cells.y), cell_along(cells.z));
        buckets_[point] = std::isnan(cells.x) ? bucket_for_nowhere : hash & bucket_mask_;
    }

    bucket_starts_.assign(std::size_t{bucket_for_nowhere} + 1, 0);
    for (const std::uint32_t bucket : buckets_) {
        ++bucket_starts_[bucket];
    }

    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
    for (std::uint32_t& bucket_then_place : buckets_) {
        bucket_then_place = --bucket_starts_[bucket_then_place];
    }

    constexpr std::size_t lookahead = 32;
    entries_.resize(count);
    for (std::uint32_t point = 0; point < count; ++point) {
        hwy::Prefetch(&entries_[buckets_[std::min(point + lookahead, count - 1)]]);
        entries_[buckets_[point]] = {positions_[point], point};
    }
}

void PointIndex::build_grid() {
    // There is no grid until the last line, should an allocation fail before it.
    moved_.clear();

    // If nothing was wasted, the last grid's cells were right.
    if (wasted_work_ != 0) {
        const double exponent =
            static_cast<double>(weighted_exponents_) / static_cast<double>(wasted_work_);
        cells_per_unit_ = std::ldexp(1.0F, -static_cast<int>(std::lround(exponent)));
    }
    bucket_mask_ = static_cast<std::uint32_t>(std::bit_ceil(positions_.size() / 4 + 1) - 1);
    wasted_work_ = 0;
    saved_work_ = 0;
    weighted_exponents_ = 0;

    sort_into_buckets();
    std::ranges::fill(moved_flags_, 0);
    moved_count_ = 0;
    moved_.resize(moves_that_wear_out_a_grid(positions_.size()));
}

} // namespace troupe::detail
