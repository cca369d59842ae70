#pragma once

#include <cstddef>

namespace troupe::javascript {

/// The memory of one QuickJS runtime, which goes when this does. JS_FreeRuntime is no use for that:
/// it aborts the process if QuickJS has leaked an object, and scripts can make it do so.
class Heap {
public:
    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    /// As `realloc`, where a size of 0 frees.
    void* resize(void* memory, std::size_t size);

    [[nodiscard]] static std::size_t size_of(const void* memory);

    /// With the overhead of each block.
    [[nodiscard]] std::size_t used() const { return used_; }

private:
    struct Block {
        Block* previous;
        Block* next;
    };

    void enlist(Block* block);
    void unlist(Block* block);

    Block ring_{&ring_, &ring_};
    std::size_t used_ = 0;
};

} // namespace troupe::javascript
