#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace troupe {

/// A text file as UTF-8 with no byte-order mark, whether it was saved as UTF-8 or UTF-16. Throws if
/// it cannot be read or is larger than `max_bytes`; the message leaves the file for the caller to
/// name.
std::string read_text(const std::filesystem::path& file, std::size_t max_bytes);

} // namespace troupe
