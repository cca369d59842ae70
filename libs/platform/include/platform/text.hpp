// What the C library knows of text.
#pragma once

#include <string>
#include <string_view>

namespace troupe::platform {

/// As far as it is valid in that encoding: "UTF-8", "UTF-16" with a byte-order mark, "UTF-16BE" or
/// "UTF-16LE". Throws std::system_error if the system lacks it.
[[nodiscard]] std::string as_utf8(std::string_view bytes, const char* encoding);

/// Orders names by the numbers in them, so that "jdk-9" is before "jdk-17".
[[nodiscard]] bool is_earlier_version(const std::string& left, const std::string& right);

} // namespace troupe::platform
