#include "live/text_index.hpp"

#include <algorithm>

namespace troupe::detail {

void TextIndex::file(Entity entity, std::string_view text) {
    const std::uint32_t index = entity.index();
    if (index >= slots_.size()) {
        slots_.resize(std::max<std::size_t>(index + std::size_t{1}, slots_.size() * 2));
    }
    if (size_ >= buckets_.size()) {
        grow();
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

void TextIndex::grow() {
    // A bucket is a fraction of a slot's size, so spare ones are cheaper than relinking often.
    buckets_.assign(std::max<std::size_t>(64, buckets_.size() * 4), none);

    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
        if (slots_[index].entity) {
            link(index);
        }
    }
}

} // namespace troupe::detail
