#pragma once

#include <troupe/ecs/detail/change_log.hpp>
#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <span>

namespace troupe::detail {

/// Whether `Block::append_copy` can take its values: directly, or through its serializer.
bool can_duplicate(const Type& type);

/// Values of one type, side by side, which keep their addresses until `reset`.
class Block {
public:
    explicit Block(const Type& type) : type_(type) {}
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block();

    /// Destroys the values and makes room for `count`, in the same memory if it is enough.
    void reset(std::size_t count);

    // Each returns the first new value. There must be room.
    void* append_copy(const void* values, std::size_t count = 1);
    void* append_moved(void* value);

    const Type& type() const { return type_; }
    std::size_t size() const { return size_; }
    void* data() const { return memory_; }

    template <typename T>
    std::span<T> as() const {
        return {reinterpret_cast<T*>(memory_), size_};
    }

    /// When the world last held just these values.
    Tick date = 0;

private:
    void* end() const { return memory_ + size_ * type_.size; }
    std::size_t alignment() const;

    const Type& type_;
    std::byte* memory_ = nullptr;
    std::size_t bytes_ = 0;
    std::size_t size_ = 0;
};

} // namespace troupe::detail
