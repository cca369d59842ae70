#include "encoding.hpp"

#include <platform/text.hpp>

#include <algorithm>

namespace troupe::managed {

std::string decoded_text(std::string bytes) {
    if (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE")) {
        return platform::as_utf8(bytes, "UTF-16");
    }
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        return platform::as_utf8(bytes, bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE");
    }
    return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : std::move(bytes);
}

std::uint32_t first_garbled_line(std::string_view text) {
    const std::string valid = platform::as_utf8(text, "UTF-8");
    return valid.size() == text.size()
               ? 0
               : 1 + static_cast<std::uint32_t>(std::ranges::count(valid, '\n'));
}

} // namespace troupe::managed
