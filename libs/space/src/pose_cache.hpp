#pragma once

#include "point_index.hpp"
#include "stale_set.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace troupe::detail {

/// Every entity's world pose as of the last propagation, by entity index. It is a resource of the
/// world, and holds nothing that cannot be computed again from the transforms.
class PoseCache {
public:
    static constexpr bool copyable = false;

    /// Installs the layer if need be.
    static PoseCache& of(World& world);

    /// The date after which changes have not been taken in. Empty if no pose can be trusted.
    [[nodiscard]] std::optional<Tick> date() const { return date_; }

    [[nodiscard]] const PoseRows& operator[](std::uint32_t index) const { return poses_[index]; }

    void propagate(const Transforms& transforms, Executor& executor);

    void invalidate() {
        date_.reset();
        points_.reset();
    }

    /// The poses' positions, which propagation keeps up from the first call on. An index keeps its
    /// point after it dies or loses its transform. Propagate first.
    PointIndex& points(const Transforms& transforms);

private:
    /// Computes as many stale poses as threads are worth using for.
    void share_out(const Transforms& transforms, Executor& executor);

    std::optional<Tick> date_;
    std::vector<PoseRows> poses_;
    std::unique_ptr<PointIndex> points_;

    // Kept only for their memory.
    StaleSet stale_;
    std::vector<std::uint64_t> stale_before_;
    std::vector<std::uint32_t> ancestors_;
};

void describe(Reflect<PoseCache>& type);

} // namespace troupe::detail
