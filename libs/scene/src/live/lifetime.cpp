#include "live/installs.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/lifetime.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace troupe {
namespace detail {

/// The entities that `destroy_now` has ended inside a deferred scope, whose rows are still there.
struct Doomed {
    static constexpr bool copyable = false;

    std::unordered_set<Entity> entities;
};

/// When each entity is due to be destroyed, counted in runs of the deadline system. One whose
/// entity dies sooner stays until its time or until its slot is given another.
class Deadlines {
public:
    void set(Entity entity, std::uint64_t steps_from_now) {
        const Deadline deadline{now_ + std::min(steps_from_now, never), entity};

        const auto [held, is_new] = by_index_.try_emplace(entity.index(), deadline);
        if (!is_new) {
            by_time_.erase(held->second);
            held->second = deadline;
        }
        by_time_.insert(deadline);
    }

    void advance() { ++now_; }

    /// Null once no more are due.
    Entity take_due() {
        if (by_time_.empty() || by_time_.begin()->first > now_) {
            return {};
        }

        const Entity entity = by_time_.extract(by_time_.begin()).value().second;
        by_index_.erase(entity.index());
        return entity;
    }

private:
    using Deadline = std::pair<std::uint64_t, Entity>;

    static constexpr std::uint64_t never = std::uint64_t{1} << 62;

    std::uint64_t now_ = 0;
    std::set<Deadline> by_time_;
    std::unordered_map<std::uint32_t, Deadline> by_index_;
};

void describe(Reflect<Doomed>& type) {
    type.name("troupe.Doomed").internal().transient();
}

void describe(Reflect<Deadlines>& type) {
    type.name("troupe.Deadlines").internal().transient();
}

} // namespace detail

void describe(Reflect<Persistent>& type) {
    type.name("troupe.Persistent").internal();
}

void detail::install_lifetime(World& world) {
    world.declare<Persistent>();
    world.emplace_resource<detail::Doomed>();
    world.emplace_resource<detail::Deadlines>();
    world.on_reset([&world] { world.resource<detail::Deadlines>() = {}; }).keep();

    world.add_system({.name = "deadlines", .phase = Phase::fixed_update, .order = deadline_order},
                     [](World& running, float) {
                         auto& deadlines = running.resource<detail::Deadlines>();
                         deadlines.advance();
                         while (const Entity entity = deadlines.take_due()) {
                             running.destroy(entity);
                         }
                     });
}

bool exists(const World& world, Entity entity) {
    if (!world.alive(entity)) {
        return false;
    }

    const auto* doomed = world.try_resource<detail::Doomed>();
    return doomed == nullptr || doomed->entities.empty() || !doomed->entities.contains(entity);
}

void detail::require_existing(const World& world, Entity entity) {
    if (exists(world, entity)) {
        return;
    }

    const bool on_its_way = !world.alive(entity) && world.expected(entity);
    world.fail(world.label(entity) +
               (on_its_way ? " was spawned inside a query or deferred scope, and arrives when "
                             "that ends"
                           : " does not exist"));
}

void destroy_now(World& world, Entity entity) {
    detail::require_existing(world, entity);
    if (!world.deferring()) {
        world.destroy(entity);
        return;
    }

    std::vector<Entity> subtree = world.descendants(entity).to_vector();
    subtree.push_back(entity);
    world.resource<detail::Doomed>().entities.insert(subtree.begin(), subtree.end());

    // A change recorded earlier may yet move a descendant elsewhere, and it must still go.
    world.destroy(entity);
    world.destroy_batch(subtree);

    world.call([subtree = std::move(subtree)](World& later) {
        auto& doomed = later.resource<detail::Doomed>().entities;
        for (const Entity gone : subtree) {
            doomed.erase(gone);
        }
    });
}

void destroy_after(World& world, Entity entity, double seconds) {
    detail::require_existing(world, entity);
    if (!std::isfinite(seconds) || seconds < 0) {
        world.fail("the delay must be a finite number of seconds, zero or more");
    }

    if (seconds == 0) {
        destroy_now(world, entity);
        return;
    }

    const std::uint64_t steps = std::max<std::uint64_t>(1, world.clock().steps_in(seconds));
    world.resource<detail::Deadlines>().set(entity, steps);
}

} // namespace troupe
