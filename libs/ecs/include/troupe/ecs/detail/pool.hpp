#pragma once

#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <new>
#include <vector>

namespace troupe::detail {

/// Raw slots for values of one type, which never move. A free slot holds the address of the next.
class Pool {
public:
    explicit Pool(const Type& type);
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool();

    /// Every value of a tag shares one address.
    void* take() {
        if (stride_ == 0) {
            return this;
        }
        if (free_ == nullptr) [[unlikely]] {
            grow(capacity_ + 1);
        }

        FreeSlot* slot = free_;
        free_ = slot->next;
        return slot;
    }

    void give_back(void* slot) noexcept {
        if (stride_ != 0) {
            free_ = ::new (slot) FreeSlot{free_};
        }
    }

    /// Makes room for `count` values in all.
    void reserve(std::size_t count);

private:
    /// Packed, since a slot is only as aligned as its type.
    struct [[gnu::packed]] FreeSlot {
        FreeSlot* next;
    };

    struct Page {
        void* memory;
        std::size_t bytes;
    };

    void grow(std::size_t extra);

    FreeSlot* free_ = nullptr;
    std::size_t stride_;
    std::size_t alignment_;
    std::size_t capacity_ = 0;
    std::vector<Page> pages_;
};

} // namespace troupe::detail
