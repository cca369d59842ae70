#include "loading/survivors.hpp"

#include <troupe/scene/lifetime.hpp>
#include <troupe/space.hpp>

namespace troupe::detail {

bool is_persistent(const World& world, Entity entity) {
    for (; entity; entity = world.parent(entity)) {
        if (world.has<Persistent>(entity)) {
            return true;
        }
    }
    return false;
}

Teardown::Teardown(const World& world, std::span<const Entity> roots) {
    std::vector<Entity> unvisited;
    for (const Entity root : roots) {
        if (is_persistent(world, root)) {
            continue;
        }

        doomed_roots_.push_back(root);
        unvisited.push_back(root);
        while (!unvisited.empty()) {
            const Entity doomed = unvisited.back();
            unvisited.pop_back();
            ++doomed_count_;

            for (const Entity child : world.children(doomed)) {
                (world.has<Persistent>(child) ? orphans_ : unvisited).push_back(child);
            }
        }
    }
}

void Teardown::carry_out(World& world) const {
    for (const Entity orphan : orphans_) {
        if (exists(world, orphan)) {
            reparent(world, orphan, {}, Keep::closest_pose);
        }
    }

    // An observer of one may destroy another.
    for (const Entity root : doomed_roots_) {
        if (exists(world, root)) {
            destroy_now(world, root);
        }
    }
}

} // namespace troupe::detail
