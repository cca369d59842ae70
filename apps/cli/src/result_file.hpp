#pragma once

#include <troupe/scene/diagnostics.hpp>

#include <filesystem>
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

} // namespace troupe::cli
