#pragma once

// Recomputes stale poses in the order of their entity indices.
//
// That is the order in which the poses, the hierarchy and, mostly, the tables lie in memory, and no
// reparenting disturbs it, so there is no sorted copy of the hierarchy to keep up. Most parents are
// older than their children and come first anyway. When one does not, a sweep that has the world
// to itself climbs to it and computes it early; one that shares the world with other threads
// leaves the child stale, for another round.

#include "point_index.hpp"
#include "stale_set.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

class Sweep {
public:
    /// `points`, unless it is null, is told of each new position.
    Sweep(const Transforms& transforms, StaleSet& stale, PoseRows* poses, PointIndex* points)
        : transforms_(transforms), stale_(stale.words().data()), poses_(poses), points_(points) {}

    /// Computes every stale pose in these pages. `ancestors` is room to work in.
    void run_alone(std::span<const std::uint32_t> pages, std::vector<std::uint32_t>& ancestors);

    /// Computes those whose parent is ready, while other threads do so in other runs of pages.
    /// `stale_before` is a copy of the set from before any of them began.
    void run_beside_others(std::span<const std::uint32_t> pages,
                           const std::uint64_t* stale_before) noexcept;

private:
    template <typename Visit>
    void each_stale(std::span<const std::uint32_t> pages, Visit visit);

    [[nodiscard]] std::uint32_t parent_of(std::uint32_t index) const {
        return transforms_.store().hierarchy[index].parent;
    }

    /// Queues the product for an entity whose parent's is done or queued.
    void queue(std::uint32_t index, std::uint32_t parent) noexcept;
    void flush(Domain domain) noexcept;

    const Transforms& transforms_;
    std::uint64_t* stale_;
    PoseRows* poses_;
    PointIndex* points_;

    /// The last table met, since neighbours tend to share one.
    TableId table_ = nowhere;
    Placement column_;

    /// A pose depends only on poses of its own domain, so each domain has its own queue.
    std::array<PoseBatch, 3> batches_;
};

} // namespace troupe::detail
