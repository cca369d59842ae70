#include <iconv.h>
#include <platform/text.hpp>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <system_error>

namespace troupe::platform {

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

bool is_earlier_version(const std::string& left, const std::string& right) {
    return ::strverscmp(left.c_str(), right.c_str()) < 0;
}

} // namespace troupe::platform
