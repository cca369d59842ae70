#include "live/text_set.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {
namespace {

std::uint32_t short_hash(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

} // namespace

void TextSet::insert(std::string_view text) {
    if (size_ * 4 >= slots_.size() * 3) {
        grow();
    }

    const std::uint32_t hash = short_hash(text);
    Slot& slot = slots_[place_of(text, hash)];
    if (slot.offset == vacant) {
        texts_ += text;
        slot = {texts_.size() - text.size(), static_cast<std::uint32_t>(text.size()), hash};
        ++size_;
    }
}

bool TextSet::contains(std::string_view text) const {
    return size_ != 0 && slots_[place_of(text, short_hash(text))].offset != vacant;
}

std::vector<std::string_view> TextSet::sorted() const {
    std::vector<std::string_view> all;
    for (const Slot& slot : slots_) {
        if (slot.offset != vacant) {
            all.emplace_back(texts_.data() + slot.offset, slot.length);
        }
    }

    std::ranges::sort(all);
    return all;
}

std::size_t TextSet::place_of(std::string_view text, std::uint32_t hash) const {
    const std::size_t mask = slots_.size() - 1;

    for (std::size_t place = hash & mask;; place = (place + 1) & mask) {
        const Slot& slot = slots_[place];
        if (slot.offset == vacant ||
            (slot.hash == hash && texts_.compare(slot.offset, slot.length, text) == 0)) {
            return place;
        }
    }
}

void TextSet::grow() {
    std::vector<Slot> larger(std::max<std::size_t>(16, slots_.size() * 2));

    for (const Slot& slot : std::exchange(slots_, std::move(larger))) {
        if (slot.offset != vacant) {
            const std::string_view text(texts_.data() + slot.offset, slot.length);
            slots_[place_of(text, slot.hash)] = slot;
        }
    }
}

} // namespace troupe::detail
