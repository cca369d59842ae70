#pragma once

#include "aligned_vector.hpp"
#include "point_index.hpp"
#include "stale_set.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

namespace troupe::detail {

/// Every entity's world pose as of the last propagation, by entity index. It is a resource of the
/// world, and holds nothing that cannot be computed again from the transforms and the hierarchy.
class PoseCache {
public:
    static constexpr bool copyable = false;

    /// The world must have met the three transforms.
    explicit PoseCache(World& world);

    /// Installs the layer if need be.
    static PoseCache& of(World& world);

    [[nodiscard]] const Transforms& transforms() const { return transforms_; }

    /// The date after which changes have not been taken in. Empty if no pose can be trusted.
    [[nodiscard]] std::optional<Tick> date() const { return date_; }

    [[nodiscard]] bool is_current() const { return date_ && !transforms_.any_changed(*date_); }

    [[nodiscard]] const PoseRows& operator[](std::uint32_t index) const { return poses_[index]; }

    void propagate(Executor& executor);

    void invalidate() {
        date_.reset();
        points_.reset();
    }

    /// The poses' positions, made ready for a search. Propagation keeps them up from the first call
    /// on. An index keeps its point after it dies or loses its transform. Propagate first.
    const PointIndex& prepare_points();

    /// The same for parallel code, which cannot prepare them. Null if they are not current.
    [[nodiscard]] const PointIndex* share_points() const;

    /// Whether `share_points` was ever called, so that the schedule should prepare them.
    [[nodiscard]] bool points_are_shared() const {
        return points_are_shared_.load(std::memory_order_relaxed);
    }

    /// The entities with no transform.
    [[nodiscard]] const DynamicQuery& unplaced() const { return unplaced_; }

private:
    /// Computes as many of the stale poses as threads are worth using for.
    void share_out(Executor& executor, std::size_t stale);

    Transforms transforms_;
    std::optional<Tick> date_;
    AlignedVector<PoseRows> poses_;

    std::unique_ptr<PointIndex> points_;
    mutable std::atomic<bool> points_are_shared_ = false;
    DynamicQuery unplaced_;

    // Kept only for their memory.
    StaleSet stale_;
    std::vector<std::uint64_t> stale_before_;
    std::vector<std::uint32_t> ancestors_;
};

void describe(Reflect<PoseCache>& type);

} // namespace troupe::detail
