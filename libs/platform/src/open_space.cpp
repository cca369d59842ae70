// The loader cannot be told where to put a library: it gets the first hole that is large enough. So
// this reserves a wide stretch of addresses and every hole that comes before it, loads the library,
// which has to go beyond them, and gives them all back. Later mappings fill the stretch from its
// far end. Reserving uses no memory.

#include <platform/libraries.hpp>
#include <sys/mman.h>

#include <functional>
#include <memory>
#include <vector>

namespace troupe::platform {

namespace {

struct Unmap {
    std::size_t size;
    void operator()(void* start) const { ::munmap(start, size); }
};

using Reservation = std::unique_ptr<void, Unmap>;

/// Null if the system refuses, as it does under a limit on the address space.
Reservation reserve(std::size_t size) {
    void* start =
        ::mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return {start == MAP_FAILED ? nullptr : start, Unmap{size}};
}

} // namespace

Library Library::load_in_open_space(const std::filesystem::path& file) {
    // Two of these are more than the JVM and .NET reserve between them.
    constexpr std::size_t half_stretch = std::size_t{256} << 30U;
    constexpr std::size_t smallest_hole = std::size_t{64} << 10U;

    // Their order tells whether the system hands addresses out upwards or downwards.
    const Reservation first = reserve(half_stretch);
    const Reservation second = reserve(half_stretch);
    const auto comes_before = [&](const Reservation& hole) {
        return std::less()(hole, second) == std::less()(first, second);
    };

    std::vector<Reservation> holes;
    for (std::size_t size = half_stretch; first && second && size >= smallest_hole;) {
        if (Reservation hole = reserve(size); hole && comes_before(hole)) {
            holes.push_back(std::move(hole));
        } else {
            size /= 2;
        }
    }
    return load(file);
}

} // namespace troupe::platform
