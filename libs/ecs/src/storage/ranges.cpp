#include "core.hpp"
#include "storage/links.hpp"

#include <troupe/ecs/ranges.hpp>

namespace troupe {

using detail::no_index;
using detail::RangeWalk;

EntityRange::Iterator::Iterator(const detail::Store& store, RangeWalk walk, std::uint32_t at,
                                std::uint32_t owner, const detail::Links* links)
    : store_(&store), links_(links), owner_(owner), walk_(walk) {
    move_to(at);
}

Entity EntityRange::Iterator::operator*() const {
    if (links_ == nullptr) {
        return store_->entities.handle(at_);
    }

    const detail::Links::Link& link = (*links_)[at_];
    return store_->entities.handle(walk_ == RangeWalk::targets ? link.target : link.source);
}

EntityRange::Iterator& EntityRange::Iterator::operator++() {
    const bool flat = walk_ != RangeWalk::subtree;

    if (flat && (noted_ == no_index || is_listed(noted_))) {
        move_to(noted_);
    } else if (is_listed(at_)) {
        move_to(after(at_));
    } else {
        store_->core->errors.fail(
            "a loop over children, descendants, targets or sources lost its place, because those "
            "links changed; run it inside a defer() scope, or over to_vector()");
    }
    return *this;
}

void EntityRange::Iterator::move_to(std::uint32_t place) {
    at_ = place;
    if (place != no_index) {
        noted_ = walk_ == RangeWalk::subtree ? store_->hierarchy[place].parent : after(place);
    }
}

std::uint32_t EntityRange::Iterator::after(std::uint32_t place) const {
    switch (walk_) {
    case RangeWalk::single:
        break;
    case RangeWalk::siblings:
        return store_->hierarchy[place].next_sibling;
    case RangeWalk::subtree:
        return store_->hierarchy.next_within(place, owner_);
    case RangeWalk::targets:
        return (*links_)[place].from_source.next;
    case RangeWalk::sources:
        return (*links_)[place].to_target.next;
    }
    return no_index;
}

bool EntityRange::Iterator::is_listed(std::uint32_t place) const {
    if (links_ == nullptr) {
        return store_->hierarchy[place].parent == (walk_ == RangeWalk::subtree ? noted_ : owner_);
    }

    const detail::Links::Link& link = (*links_)[place];
    return (walk_ == RangeWalk::targets ? link.source : link.target) == owner_;
}

std::size_t EntityRange::count() const {
    return static_cast<std::size_t>(std::distance(begin(), end()));
}

std::vector<Entity> EntityRange::to_vector() const {
    return {begin(), end()};
}

} // namespace troupe
