// Making and reading the ABI's values.
#pragma once

#include <troupe/script/abi_value.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::host {

constexpr TroupeValue boolean_value(bool flag) {
    return {.kind = troupe_boolean, .size = 0, .integer = flag ? 1 : 0};
}

constexpr TroupeValue integer_value(std::int64_t integer) {
    return {.kind = troupe_integer, .size = 0, .integer = integer};
}

constexpr TroupeValue number_value(double number) {
    return {.kind = troupe_number, .size = 0, .number = number};
}

/// Borrows the text.
constexpr TroupeValue text_value(std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    return {.kind = troupe_string, .size = size, .text = text.data()};
}

/// Borrows the items, which for a map are keys and values in turn.
constexpr TroupeValue items_value(TroupeKind kind, std::span<const TroupeValue> items) {
    const auto size = static_cast<std::uint32_t>(items.size() / (kind == troupe_map ? 2 : 1));
    return {.kind = kind, .size = size, .items = items.data()};
}

constexpr std::string_view text_of(const TroupeValue& value) {
    return {value.text, value.size};
}

/// The values inside a list, path or map.
constexpr std::span<const TroupeValue> items_of(const TroupeValue& value) {
    return {value.items, std::size_t{value.size} * (value.kind == troupe_map ? 2 : 1)};
}

/// Nil unless `map` is a map with that key.
[[nodiscard]] TroupeValue member_of(const TroupeValue& map, std::string_view key);

/// Memory for the arguments of one call, within TroupeLimits. Each function throws
/// std::length_error, with words for the script, past a limit. A small call allocates nothing.
class Arena {
public:
    // Not defaulted, so that the first block is never cleared.
    Arena() {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    /// Room for the items of a list or map that lies inside `depth` others. Not cleared.
    [[nodiscard]] std::span<TroupeValue> items(std::size_t count, std::size_t depth = 0);

    /// Room for text, for a runtime that writes it out.
    [[nodiscard]] std::span<char> bytes(std::size_t count);

    [[nodiscard]] TroupeValue copy_text(std::string_view text);

    /// A deep copy, which outlasts the next call to Troupe. References are not retained.
    [[nodiscard]] TroupeValue copy(const TroupeValue& value, std::size_t depth = 0);

private:
    void* take(std::size_t size);

    alignas(TroupeValue) std::array<std::byte, 512> first_block_;
    std::span<std::byte> room_ = first_block_;
    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    std::size_t items_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace troupe::host
