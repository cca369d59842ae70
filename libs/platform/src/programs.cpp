#include <fcntl.h>
#include <platform/programs.hpp>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace troupe::platform {

namespace {

constexpr std::size_t max_output_bytes = std::size_t{1} << 20U;

bool is_program(const std::filesystem::path& file) {
    std::error_code unreadable;
    return is_regular_file(file, unreadable) && ::access(file.c_str(), X_OK) == 0;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
    std::vector<std::string> environment = settings;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        if (std::ranges::none_of(settings,
                                 [&](const auto& set) { return set.starts_with(name); })) {
            environment.emplace_back(inherited);
        }
    }
    return environment;
}

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    return pointers;
}

std::string read_to_end(int descriptor) {
    std::string output;
    std::array<char, 4096> buffer{};
    for (;;) {
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return output;
        }
        if (count > 0 && output.size() < max_output_bytes) {
            output.append(buffer.data(), static_cast<std::size_t>(count));
        }
    }
}

} // namespace

std::filesystem::path find_program(std::string_view name) {
    if (name.find('/') != std::string_view::npos) {
        return is_program(name) ? std::filesystem::absolute(name) : "";
    }

    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        // A relative entry would find whatever a project had put there.
        if (const auto file = std::filesystem::path(folder) / name;
            file.is_absolute() && is_program(file)) {
            return file;
        }
    }
    return {};
}

ProgramResult run_program(const std::vector<std::string>& command,
                          const std::filesystem::path& folder,
                          const std::vector<std::string>& settings) {
    const std::vector<std::string> environment = environment_with(settings);
    const std::vector<char*> arguments = null_terminated(command);
    const std::vector<char*> variables = null_terminated(environment);

    std::array<int, 2> pipe{};
    if (::pipe2(pipe.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot run " + command.front());
    }

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, pipe[1], STDERR_FILENO);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

    pid_t child = 0;
    const int problem = ::posix_spawn(&child, arguments.front(), &actions, nullptr,
                                      arguments.data(), variables.data());
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(pipe[1]);

    ProgramResult result{.output = read_to_end(pipe[0])};
    ::close(pipe[0]);
    if (problem != 0) {
        throw std::system_error(problem, std::generic_category(), "cannot run " + command.front());
    }

    int status = -1;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    result.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return result;
}

} // namespace troupe::platform
