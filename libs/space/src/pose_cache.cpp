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

void refresh_for_readers(World& world) {
    propagate(world);

    if (PoseCache& cache = PoseCache::of(world); cache.points_are_shared()) {
        cache.prepare_points();
    }
}

} // namespace

void describe(Reflect<PoseCache>& type) {
    type.internal().transient();
}

PoseCache::PoseCache(World& world)
    : transforms_(detail::store_of(world)),
      unplaced_(world.query(Filter()
                                .without(type_of<Transform2D>())
                                .without(type_of<Transform3D>())
                                .without(type_of<IsoTransform>())
                                .include_disabled())) {}

PoseCache& PoseCache::of(World& world) {
    install_space(world);
    return world.resource<PoseCache>();
}

void PoseCache::propagate(Executor& executor) {
    if (is_current()) {
        return;
    }

    const Store& store = transforms_.store();
    const std::uint32_t slots = store.entities.slots();
    poses_.resize(std::max<std::size_t>(poses_.size(), slots));

    const std::size_t stale = date_ ? stale_.add_moved(transforms_, *date_) : stale_.add_all(slots);
    if (points_) {
        points_->grow(slots);
        points_->expect_moves(stale);
    }

    share_out(executor, stale);

    Sweep sweep(transforms_, stale_, poses_.data(), points_.get());
    if (sweep.pass(stale_.pages(), stale_.words().data()) > 0) {
        sweep.finish(stale_.pages(), ancestors_);
    }
    stale_.drop_all_pages();

    if (!transforms_.lent()) {
        date_ = store.advance();
    }
}

void PoseCache::share_out(Executor& executor, std::size_t stale) {
    const std::size_t threads = executor.concurrency();

    for (int round = 0; threads > 1 && stale >= poses_worth_sharing && round < most_rounds;
         ++round) {
        stale_before_.assign(stale_.words().begin(), stale_.words().end());
        const std::span<const std::uint32_t> pages = stale_.pages();
        const std::size_t jobs = std::min(pages.size(), threads * jobs_for_each_thread);
        std::atomic<std::size_t> waiting = 0;

        executor.run(jobs, [&](std::size_t job) {
            const std::size_t first = pages.size() * job / jobs;
            const std::size_t end = pages.size() * (job + 1) / jobs;

            Sweep sweep(transforms_, stale_, poses_.data(), points_.get());
            waiting += sweep.pass(pages.subspan(first, end - first), stale_before_.data());
        });

        stale = waiting;
        stale_.drop_empty_pages();
    }
}

const PointIndex& PoseCache::prepare_points() {
    if (!points_) {
        const auto count = static_cast<std::uint32_t>(
            std::min<std::size_t>(poses_.size(), transforms_.store().entities.slots()));
        auto points = std::make_unique<PointIndex>();
        points->grow(count);

        for (std::uint32_t index = 0; index < count; ++index) {
            if (transforms_.of(index).domain != TransformDomain::none) {
                points->move(index, poses_[index].position());
            }
        }
        points_ = std::move(points);
    }

    points_->adapt();
    return *points_;
}

const PointIndex* PoseCache::share_points() const {
    if (!points_are_shared()) {
        points_are_shared_.store(true, std::memory_order_relaxed);
    }
    return is_current() ? points_.get() : nullptr;
}

} // namespace troupe::detail

namespace troupe {

using detail::PoseCache;

void install_space(World& world) {
    if (world.try_resource<const PoseCache>() != nullptr) {
        return;
    }

    world.derive(type_of<WorldPose>(), Access().read<Transform2D, Transform3D, IsoTransform>(),
                 detail::refresh_for_readers);
    world.on_restore([&world] { invalidate_poses(world); }).keep();
    world.emplace_resource<PoseCache>(world);
}

void propagate(World& world) {
    if (!detail::store_of(world).parallel) {
        PoseCache::of(world).propagate(world.executor());
    }
}

void invalidate_poses(World& world) {
    PoseCache::of(world).invalidate();
}

} // namespace troupe
