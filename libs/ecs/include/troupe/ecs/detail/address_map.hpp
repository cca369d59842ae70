#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace troupe::detail {

/// A hash table keyed by the address of a static object whose hash is known when compiling. It
/// takes a type to its place in one world with a mask and a compare, and so needs no process-wide
/// counter, which shared libraries would each have a copy of.
template <typename Mapped>
class AddressMap {
public:
    /// Null if absent.
    Mapped* find(const void* key, std::uint64_t hash) const {
        for (std::size_t slot = hash & mask_;; slot = (slot + 1) & mask_) {
            const Entry& entry = entries_[slot];
            if (entry.key == key) [[likely]] {
                return entry.mapped;
            }
            if (entry.key == nullptr) {
                return nullptr;
            }
        }
    }

    /// After this, one `insert` cannot fail.
    void prepare() {
        if (4 * (count_ + 1) <= entries_.size()) {
            return;
        }

        const std::vector<Entry> old =
            std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
        mask_ = entries_.size() - 1;
        for (const Entry& entry : old) {
            if (entry.key != nullptr) {
                place(entry);
            }
        }
    }

    /// The key must be absent.
    void insert(const void* key, std::uint64_t hash, Mapped* mapped) {
        prepare();
        place({key, mapped, hash});
        ++count_;
    }

    void clear() noexcept {
        entries_.assign(entries_.size(), Entry{});
        count_ = 0;
    }

private:
    struct Entry {
        const void* key = nullptr;
        Mapped* mapped = nullptr;
        std::uint64_t hash = 0;
    };

    void place(const Entry& entry) {
        std::size_t slot = entry.hash & mask_;
        while (entries_[slot].key != nullptr) {
            slot = (slot + 1) & mask_;
        }
        entries_[slot] = entry;
    }

    std::vector<Entry> entries_ = std::vector<Entry>(64);
    std::size_t mask_ = 63;
    std::size_t count_ = 0;
};

} // namespace troupe::detail
