#pragma once

#include "errors.hpp"
#include "storage/memory.hpp"

#include <troupe/ecs/detail/image.hpp>

namespace troupe::detail {

/// Builds in raw memory the value that a transfer brings. May throw.
inline void build_transferred(const Type& type, Transfer transfer, void* place, void* from) {
    if (transfer == Transfer::keep) {
        default_value(type, place);
    } else if (transfer == Transfer::move) {
        move_value(type, place, from);
    } else {
        copy_value(type, place, from);
    }
}

/// Values of one type, side by side, that were built ahead of being moved into the world.
class StagedValues {
public:
    StagedValues(const Type& type, std::size_t capacity)
        : type_(type),
          bytes_(capacity * type.size + 1),
          memory_(static_cast<std::byte*>(allocate(bytes_, type.alignment))) {}

    StagedValues(const StagedValues&) = delete;
    StagedValues& operator=(const StagedValues&) = delete;

    ~StagedValues() {
        while (size_ != 0) {
            destroy_value(type_, (*this)[--size_]);
        }
        deallocate(memory_, bytes_, type_.alignment);
    }

    void* operator[](std::size_t position) const { return memory_ + position * type_.size; }

    void append(Transfer transfer, void* from) {
        build_transferred(type_, transfer, (*this)[size_], from);
        ++size_;
    }

private:
    const Type& type_;
    std::size_t bytes_;
    std::byte* memory_;
    std::size_t size_ = 0;
};

} // namespace troupe::detail
