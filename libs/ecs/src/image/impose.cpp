#include "core.hpp"
#include "image/incoming_world.hpp"
#include "image/transitions.hpp"

#include <troupe/ecs/detail/image.hpp>

namespace troupe::detail {

Tick impose(World& world, const Image& image, Reactions reactions) {
    Core& core = *detail::store_of(world).core;
    core.expect_no_scope("restore a world");
    if (core.schedule.stepping()) {
        core.errors.fail("cannot restore a world during its step; do it between steps");
    }

    const Tick date = core.timeline.now([&] {
        const EntityIndex& entities = core.store.entities;
        IncomingWorld incoming(core, image);
        const Transitions transitions(core, incoming);

        transitions.announce_losses();
        const bool promised = core.timeline.discard_all();
        incoming.commit_entities();
        if (promised && image.skip_records) {
            incoming.commit_records();
        }

        const Tick committed = core.store.advance();
        if (image.renews_entities) {
            core.listeners.run_hooks(Moment::reset);
        }
        transitions.announce_gains();
        if (reactions == Reactions::drop &&
            (core.timeline.discard_all() || entities.ledger() != image.ledger)) {
            incoming.commit_records();
        }

        // Last, so that what observers count in a resource is not counted twice.
        incoming.commit_rest();
        return committed;
    });

    core.timeline.now([&] { core.listeners.run_hooks(Moment::restored); });
    return date;
}

} // namespace troupe::detail
