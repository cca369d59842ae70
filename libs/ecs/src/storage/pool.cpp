#include "storage/memory.hpp"

#include <troupe/ecs/detail/pool.hpp>

#include <algorithm>

namespace troupe::detail {

Pool::Pool(const Type& type)
    : stride_(type.size == 0 ? 0 : std::max<std::size_t>(type.size, sizeof(void*))),
      alignment_(type.alignment) {}

Pool::~Pool() {
    for (const Page& page : pages_) {
        deallocate(page.memory, page.bytes, alignment_);
    }
}

void Pool::reserve(std::size_t count) {
    if (stride_ != 0 && count > capacity_) {
        grow(count - capacity_);
    }
}

void Pool::grow(std::size_t extra) {
    pages_.reserve(pages_.size() + 1);
    auto* memory = static_cast<std::byte*>(allocate(extra * stride_, alignment_));
    pages_.push_back({memory, extra * stride_});
    capacity_ += extra;

    // Last first, so that they are taken in the order of their addresses.
    for (std::size_t slot = extra; slot-- > 0;) {
        give_back(memory + slot * stride_);
    }
}

} // namespace troupe::detail
