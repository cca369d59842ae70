#pragma once

// Reading a JSON value as what it should be, and reporting it where it is not.

#include <troupe/scene/json.hpp>

namespace troupe::detail {

/// Whether `value` is of that kind. If it is present and is not, reports that `what` must be.
bool expect(JsonValue value, JsonKind kind, std::string_view what, Diagnostics& diagnostics);

/// A whole number within the bounds. Nothing if absent; nothing, and an error, if it is wrong.
std::optional<std::int64_t> expect_integer(JsonValue value, std::int64_t minimum,
                                           std::int64_t maximum, std::string_view what,
                                           Diagnostics& diagnostics);

/// A number that is finite as a 32-bit float, on the same terms.
std::optional<double> expect_number(JsonValue value, std::string_view what,
                                    Diagnostics& diagnostics);

/// Fills `numbers` from an array of exactly that many, on the same terms.
bool expect_numbers(JsonValue value, std::span<float> numbers, std::string_view what,
                    Diagnostics& diagnostics);

/// The index of the string among `choices`, on the same terms.
std::optional<std::size_t> expect_choice(JsonValue value, std::span<const std::string_view> choices,
                                         std::string_view what, Diagnostics& diagnostics);

/// Warns of each key of `object` that is not `known`, suggesting the nearest that is.
void warn_of_unknown_keys(JsonValue object, std::span<const std::string_view> known,
                          std::string_view what, Diagnostics& diagnostics);

} // namespace troupe::detail
