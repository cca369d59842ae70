// The standard streams, and what stands in for them.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::platform {

/// Whether a line written there can be erased again.
[[nodiscard]] bool standard_error_is_terminal();

/// Whether the path leads to the file, pipe or terminal that standard output goes to.
[[nodiscard]] bool is_standard_output(const std::filesystem::path& path);

/// A stream with no buffer, which hands all that is written to the function.
[[nodiscard]] std::FILE* open_stream_to(void (*write)(std::string_view text));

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

} // namespace troupe::platform
