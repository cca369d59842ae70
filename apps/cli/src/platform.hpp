#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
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

/// Takes standard input and output for a protocol. To the rest of the process, a script's runtime
/// included, the first is then empty and the second is standard error.
class PrivateStreams {
public:
    PrivateStreams();
    PrivateStreams(const PrivateStreams&) = delete;
    PrivateStreams& operator=(const PrivateStreams&) = delete;
    ~PrivateStreams();

    /// Without its end, and cut to `max_bytes`. Nothing once the input has ended.
    std::optional<std::string> read_line(std::size_t max_bytes) const;

    /// False if the reader has gone.
    bool write(std::string_view text) const;

private:
    std::FILE* input_;
    std::FILE* output_;
};

} // namespace troupe::cli
