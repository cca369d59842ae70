#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::detail {

/// A hash table of pointers, keyed by address. Nothing is ever erased.
class AddressTable {
public:
    /// Null if absent.
    [[gnu::pure]] void* find(const void* key, std::uint64_t hash) const;

    /// After this, one `insert` cannot fail.
    void prepare();

    /// The key must be absent.
    void insert(const void* key, std::uint64_t hash, void* mapped);

    void clear() noexcept;

private:
    struct Entry {
        const void* key = nullptr;
        void* mapped = nullptr;
        std::uint64_t hash = 0;
    };

    void place(const Entry& entry);

    std::vector<Entry> entries_;
    std::size_t count_ = 0;
};

/// Maps the address of a static object, whose hash is known when compiling, to its place in one
/// world. It needs no process-wide counter, which shared libraries would each have a copy of.
///
/// The first key to claim a slot of the array in front is found at a constant offset from the
/// world: one compare and one load. The rest are a call away.
template <typename Mapped, std::size_t slots>
class AddressMap {
public:
    /// Null if absent.
    Mapped* find(const void* key, std::uint64_t hash) const {
        const Slot& slot = front_[hash % slots];
        if (slot.key != key) [[unlikely]] {
            return static_cast<Mapped*>(rest_.find(key, hash));
        }

        if (slot.mapped == nullptr) {
            __builtin_unreachable();
        }
        return slot.mapped;
    }

    /// After this, one `insert` cannot fail.
    void prepare() { rest_.prepare(); }

    /// The key must be absent.
    void insert(const void* key, std::uint64_t hash, Mapped* mapped) {
        if (Slot& slot = front_[hash % slots]; slot.key == nullptr) {
            slot = {key, mapped};
        } else {
            rest_.insert(key, hash, mapped);
        }
    }

    void clear() noexcept {
        for (Slot& slot : front_) {
            slot = {};
        }
        rest_.clear();
    }

private:
    struct Slot {
        const void* key;
        Mapped* mapped;
    };

    Slot front_[slots] = {};
    AddressTable rest_;
};

} // namespace troupe::detail
