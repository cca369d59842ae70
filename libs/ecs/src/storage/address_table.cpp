#include <troupe/ecs/detail/address_map.hpp>

#include <algorithm>
#include <utility>

namespace troupe::detail {

void* AddressTable::find(const void* key, std::uint64_t hash) const {
    if (count_ == 0) {
        return nullptr;
    }

    // The high bits, because keys come here by sharing the low ones.
    const std::size_t mask = entries_.size() - 1;
    std::size_t slot = hash >> 32 & mask;
    while (entries_[slot].key != key && entries_[slot].key != nullptr) {
        slot = (slot + 1) & mask;
    }
    return entries_[slot].mapped;
}

void AddressTable::prepare() {
    if (4 * (count_ + 1) <= entries_.size()) {
        return;
    }

    const std::size_t size = std::max<std::size_t>(2 * entries_.size(), 16);
    for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(size))) {
        if (entry.key != nullptr) {
            place(entry);
        }
    }
}

void AddressTable::insert(const void* key, std::uint64_t hash, void* mapped) {
    prepare();
    place({key, mapped, hash});
    ++count_;
}

void AddressTable::clear() noexcept {
    std::ranges::fill(entries_, Entry{});
    count_ = 0;
}

void AddressTable::place(const Entry& entry) {
    const std::size_t mask = entries_.size() - 1;
    std::size_t slot = entry.hash >> 32 & mask;
    while (entries_[slot].key != nullptr) {
        slot = (slot + 1) & mask;
    }
    entries_[slot] = entry;
}

} // namespace troupe::detail
