// Finding and running other programs.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::platform {

/// The program of that name on the PATH, or at that path if it has a slash. Empty if there is none.
[[nodiscard]] std::filesystem::path find_program(std::string_view name);

struct ProgramResult {
    bool succeeded = false;
    std::string output; ///< Both streams, cut off after 1 MiB.
};

/// Runs a program to its end, with no shell and no input. `command` starts with its path, and
/// `settings` such as "LC_ALL=C" override the environment. Throws std::system_error if it cannot
/// start.
[[nodiscard]] ProgramResult run_program(const std::vector<std::string>& command,
                                        const std::filesystem::path& folder,
                                        const std::vector<std::string>& settings = {});

} // namespace troupe::platform
