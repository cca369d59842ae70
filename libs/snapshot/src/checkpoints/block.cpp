#include "checkpoints/block.hpp"

#include <troupe/ecs/description.hpp>
#include <troupe/ecs/detail/allocator.hpp>
#include <troupe/ecs/value.hpp>

#include <algorithm>

namespace troupe::detail {

bool can_duplicate(const Type& type) {
    return type.trivial || type.copy != nullptr ||
           (type.description().serializer && type.construct != nullptr && type.move != nullptr);
}

Block::~Block() {
    reset(0);
    deallocate(memory_, bytes_, alignment());
}

std::size_t Block::alignment() const {
    constexpr std::size_t cache_line = 64;
    return std::max<std::size_t>(type_.alignment, cache_line);
}

void Block::reset(std::size_t count) {
    while (!type_.trivial && size_ != 0) {
        --size_;
        type_.destroy(type_, end());
    }
    size_ = 0;

    // One byte more gives a tag an address, and an eighth more lets a world grow for a while.
    if (const std::size_t needed = count * type_.size + 1; count != 0 && needed > bytes_) {
        const std::size_t bytes = bytes_ == 0 ? needed : needed + needed / 8;
        auto* memory = static_cast<std::byte*>(allocate(bytes, alignment()));

        deallocate(memory_, bytes_, alignment());
        memory_ = memory;
        bytes_ = bytes;
    }
}

void* Block::append_copy(const void* values, std::size_t count) {
    void* first = end();
    if (type_.trivial) {
        std::copy_n(static_cast<const std::byte*>(values), count * type_.size,
                    static_cast<std::byte*>(first));
        size_ += count;
        return first;
    }

    for (std::size_t i = 0; i < count; ++i) {
        const void* value = static_cast<const std::byte*>(values) + i * type_.size;
        void* place = end();

        if (type_.copy != nullptr) {
            type_.copy(type_, place, value);
            ++size_;
        } else {
            const Serializer& serializer = type_.description().serializer;
            type_.construct(type_, place);
            ++size_;
            serializer.load(place, serializer.save(value));
        }
    }
    return first;
}

void* Block::append_moved(void* value) {
    if (type_.trivial) {
        return append_copy(value);
    }

    void* place = end();
    type_.move(type_, place, value);
    ++size_;
    return place;
}

} // namespace troupe::detail
