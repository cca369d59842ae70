#pragma once

#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <cstring>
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

        void* slot = free_;
        std::memcpy(&free_, slot, sizeof free_);
        return slot;
    }

    void give_back(void* slot) noexcept {
        if (stride_ != 0) {
            std::memcpy(slot, &free_, sizeof free_);
            free_ = slot;
        }
    }

    /// Makes room for `count` values in all.
    void reserve(std::size_t count);

private:
    struct Page {
        void* memory;
        std::size_t bytes;
    };

    void grow(std::size_t extra);

    void* free_ = nullptr;
    std::size_t stride_;
    std::size_t alignment_;
    std::size_t capacity_ = 0;
    std::vector<Page> pages_;
};

} // namespace troupe::detail
