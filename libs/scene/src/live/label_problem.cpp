#include <troupe/scene/tags.hpp>

#include <optional>

namespace troupe {
namespace {

/// Takes one character off the front of the text, unless what is there is not well-formed UTF-8.
std::optional<char32_t> take_label_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        text.remove_prefix(1);
        return lead;
    }

    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < length) {
        return std::nullopt;
    }

    char32_t character = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xc0) != 0x80) {
            return std::nullopt;
        }
        character = (character << 6) | static_cast<char32_t>(byte & 0x3f);
    }

    const char32_t least = length == 4 ? 0x10000 : length == 3 ? 0x800 : 0x80;
    const bool surrogate = character >= 0xd800 && character <= 0xdfff;
    if (character < least || character > 0x10ffff || surrogate) {
        return std::nullopt;
    }

    text.remove_prefix(length);
    return character;
}

/// Unicode's general category Cc.
bool is_control_character(char32_t character) {
    return character < 0x20 || (character >= 0x7f && character <= 0x9f);
}

/// Unicode's White_Space property, less the control characters.
bool is_blank_character(char32_t character) {
    return character == 0x20 || character == 0xa0 || character == 0x1680 ||
           (character >= 0x2000 && character <= 0x200a) || character == 0x2028 ||
           character == 0x2029 || character == 0x202f || character == 0x205f || character == 0x3000;
}

} // namespace

std::string_view label_problem(std::string_view name) {
    static_assert(max_label_bytes == 128, "The message below gives the limit.");
    if (name.size() > max_label_bytes) {
        return "is longer than 128 bytes";
    }

    bool blank = true;
    while (!name.empty()) {
        const std::optional<char32_t> character = take_label_character(name);
        if (!character) {
            return "is not valid UTF-8";
        }
        if (is_control_character(*character)) {
            return "contains a control character";
        }
        blank = blank && is_blank_character(*character);
    }
    return blank ? "is blank" : "";
}

} // namespace troupe
