#pragma once

// Recomputes stale poses in the order of their entity indices.
//
// That is the order in which the poses, the hierarchy and, mostly, the tables lie in memory, and no
// reparenting disturbs it, so there is no sorted copy of the hierarchy to keep up. Most parents are
// older than their children and come first anyway. A child whose parent does not waits, by staying
// stale: for another pass, or for `finish`, which climbs to the parent and computes it early.
//
// Entities take one of two paths, with the same result:
//
// - In general they are gathered in a list, and each one's row and parent are looked up.
// - A run is 64 stale neighbours in one domain. A few vector comparisons usually show that all
//   their parents lie in the runs just computed, and often that their rows are neighbours too. The
//   kernel then reads the hierarchy and the table where they are, and nothing is looked up at all.

#include "point_index.hpp"
#include "stale_set.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// One thread's work: a `pass`, and then `finish` if it is the only thread.
class Sweep {
public:
    /// `points`, unless it is null, is told of each new position.
    Sweep(const Transforms& transforms, StaleSet& stale, PoseRows* poses, PointIndex* points)
        : transforms_(transforms),
          records_(transforms.store().entities.records()),
          parents_(transforms.store().hierarchy.parents()),
          stale_(stale.words().data()),
          poses_(poses),
          points_(points) {}

    /// Computes the stale poses in these pages whose parent is ready, and returns how many wait.
    /// Threads may do so at once in separate stretches of pages, if `stale_before` is a copy of the
    /// set from before any of them began. For a thread that is alone, it may be the set itself.
    std::size_t pass(std::span<const std::uint32_t> pages,
                     const std::uint64_t* stale_before) noexcept;

    /// Computes every stale pose in these pages, on one thread. `ancestors` is room to work in.
    void finish(std::span<const std::uint32_t> pages, std::vector<std::uint32_t>& ancestors);

private:
    /// What a look at the records of 64 neighbours shows.
    struct Neighbours {
        TransformDomain domain; ///< Of those that have a transform.
        bool mixed;             ///< They have more than one.
        bool some_bare;         ///< One is alive and has none.
        std::uint64_t placed;   ///< A bit for each that has one.
    };

    [[nodiscard]] std::uint32_t parent_of(std::uint32_t index) const {
        return index < parents_.size() ? parents_[index] : no_index;
    }

    /// Whether the parent's pose is done or about to be, and no other thread may be writing it.
    [[nodiscard]] bool is_ready(std::uint32_t parent, std::uint32_t child) const {
        const bool passed = parent - first_ < child - first_;
        return parent == no_index || !StaleSet::holds(passed ? stale_ : stale_before_, parent);
    }

    void take_out(std::uint32_t index) {
        stale_[index / StaleSet::word_size] &= ~(std::uint64_t{1} << index % StaleSet::word_size);
    }

    /// Computes the 64 stale poses from `first` on, if they are a run.
    bool try_run(std::uint32_t first) noexcept;

    /// Points the run at its transforms. If they are not neighbours, it lists them in `addresses`.
    Neighbours locate(std::uint32_t first, PoseRun& run,
                      std::array<const void*, PoseRun::size>& addresses) const noexcept;

    /// Sorts the run's `roots` into true roots, children, and those that wait, which become stale.
    void sort_out(std::uint32_t first, PoseRun& run) noexcept;

    /// Computes the gathered entities that are ready, and lets the others wait.
    void compute_ready() noexcept;

    /// Computes them all, in order. They have been taken out of the set.
    void compute_gathered() noexcept;

    const Transforms transforms_;
    std::span<const Record> records_;
    std::span<const std::uint32_t> parents_;
    std::uint64_t* stale_;
    PoseRows* poses_;
    PointIndex* points_;

    const std::uint64_t* stale_before_ = nullptr;
    std::uint32_t first_ = 0; ///< Where this pass began.
    std::size_t waiting_ = 0;

    /// The latest unbroken stretch of runs in which every live entity is in one domain.
    struct {
        TransformDomain domain = TransformDomain::none;
        std::uint32_t first = 0;
        std::uint32_t all_done_from = 0; ///< After the last entity in it that waits.
        std::uint32_t end = 0;
    } stretch_;

    std::array<std::uint32_t, PoseBatch::capacity> gathered_;
    std::size_t gathered_count_ = 0;
};

} // namespace troupe::detail
