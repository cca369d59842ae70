#include "json/text_encoding.hpp"

#include <array>

namespace troupe::detail {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr char32_t first_supplementary = 0x10000;

bool is_utf32(std::string_view bytes) {
    using namespace std::string_view_literals;
    return bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv);
}

std::optional<std::string> decode_utf16(std::string_view bytes, bool is_big_endian,
                                        std::string& text) {
    const auto unit_at = [&](std::size_t at) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return is_big_endian ? (first * 256U) + second : (second * 256U) + first;
    };

    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        if (at + 1 == bytes.size()) {
            return "this UTF-16 file ends in the middle of a character";
        }

        char32_t code = unit_at(at);
        if (is_high_surrogate(code) && at + 3 < bytes.size() && is_low_surrogate(unit_at(at + 2))) {
            at += 2;
            code = first_supplementary + ((code - 0xD800) << 10U) + (unit_at(at) - 0xDC00);
        } else if (is_high_surrogate(code) || is_low_surrogate(code)) {
            return "this UTF-16 file has half of a surrogate pair";
        }
        append_utf8(text, code);
    }
    return std::nullopt;
}

} // namespace

Character first_character(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return {lead, 1, true};
    }

    const std::uint8_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return {};
    }

    char32_t code = lead & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        if (!is_continuation(text[at])) {
            return {};
        }
        code = (code << 6U) | (static_cast<unsigned char>(text[at]) & 0x3FU);
    }

    constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, first_supplementary};
    if (code < least[length] || code > 0x10FFFF || is_high_surrogate(code) ||
        is_low_surrogate(code)) {
        return {};
    }
    return {code, length, true};
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }

    const unsigned trailing = code < 0x800 ? 1 : code < first_supplementary ? 2 : 3;
    text += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
    for (unsigned remaining = trailing; remaining > 0; --remaining) {
        text += static_cast<char>(0x80U | ((code >> (6 * (remaining - 1))) & 0x3FU));
    }
}

TextFormat detect_format(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) {
        return {TextEncoding::utf16_little_endian, true};
    }
    if (bytes.starts_with("\xFE\xFF")) {
        return {TextEncoding::utf16_big_endian, true};
    }
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        return {bytes[0] == '\0' ? TextEncoding::utf16_big_endian
                                 : TextEncoding::utf16_little_endian};
    }
    return {TextEncoding::utf8, bytes.starts_with(utf8_mark)};
}

std::optional<std::string> decode(std::string& bytes, TextFormat format) {
    if (is_utf32(bytes)) {
        bytes.clear();
        return "this file is UTF-32";
    }
    if (format.encoding == TextEncoding::utf8) {
        bytes.erase(0, format.byte_order_mark ? utf8_mark.size() : 0);
        return std::nullopt;
    }

    std::string text;
    text.reserve(bytes.size() / 2);
    auto fault = decode_utf16(std::string_view(bytes).substr(format.byte_order_mark ? 2 : 0),
                              format.encoding == TextEncoding::utf16_big_endian, text);
    bytes = std::move(text);
    return fault;
}

std::string encode(std::string_view text, TextFormat format) {
    if (format.encoding == TextEncoding::utf8) {
        return std::string(format.byte_order_mark ? utf8_mark : "").append(text);
    }

    std::string bytes;
    const auto append_unit = [&](char32_t unit) {
        const bool is_big_endian = format.encoding == TextEncoding::utf16_big_endian;
        bytes += static_cast<char>(is_big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(is_big_endian ? unit : unit >> 8U);
    };

    if (format.byte_order_mark) {
        append_unit(0xFEFF);
    }
    while (!text.empty()) {
        const Character character = first_character(text);
        if (character.code < first_supplementary) {
            append_unit(character.code);
        } else {
            append_unit(0xD800 + ((character.code - first_supplementary) >> 10U));
            append_unit(0xDC00 + (character.code & 0x3FFU));
        }
        text.remove_prefix(character.bytes);
    }
    return bytes;
}

} // namespace troupe::detail
