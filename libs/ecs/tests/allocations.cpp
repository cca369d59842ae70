#include "allocations.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace allocations {

namespace {

constexpr std::uint64_t never = ~std::uint64_t{0};

std::atomic<std::uint64_t> calls = 0;
std::atomic<std::uint64_t> failing_call = never;
std::atomic<std::size_t> bytes_in_use = 0;

void* take(std::size_t bytes, std::size_t alignment = alignof(std::max_align_t)) {
    void* memory = nullptr;
    if (calls.fetch_add(1, std::memory_order_relaxed) == failing_call ||
        ::posix_memalign(&memory, std::max(alignment, sizeof(void*)), bytes + (bytes == 0)) != 0) {
        throw std::bad_alloc();
    }

    bytes_in_use.fetch_add(::malloc_usable_size(memory), std::memory_order_relaxed);
    return memory;
}

void give_back(void* memory) noexcept {
    bytes_in_use.fetch_sub(::malloc_usable_size(memory), std::memory_order_relaxed);
    std::free(memory);
}

} // namespace

std::uint64_t count() {
    return calls;
}

std::size_t live_bytes() {
    return bytes_in_use;
}

Failure::Failure(std::uint64_t successes) {
    failing_call = calls + successes;
}

Failure::~Failure() {
    failing_call = never;
}

bool Failure::happened() const {
    return calls > failing_call;
}

} // namespace allocations

// A sanitizer supplies every form that is not replaced here, so none may be left to its default.

void* operator new(std::size_t bytes) {
    return allocations::take(bytes);
}

void* operator new[](std::size_t bytes) {
    return allocations::take(bytes);
}

void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return allocations::take(bytes, static_cast<std::size_t>(alignment));
}

void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    try {
        return allocations::take(bytes);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void operator delete(void* memory) noexcept {
    allocations::give_back(memory);
}

void operator delete[](void* memory) noexcept {
    allocations::give_back(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    allocations::give_back(memory);
}

void operator delete[](void* memory, std::size_t) noexcept {
    allocations::give_back(memory);
}

void operator delete(void* memory, std::align_val_t) noexcept {
    allocations::give_back(memory);
}

void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    allocations::give_back(memory);
}
