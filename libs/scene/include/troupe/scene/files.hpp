#pragma once

// Reading and writing whole files, as every part of Troupe does it.

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace troupe {

/// A text file as UTF-8 with no byte-order mark, whether it was saved as UTF-8 or UTF-16. Throws if
/// it cannot be read or is larger than `max_bytes`; the message leaves the file for the caller to
/// name.
std::string read_text(const std::filesystem::path& file, std::size_t max_bytes);

/// Replaces a file so that a crash or a full disk leaves either all of the old or all of the new.
/// It keeps the file's permissions and writes through a link. A device or pipe is written directly.
/// Throws an error that names the file and the cause.
void write_file_atomically(const std::filesystem::path& file, std::string_view bytes);

} // namespace troupe
