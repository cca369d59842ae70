#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::managed {

/// A file's text as Troupe would read it: UTF-16 becomes UTF-8, and a byte-order mark is dropped.
[[nodiscard]] std::string decoded_text(std::string bytes);

/// The first line that is not UTF-8, from 1; or 0. Both machines would quietly alter it.
[[nodiscard]] std::uint32_t first_garbled_line(std::string_view text);

} // namespace troupe::managed
