#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::detail {

struct SyntaxFault {
    std::size_t offset = 0;
    std::string message;
    std::string hint;
};

/// Overwrites comments and trailing commas with spaces, which leaves strict JSON with every value
/// at its old offset; or finds the first thing that is not JSON.
std::optional<SyntaxFault> make_strict(std::string& text);

/// The length of the JSON number at the start of `text`; 0 if there is none.
std::size_t number_length(std::string_view text);

/// Whether it rounds to a finite float, as the largest float's shortest spelling does.
inline bool fits_float(double number) {
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    return number > -rounds_to_infinity && number < rounds_to_infinity;
}

/// In text that parses, the offset of the first byte from `at` that is no space or comment.
std::size_t skip_trivia(std::string_view text, std::size_t at);

/// The same, but it also stops at a line end that is outside any comment.
std::size_t skip_trivia_in_line(std::string_view text, std::size_t at);

/// In text that parses, the offset just past the value that starts at `at`.
std::size_t skip_value(std::string_view text, std::size_t at);

} // namespace troupe::detail
