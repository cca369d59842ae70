#include "checkpoints/capture.hpp"

#include <troupe/ecs/world.hpp>

#include <utility>

namespace troupe {

using detail::Capture;

void Checkpoint::capture(const World& world) {
    detail::Image live = Capture::inspect(world);
    capture_ = std::make_shared<Capture>(world, std::move(live), nullptr, std::move(capture_));
}

void Checkpoint::restore(World& world) const {
    if (empty()) {
        world.fail("cannot restore an empty checkpoint");
    }

    // Held, in case an observer replaces this checkpoint meanwhile.
    const std::shared_ptr<Capture> held = capture_;
    held->restore(world, false);
}

std::uint64_t Checkpoint::frame() const {
    return empty() ? 0 : capture_->frame();
}

} // namespace troupe
