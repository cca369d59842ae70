#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace troupe::detail {

/// A UUID as two numbers, which compare as its text does.
struct Uuid {
    static constexpr std::size_t text_length = 36;

    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend auto operator<=>(const Uuid&, const Uuid&) = default;
};

std::optional<Uuid> parse_uuid(std::string_view text);

/// In lower case.
std::array<char, Uuid::text_length> format_uuid(Uuid uuid);

/// The UUID that stands for a number below 2^60 under this seed.
Uuid encode_uuid(std::uint64_t seed, std::uint64_t number);

/// The number that `encode_uuid` was given, if the UUID came from it with this seed.
std::optional<std::uint64_t> decode_uuid(std::uint64_t seed, Uuid uuid);

} // namespace troupe::detail
