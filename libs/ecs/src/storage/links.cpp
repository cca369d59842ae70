#include "storage/links.hpp"

#include <troupe/ecs/random.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace troupe::detail {

std::uint32_t Links::find(std::uint32_t source, std::uint32_t target) const {
    if (empty()) {
        return no_index;
    }

    std::uint32_t link = buckets_[bucket(source, target)];
    while (link != no_index && (links_[link].source != source || links_[link].target != target)) {
        link = links_[link].next_in_bucket;
    }
    return link;
}

void Links::prepare(std::uint32_t source, std::uint32_t target, std::size_t count) {
    first_from_.cover(source);
    first_to_.cover(target);
    grow(size_ + count);
}

void Links::reserve(std::size_t links, std::size_t indices) {
    first_from_.cover_below(indices);
    first_to_.cover_below(indices);
    grow(links);
}

void Links::reserve_like(const Links& other) {
    first_from_.cover_like(other.first_from_);
    first_to_.cover_like(other.first_to_);
    grow(other.buckets_.size());
}

void Links::insert(std::uint32_t source, std::uint32_t target, void* value) noexcept {
    std::uint32_t link = free_;
    if (link != no_index) {
        free_ = links_[link].next_in_bucket;
    } else {
        link = static_cast<std::uint32_t>(links_.size());
        links_.emplace_back();
    }

    const std::uint32_t next = std::exchange(buckets_[bucket(source, target)], link);
    links_[link] = {source, target, {}, {}, next, value};
    append(first_from_.at(source), &Link::from_source, link);
    append(first_to_.at(target), &Link::to_target, link);
    ++size_;
}

void Links::erase(std::uint32_t link) noexcept {
    Link& gone = links_[link];
    unchain(first_from_.at(gone.source), &Link::from_source, link);
    unchain(first_to_.at(gone.target), &Link::to_target, link);

    std::uint32_t* referrer = &buckets_[bucket(gone.source, gone.target)];
    while (*referrer != link) {
        referrer = &links_[*referrer].next_in_bucket;
    }
    *referrer = std::exchange(gone.next_in_bucket, free_);

    gone.source = gone.target = no_index;
    free_ = link;
    --size_;
}

void Links::grow(std::size_t links) {
    if (links <= buckets_.size()) {
        return;
    }

    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(links, 16));
    links_.reserve(capacity);
    const std::vector<std::uint32_t> old =
        std::exchange(buckets_, std::vector<std::uint32_t>(capacity, no_index));

    for (std::uint32_t link : old) {
        while (link != no_index) {
            Link& moved = links_[link];
            const std::uint32_t next = moved.next_in_bucket;
            moved.next_in_bucket =
                std::exchange(buckets_[bucket(moved.source, moved.target)], link);
            link = next;
        }
    }
}

std::size_t Links::bucket(std::uint32_t source, std::uint32_t target) const {
    return Random(std::uint64_t{source} << 32 | target)() & (buckets_.size() - 1);
}

void Links::append(std::uint32_t& first, Chain Link::* chain, std::uint32_t link) noexcept {
    if (first == no_index) {
        first = link;
        links_[link].*chain = {no_index, link};
        return;
    }

    const std::uint32_t last = std::exchange((links_[first].*chain).previous, link);
    (links_[last].*chain).next = link;
    links_[link].*chain = {no_index, last};
}

void Links::unchain(std::uint32_t& first, Chain Link::* chain, std::uint32_t link) noexcept {
    const auto [next, previous] = links_[link].*chain;
    (links_[next != no_index ? next : first].*chain).previous = previous;

    if (link == first) {
        first = next;
    } else {
        (links_[previous].*chain).next = next;
    }
}

} // namespace troupe::detail
