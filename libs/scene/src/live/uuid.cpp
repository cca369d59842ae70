// UUIDs that need no table.
//
// The low half holds the number, scrambled by a permutation of 60 bits that depends on the seed.
// The high half is a hash of the low half and the seed. Decoding undoes the permutation, encodes
// the result again and compares, so a UUID from anywhere else passes once in 2^60 tries. The
// version is 8, which RFC 9562 leaves to applications.

#include "live/uuid.hpp"

namespace troupe::detail {
namespace {

constexpr std::uint64_t sixty_bits = (std::uint64_t{1} << 60) - 1;
constexpr std::uint64_t first_multiplier = 0xbf58476d1ce4e5b9;
constexpr std::uint64_t second_multiplier = 0x94d049bb133111eb;

constexpr std::uint64_t version_mask = 0xf000;
constexpr std::uint64_t version_8 = 0x8000;
constexpr std::uint64_t rfc_variant = std::uint64_t{1} << 63;

/// Newton's iteration doubles the correct bits each round, and an odd number starts with three.
constexpr std::uint64_t modular_inverse(std::uint64_t odd) {
    std::uint64_t inverse = odd;
    for (int round = 0; round < 5; ++round) {
        inverse *= 2 - odd * inverse;
    }
    return inverse;
}

/// Folding the top half into the bottom undoes itself, so this is reversed by giving it the
/// inverses of the multipliers in the opposite order.
constexpr std::uint64_t permute(std::uint64_t bits, std::uint64_t first, std::uint64_t second) {
    bits &= sixty_bits;
    bits = ((bits ^ (bits >> 30)) * first) & sixty_bits;
    bits = ((bits ^ (bits >> 30)) * second) & sixty_bits;
    return bits ^ (bits >> 30);
}

/// The output function of SplitMix64.
constexpr std::uint64_t avalanche(std::uint64_t bits) {
    bits += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * first_multiplier;
    bits = (bits ^ (bits >> 27)) * second_multiplier;
    return bits ^ (bits >> 31);
}

constexpr bool is_dash_position(std::size_t position) {
    return position == 8 || position == 13 || position == 18 || position == 23;
}

constexpr int hexadecimal_value(char digit) {
    if (digit >= '0' && digit <= '9') {
        return digit - '0';
    }
    const int lower = digit | 0x20;
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

} // namespace

std::optional<Uuid> parse_uuid(std::string_view text) {
    if (text.size() != Uuid::text_length) {
        return std::nullopt;
    }

    Uuid uuid;
    for (std::size_t position = 0; position < text.size(); ++position) {
        if (is_dash_position(position)) {
            if (text[position] != '-') {
                return std::nullopt;
            }
            continue;
        }

        const int digit = hexadecimal_value(text[position]);
        if (digit < 0) {
            return std::nullopt;
        }
        uuid.high = (uuid.high << 4) | (uuid.low >> 60);
        uuid.low = (uuid.low << 4) | static_cast<std::uint64_t>(digit);
    }
    return uuid;
}

std::array<char, Uuid::text_length> format_uuid(Uuid uuid) {
    std::array<char, Uuid::text_length> text{};
    for (std::size_t position = 0; position < text.size(); ++position) {
        if (is_dash_position(position)) {
            text[position] = '-';
            continue;
        }

        text[position] = "0123456789abcdef"[uuid.high >> 60];
        uuid.high = (uuid.high << 4) | (uuid.low >> 60);
        uuid.low <<= 4;
    }
    return text;
}

Uuid encode_uuid(std::uint64_t seed, std::uint64_t number) {
    const std::uint64_t key = avalanche(seed);
    const std::uint64_t scrambled = permute(number ^ key, first_multiplier, second_multiplier);

    return {.high = (avalanche(scrambled + key) & ~version_mask) | version_8,
            .low = scrambled | rfc_variant};
}

std::optional<std::uint64_t> decode_uuid(std::uint64_t seed, Uuid uuid) {
    constexpr std::uint64_t first = modular_inverse(second_multiplier);
    constexpr std::uint64_t second = modular_inverse(first_multiplier);
    const std::uint64_t number = (permute(uuid.low, first, second) ^ avalanche(seed)) & sixty_bits;

    if (encode_uuid(seed, number) != uuid) {
        return std::nullopt;
    }
    return number;
}

} // namespace troupe::detail
