#pragma once

#include <filesystem>
#include <system_error>

// All that the command asks of the operating system beyond standard C++.

namespace troupe::cli {

/// Whether a line written there can be erased again.
bool standard_error_is_terminal();

/// Whether the path leads to the file, pipe or terminal that standard output goes to.
bool is_standard_output(const std::filesystem::path& path);

/// Why this process may not write to the file or folder; no error if it may.
std::error_code write_denial(const std::filesystem::path& path);

/// From now on, a request to end the process only sets `interrupted`, and a closed pipe only fails
/// the write. Another request a second or more after the first ends the process at once.
void catch_interruptions();

bool interrupted();

} // namespace troupe::cli
