// What std::filesystem cannot do.
#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

namespace troupe::platform {

/// Why this process may not write to the file or folder; no error if it may.
[[nodiscard]] std::error_code write_denial(const std::filesystem::path& path);

/// Leaves all of the old file or all of the new, whatever befalls the process or the disk. It keeps
/// the permissions and writes through a link. A device or pipe is written directly.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& file,
                                           std::string_view bytes);

/// Makes a new folder that only this user can enter, named `prefix` and a few letters more. Throws
/// std::system_error.
[[nodiscard]] std::filesystem::path make_private_folder(const std::filesystem::path& prefix);

} // namespace troupe::platform
