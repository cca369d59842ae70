#include "storage/links.hpp"

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/ranges.hpp>

namespace troupe {

Entity EntityRange::Iterator::operator*() const {
    if (links_ == nullptr) {
        return store_->entities.handle(at_);
    }

    const detail::Links::Link& link = (*links_)[at_];
    return store_->entities.handle(walk_ == detail::RangeWalk::targets ? link.target : link.source);
}

EntityRange::Iterator& EntityRange::Iterator::operator++() {
    switch (walk_) {
    case detail::RangeWalk::single:
        at_ = detail::no_index;
        break;
    case detail::RangeWalk::siblings:
        at_ = store_->hierarchy[at_].next_sibling;
        break;
    case detail::RangeWalk::subtree:
        at_ = store_->hierarchy.next_within(at_, root_);
        break;
    case detail::RangeWalk::targets:
        at_ = (*links_)[at_].from_source.next;
        break;
    case detail::RangeWalk::sources:
        at_ = (*links_)[at_].to_target.next;
        break;
    }
    return *this;
}

std::size_t EntityRange::count() const {
    return static_cast<std::size_t>(std::distance(begin(), end()));
}

std::vector<Entity> EntityRange::to_vector() const {
    return {begin(), end()};
}

} // namespace troupe
