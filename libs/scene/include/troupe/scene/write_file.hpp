#pragma once

#include <filesystem>
#include <string_view>

namespace troupe {

/// Replaces a file so that a crash or a full disk leaves either all of the old or all of the new.
/// It keeps the file's permissions and writes through a link. A device or pipe is written directly.
/// Throws an error that names the file and the cause.
void write_file_atomically(const std::filesystem::path& file, std::string_view bytes);

} // namespace troupe
