#pragma once

#include <bit>
#include <cstdint>

namespace troupe::detail {

inline constexpr std::uint64_t all_bits = ~std::uint64_t{0};

/// Calls `visit` with the number of each bit that is set, plus `first`, in ascending order.
template <typename Visit>
void each_bit(std::uint64_t bits, std::uint32_t first, Visit visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(first + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
}

} // namespace troupe::detail
