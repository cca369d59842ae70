#include "pose_cache.hpp"

#include "sweep.hpp"

#include <troupe/space/install.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

/// Fewer poses than this are done before another thread has woken.
constexpr std::size_t poses_worth_sharing = 16'384;

/// A round finishes at least one level of the hierarchy. Few poses lie deeper than this, or else
/// they are chains, which threads cannot share.
constexpr int most_rounds = 8;

constexpr std::size_t jobs_for_each_thread = 4;

} // namespace

void describe(Reflect<PoseCache>& type) {
    type.internal().transient();
}

PoseCache& PoseCache::of(World& world) {
    install_space(world);
    return world.resource<PoseCache>();
}

void PoseCache::propagate(const Transforms& transforms, Executor& executor) {
    if (date_ && !transforms.any_changed(*date_)) {
        return;
    }

    const Store& store = transforms.store();
    const std::uint32_t slots = store.entities.slots();
    poses_.resize(std::max<std::size_t>(poses_.size(), slots));
    if (points_) {
        points_->grow(slots);
    }

    if (date_) {
        stale_.add_moved(transforms, *date_);
    } else {
        stale_.add_all(slots);
    }

    share_out(transforms, executor);
    Sweep(transforms, stale_, poses_.data(), points_.get()).run_alone(stale_.pages(), ancestors_);

    if (!transforms.lent()) {
        date_ = store.advance();
    }
}

void PoseCache::share_out(const Transforms& transforms, Executor& executor) {
    const std::size_t threads = executor.concurrency();

    for (int round = 0;
         stale_.recount() >= poses_worth_sharing && threads > 1 && round < most_rounds; ++round) {
        stale_before_.assign(stale_.words().begin(), stale_.words().end());
        const std::span<const std::uint32_t> pages = stale_.pages();
        const std::size_t jobs = std::min(pages.size(), threads * jobs_for_each_thread);

        executor.run(jobs, [&](std::size_t job) {
            const std::size_t first = pages.size() * job / jobs;
            const std::size_t end = pages.size() * (job + 1) / jobs;

            Sweep(transforms, stale_, poses_.data(), points_.get())
                .run_beside_others(pages.subspan(first, end - first), stale_before_.data());
        });
    }
}

PointIndex& PoseCache::points(const Transforms& transforms) {
    if (!points_) {
        const auto count = static_cast<std::uint32_t>(
            std::min<std::size_t>(poses_.size(), transforms.store().entities.slots()));
        auto points = std::make_unique<PointIndex>();
        points->grow(count);

        for (std::uint32_t index = 0; index < count; ++index) {
            if (transforms.of(index).domain != Domain::none) {
                points->move(index, poses_[index].position());
            }
        }
        points_ = std::move(points);
    }
    return *points_;
}

} // namespace troupe::detail

namespace troupe {

using detail::PoseCache;

void install_space(World& world) {
    if (world.try_resource<const PoseCache>() != nullptr) {
        return;
    }

    world.derive(type_of<WorldPose>(), Access().read<Transform2D, Transform3D, IsoTransform>(),
                 propagate);
    world.emplace_resource<PoseCache>();
}

void propagate(World& world) {
    if (!world.store().parallel) {
        PoseCache::of(world).propagate(detail::Transforms(world.store()), world.executor());
    }
}

void invalidate_poses(World& world) {
    PoseCache::of(world).invalidate();
}

} // namespace troupe
