#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The command's two streams. Everything goes through here, so that they stay in order when they
// share a terminal or a file, and neither is written over the progress line.

namespace troupe::cli {

/// To standard output, buffered.
void write_output(std::string_view text);
void flush_output();

/// Whether standard output has stopped taking text, as when the reader of a pipe has gone.
bool output_has_failed();

/// Flushes, and throws if any output was lost other than to a reader that left.
void finish_output();

/// To standard error.
void write_note(std::string_view text);

/// Diagnostics, to standard error. A scene's load and then the renderer or the mixer all miss the
/// same asset, so a warning that names no place is dropped if it has been given with one.
void write_problems(std::string_view text);

/// `troupe: error: <message>` and a line end.
void write_error(std::string_view message) noexcept;

/// Shows one line in place of the last, if standard error is a terminal. Other text erases it.
void show_progress(std::string_view line);

/// "1 entity", "12,000 entities".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

} // namespace troupe::cli
