// Values of the ABI to and from the data that the rest of Troupe uses.
#pragma once

#include <troupe/script/detail/service_values.hpp>

#include <memory>
#include <memory_resource>

namespace troupe::detail {

/// Memory for the values of one call.
class Scratch {
public:
    Scratch() = default;
    explicit Scratch(std::span<std::byte> first_block)
        : memory_(first_block.data(), first_block.size()) {}

    std::span<TroupeValue> items(std::size_t count);
    TroupeValue text(std::string_view text);
    TroupeValue data(const Value& value);

    /// How much has been taken since the last `reset`.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    void reset() {
        if (std::exchange(bytes_, 0) != 0) {
            memory_.release();
        }
    }

private:
    void* allocate(std::size_t bytes);

    std::pmr::monotonic_buffer_resource memory_;
    std::size_t bytes_ = 0;
};

/// The members of a map come out sorted by key, since a language may give them in any order. A path
/// handle becomes its names joined by slashes. Throws for anything but plain data.
[[nodiscard]] Value to_data(const TroupeValue& value);

/// Such as `nil`, `12` or `a list of 2`, for messages.
[[nodiscard]] std::string describe_value(const TroupeValue& value);

[[nodiscard]] inline std::string_view text_of(const TroupeValue& value) {
    return {value.text, value.size};
}

/// Some languages have only one kind of number.
[[nodiscard]] inline std::optional<std::int64_t> whole_number_in(const TroupeValue& value) {
    if (value.kind == troupe_integer) {
        return value.integer;
    }
    if (value.kind == troupe_number && std::abs(value.number) < 0x1p63 &&
        value.number == std::floor(value.number)) {
        return static_cast<std::int64_t>(value.number);
    }
    return std::nullopt;
}

/// The values inside a list, path or map.
[[nodiscard]] inline std::span<const TroupeValue> values_in(const TroupeValue& value) {
    return {value.items, std::size_t{value.size} * (value.kind == troupe_map ? 2 : 1)};
}

} // namespace troupe::detail
