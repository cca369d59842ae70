#include "checkpoints/capture.hpp"

#include <troupe/ecs/world.hpp>
#include <troupe/snapshot/history.hpp>

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

namespace troupe {

using detail::Capture;

History::History(World& world, std::size_t capacity) : world_(&world), capacity_(capacity) {
    if (capacity == 0) {
        world.fail("a history needs room for at least one checkpoint");
    }
}

const Checkpoint& History::record() {
    detail::Image live = Capture::inspect(*world_);

    Checkpoint spare;
    if (!spare_.empty()) {
        spare = std::move(spare_.back());
        spare_.pop_back();
    }

    latest_.capture_ = std::make_shared<Capture>(*world_, std::move(live), Capture::of(latest_),
                                                 std::move(spare.capture_));

    const auto drop = [this](auto first, auto last) {
        std::move(first, last, std::back_inserter(spare_));
        checkpoints_.erase(first, last);
    };
    drop(std::ranges::lower_bound(checkpoints_, latest_.frame(), {}, &Checkpoint::frame),
         checkpoints_.end());
    if (checkpoints_.size() == capacity_) {
        drop(checkpoints_.begin(), checkpoints_.begin() + 1);
    }
    return checkpoints_.emplace_back(latest_);
}

bool History::rewind(std::uint64_t frame) {
    const Checkpoint* found = find(frame);
    if (found == nullptr) {
        return false;
    }

    const Checkpoint held = *found;
    Capture::of(held)->restore(*world_, true);
    latest_ = held;
    return true;
}

const Checkpoint* History::find(std::uint64_t frame) const {
    const auto found = std::ranges::lower_bound(checkpoints_, frame, {}, &Checkpoint::frame);
    return found != checkpoints_.end() && found->frame() == frame ? &*found : nullptr;
}

std::size_t History::bytes() const {
    std::unordered_set<const detail::Block*> counted;
    std::size_t total = 0;

    for (const Checkpoint& checkpoint : checkpoints_) {
        Capture::of(checkpoint)->each_block([&](const detail::Block& block) {
            total += counted.insert(&block).second ? block.size() * block.type().size : 0;
        });
    }
    return total;
}

} // namespace troupe
