#include "heap.hpp"

#include <platform/process.hpp>

#include <cstdlib>
#include <utility>

namespace troupe::javascript {

Heap::~Heap() {
    for (Block* block = ring_.next; block != &ring_;) {
        std::free(std::exchange(block, block->next));
    }
}

void* Heap::resize(void* memory, std::size_t size) {
    Block* old = memory != nullptr ? static_cast<Block*>(memory) - 1 : nullptr;
    if (old != nullptr) {
        unlist(old);
    }
    if (size == 0) {
        std::free(old);
        return nullptr;
    }

    auto* block = static_cast<Block*>(std::realloc(old, sizeof(Block) + size));
    if (block != nullptr) {
        enlist(block);
        return block + 1;
    }

    if (old != nullptr) {
        enlist(old);
    }
    return nullptr;
}

std::size_t Heap::size_of(const void* memory) {
    if (memory == nullptr) {
        return 0;
    }
    return platform::allocated_size(static_cast<Block*>(const_cast<void*>(memory)) - 1) -
           sizeof(Block);
}

void Heap::enlist(Block* block) {
    *block = {&ring_, ring_.next};
    ring_.next->previous = block;
    ring_.next = block;
    used_ += platform::allocated_size(block);
}

void Heap::unlist(Block* block) {
    block->previous->next = block->next;
    block->next->previous = block->previous;
    used_ -= platform::allocated_size(block);
}

} // namespace troupe::javascript
