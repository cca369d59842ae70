#include "encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace troupe::managed {

namespace {

/// As far as it is valid.
std::string as_utf8(std::string_view bytes, const char* encoding) {
    iconv_t converter = ::iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        throw std::system_error(errno, std::generic_category(), encoding);
    }

    std::string text(2 * bytes.size(), '\0');
    char* from = const_cast<char*>(bytes.data());
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    ::iconv(converter, &from, &unread, &to, &room);
    ::iconv_close(converter);

    text.resize(text.size() - room);
    return text;
}

} // namespace

std::string decoded_text(std::string bytes) {
    if (bytes.starts_with("\xFE\xFF") || bytes.starts_with("\xFF\xFE")) {
        return as_utf8(bytes, "UTF-16");
    }
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        return as_utf8(bytes, bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE");
    }
    return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : std::move(bytes);
}

std::uint32_t first_garbled_line(std::string_view text) {
    const std::string valid = as_utf8(text, "UTF-8");
    return valid.size() == text.size()
               ? 0
               : 1 + static_cast<std::uint32_t>(std::ranges::count(valid, '\n'));
}

} // namespace troupe::managed
