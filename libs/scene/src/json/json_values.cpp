#include "json/expect.hpp"
#include "json/json_syntax.hpp"
#include "json/text_encoding.hpp"

#include <troupe/scene/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace troupe {
namespace {

void report_wrong_kind(JsonValue value, std::string_view expected, std::string_view what,
                       std::string hint, Diagnostics& diagnostics) {
    diagnostics.error(value.position(),
                      fmt::format("{} must be {}, not {}", what, expected, to_string(value.kind())),
                      std::move(hint));
}

std::string quoting_hint(JsonValue value, JsonKind expected) {
    const std::string_view text = value.string();
    const bool is_number = !text.empty() && detail::number_length(text) == text.size();

    if ((expected == JsonKind::number && is_number) ||
        (expected == JsonKind::boolean && (text == "true" || text == "false"))) {
        return "remove the quotes";
    }
    return expected == JsonKind::string && value.is_number() ? "put it in double quotes" : "";
}

} // namespace

std::string_view to_string(JsonKind kind) {
    constexpr std::array<std::string_view, 6> names = {
        "null", "a boolean", "a number", "a string", "an array", "an object",
    };
    return names[static_cast<std::size_t>(kind)];
}

std::optional<std::int64_t> JsonValue::integer() const {
    constexpr double exact_below = 0x1p53;
    constexpr double fits_below = 0x1p63;

    const double value = number();
    if (!is_number() || value != std::trunc(value)) {
        return std::nullopt;
    }

    if (std::abs(value) >= exact_below) {
        const std::string_view text = spelling();
        std::int64_t exact = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exact);
        if (text.find_first_not_of(".0", static_cast<std::size_t>(end - text.data())) ==
            std::string_view::npos) {
            return error == std::errc{} ? std::optional(exact) : std::nullopt;
        }
    }
    return std::abs(value) < fits_below ? std::optional(static_cast<std::int64_t>(value))
                                        : std::nullopt;
}

std::string_view JsonValue::spelling() const {
    const SourcePosition start = position();
    if (start.source == nullptr) {
        return {};
    }

    const std::string_view text = start.source->text();
    return text.substr(start.offset, detail::skip_value(text, start.offset) - start.offset);
}

bool detail::expect(JsonValue value, JsonKind kind, std::string_view what,
                    Diagnostics& diagnostics) {
    if (value && value.kind() != kind) {
        report_wrong_kind(value, to_string(kind), what, quoting_hint(value, kind), diagnostics);
    }
    return value && value.kind() == kind;
}

std::optional<std::int64_t> detail::expect_integer(JsonValue value, std::int64_t minimum,
                                                   std::int64_t maximum, std::string_view what,
                                                   Diagnostics& diagnostics) {
    if (!detail::expect(value, JsonKind::number, what, diagnostics)) {
        return std::nullopt;
    }

    const std::optional<std::int64_t> whole = value.integer();
    if (whole && *whole >= minimum && *whole <= maximum) {
        return whole;
    }

    std::string wanted = fmt::format("from {} to {}", minimum, maximum);
    if (minimum == maximum) {
        wanted = std::to_string(minimum);
    } else if (value.number() != std::trunc(value.number())) {
        wanted = "a whole number";
    }
    diagnostics.error(value.position(), fmt::format("{} must be {}", what, wanted));
    return std::nullopt;
}

std::optional<double> detail::expect_number(JsonValue value, std::string_view what,
                                            Diagnostics& diagnostics) {
    if (!detail::expect(value, JsonKind::number, what, diagnostics)) {
        return std::nullopt;
    }
    if (!detail::fits_float(value.number())) {
        diagnostics.error(value.position(), fmt::format("{} is not a finite 32-bit float", what),
                          "numbers go up to about 3.4e38");
        return std::nullopt;
    }
    return value.number();
}

bool detail::expect_numbers(JsonValue value, std::span<float> numbers, std::string_view what,
                            Diagnostics& diagnostics) {
    if (!value) {
        return false;
    }
    if (!value.is_array()) {
        report_wrong_kind(value, fmt::format("an array of {} numbers", numbers.size()), what, {},
                          diagnostics);
        return false;
    }
    if (value.size() != numbers.size()) {
        diagnostics.error(value.position(), fmt::format("{} must have {} numbers, not {}", what,
                                                        numbers.size(), value.size()));
        return false;
    }

    bool is_valid = true;
    auto next = numbers.begin();
    for (const JsonValue element : value.elements()) {
        const std::optional<double> number = detail::expect_number(element, what, diagnostics);
        *next++ = static_cast<float>(number.value_or(0));
        is_valid = is_valid && number;
    }
    return is_valid;
}

std::optional<std::size_t> detail::expect_choice(JsonValue value,
                                                 std::span<const std::string_view> choices,
                                                 std::string_view what, Diagnostics& diagnostics) {
    if (!detail::expect(value, JsonKind::string, what, diagnostics)) {
        return std::nullopt;
    }
    if (const auto found = std::ranges::find(choices, value.string()); found != choices.end()) {
        return static_cast<std::size_t>(found - choices.begin());
    }

    std::string listed;
    for (const std::string_view choice : choices) {
        listed += (listed.empty() ? "" : ", ") + json_quoted(choice);
    }
    diagnostics.error(
        value.position(),
        fmt::format("{} must be one of {}, not {}", what, listed, json_quoted(value.string())),
        did_you_mean(value.string(), choices));
    return std::nullopt;
}

void detail::warn_of_unknown_keys(JsonValue object, std::span<const std::string_view> known,
                                  std::string_view what, Diagnostics& diagnostics) {
    for (const JsonMember member : object.members()) {
        if (std::ranges::find(known, member.name) == known.end()) {
            diagnostics.warning(
                member.key.position(),
                fmt::format("unknown key {} in {}", json_quoted(member.name), what),
                diagnostics.is_full(Severity::warning) ? "" : did_you_mean(member.name, known));
        }
    }
}

std::string json_quoted(std::string_view text) {
    constexpr std::string_view escaped = "\"\\\n\r\t";
    constexpr std::string_view escapes = "\"\\nrt";

    std::string result = "\"";
    while (!text.empty()) {
        const detail::Character character = detail::first_character(text);
        if (const std::size_t found = escaped.find(text.front()); found != std::string_view::npos) {
            result += {'\\', escapes[found]};
        } else if (character.code < 0x20) {
            result += fmt::format("\\u{:04x}", std::uint32_t{character.code});
        } else {
            detail::append_utf8(result, character.code);
        }
        text.remove_prefix(character.bytes);
    }
    return result + '"';
}

} // namespace troupe
