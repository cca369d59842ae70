#pragma once

#include <troupe/scene/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::detail {

inline constexpr char32_t replacement_character = 0xFFFD;

struct Character {
    char32_t code = replacement_character;
    std::uint8_t bytes = 1;
    bool is_valid = false;
};

inline bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

inline bool is_high_surrogate(char32_t unit) {
    return unit >= 0xD800 && unit < 0xDC00;
}

inline bool is_low_surrogate(char32_t unit) {
    return unit >= 0xDC00 && unit < 0xE000;
}

/// Decodes the start of non-empty UTF-8. A malformed byte is one invalid U+FFFD.
Character first_character(std::string_view text);

void append_utf8(std::string& text, char32_t code);

/// Tells the encoding from the byte-order mark or, with none, from the zero bytes that UTF-16 gives
/// the ASCII with which any JSON starts.
TextFormat detect_format(std::string_view bytes);

/// Turns `bytes` into UTF-8 with no mark, in place. If it fails, it says why, and `bytes` is the
/// text up to the fault. UTF-8 itself is validated later, by the parser.
std::optional<std::string> decode(std::string& bytes, TextFormat format);

/// The inverse of `decode`.
std::string encode(std::string_view text, TextFormat format);

} // namespace troupe::detail
