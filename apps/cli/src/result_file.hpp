#pragma once

#include <troupe/scene/diagnostics.hpp>

#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

// A file that a flag names for the result of a run. `-` means standard output.

namespace troupe::cli {

/// Reports, before a long run, the slips that would lose its result or the user's own work.
/// `what` is the result's name in messages, and `inputs` are the files that the run was given.
void check_result_file(const std::filesystem::path& file, std::string_view what,
                       std::span<const std::filesystem::path> inputs, Diagnostics& diagnostics);

/// Replaces the file whole or not at all. Throws if it cannot.
void write_result_file(const std::filesystem::path& file, std::string_view bytes);

/// A result that is kept current while the run goes on, so that it outlasts a crash or a kill.
/// A pipe, a device or standard output cannot be rewritten, and gets nothing from this.
class GrowingFile {
public:
    /// Replaces the file with its first version. Throws if it cannot.
    GrowingFile(const std::filesystem::path& file, std::string_view bytes);

    /// Writes over the end of the file. After a failure it does nothing, and leaves the report to
    /// the `write_result_file` that ends the run.
    void write_at(std::size_t offset, std::string_view bytes);

private:
    std::fstream stream_;
};

} // namespace troupe::cli
