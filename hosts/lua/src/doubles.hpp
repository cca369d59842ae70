// For the dialects whose only number is a double.
#pragma once

#include <troupe/script/abi_value.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace troupe::lua {

/// Up to here a double holds every integer, and so every handle.
inline constexpr std::int64_t largest_exact = std::int64_t{1} << 53;

[[nodiscard]] inline bool fits_double(std::int64_t integer) {
    return integer >= -largest_exact && integer <= largest_exact;
}

/// Zero if it is out of range.
[[nodiscard]] inline std::int64_t truncated(double number) {
    return std::abs(number) <= largest_exact ? static_cast<std::int64_t>(number) : 0;
}

/// The nearest exact integer in the direction of zero.
[[nodiscard]] inline std::int64_t clamped(double number) {
    constexpr auto most = static_cast<double>(largest_exact);
    return truncated(std::clamp(number, -most, most));
}

/// A whole number is an integer, so that it stays one in data and in other languages. -0 is not.
[[nodiscard]] inline TroupeValue value_of_double(double number) {
    const std::int64_t whole = truncated(number);
    if (std::bit_cast<std::uint64_t>(static_cast<double>(whole)) ==
        std::bit_cast<std::uint64_t>(number)) {
        return {.kind = troupe_integer, .size = 0, .integer = whole};
    }
    return {.kind = troupe_number, .size = 0, .number = number};
}

} // namespace troupe::lua
