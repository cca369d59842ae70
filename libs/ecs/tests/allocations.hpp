#pragma once

// The test program replaces the global allocator, to count its calls and to make one fail.

#include <cstddef>
#include <cstdint>

namespace allocations {

/// How many times any `operator new` has been called.
std::uint64_t count();

/// How many bytes are allocated now.
std::size_t live_bytes();

/// While it lives, the allocation after `successes` others throws, once.
class Failure {
public:
    explicit Failure(std::uint64_t successes);
    Failure(const Failure&) = delete;
    Failure& operator=(const Failure&) = delete;
    ~Failure();

    bool happened() const;
};

} // namespace allocations
