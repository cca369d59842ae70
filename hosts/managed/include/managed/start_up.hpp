// What it takes to find a virtual machine, and to start it in a process that is not its own.
#pragma once

#include <platform/signals.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace troupe::managed {

using Paths = std::vector<std::filesystem::path>;

/// Where the plug-in's own managed code is: the folder of that name beside it.
[[nodiscard]] std::filesystem::path support_folder(const char* name);

/// The variable's value, or an empty path.
[[nodiscard]] std::filesystem::path path_from_environment(const char* variable);

/// The folder of the program of that name on the PATH, past any links; or an empty path.
[[nodiscard]] std::filesystem::path folder_of_program(const char* name);

/// What is in the folder, with the highest version in its name first.
[[nodiscard]] Paths newest_first(const std::filesystem::path& folder);

/// While one of these lives, a machine may start. Afterwards the locale, and the signals that ask a
/// process to end, are as they were; and the machines share the signals that a fault raises, from
/// which each makes its exceptions.
class StartUpScope {
public:
    StartUpScope();
    StartUpScope(const StartUpScope&) = delete;
    StartUpScope& operator=(const StartUpScope&) = delete;
    ~StartUpScope();

private:
    std::string locale_;
    platform::SignalScope ending_{platform::Signals::ending};
    platform::SignalScope faults_{platform::Signals::faults};
};

} // namespace troupe::managed
