#include "live/text_index.hpp"

#include <algorithm>
#include <bit>

namespace troupe::detail {

void TextIndex::file(Entity entity, std::string_view text) {
    const std::uint32_t index = entity.index();
    if (index >= slots_.size()) {
        slots_.resize(std::max<std::size_t>(index + std::size_t{1}, slots_.size() * 2));
    }
    if (size_ >= buckets_.size()) {
        // A bucket is a fraction of a slot's size, so spare ones are cheaper than relinking often.
        relink(std::max<std::size_t>(64, buckets_.size() * 4));
    }

    if (slots_[index].entity) {
        erase(slots_[index].entity);
    }
    slots_[index] = {.entity = entity, .hash = hash_of(text)};
    link(index);
    ++size_;
}

void TextIndex::erase(Entity entity) {
    if (entity.index() >= slots_.size() || slots_[entity.index()].entity != entity) {
        return;
    }

    Slot& slot = slots_[entity.index()];
    (slot.previous == none ? buckets_[bucket_of(slot.hash)] : slots_[slot.previous].next) =
        slot.next;
    if (slot.next != none) {
        slots_[slot.next].previous = slot.previous;
    }

    slot = {};
    --size_;
}

void TextIndex::reserve(std::size_t count) {
    const std::size_t size = size_ + count;
    if (size > slots_.size()) {
        slots_.resize(std::max(size, slots_.size() * 2));
    }
    if (size > buckets_.size()) {
        relink(std::bit_ceil(size * 4));
    }
}

void TextIndex::prefetch([[maybe_unused]] std::uint32_t hash) const {
#if defined(__GNUC__)
    if (!buckets_.empty()) {
        __builtin_prefetch(&buckets_[bucket_of(hash)]);
    }
#endif
}

std::uint32_t TextIndex::hash_of(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

void TextIndex::link(std::uint32_t index) {
    Slot& slot = slots_[index];
    std::uint32_t& first = buckets_[bucket_of(slot.hash)];

    slot.previous = none;
    slot.next = first;
    if (first != none) {
        slots_[first].previous = index;
    }
    first = index;
}

void TextIndex::relink(std::size_t bucket_count) {
    buckets_.assign(bucket_count, none);

    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        if (slots_[index].entity) {
            link(index);
        }
    }
}

} // namespace troupe::detail
