#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

// One function for each subcommand. Each returns the process's exit status, or throws for a failure
// that has no place in a file.

namespace troupe::cli {

enum class ExitStatus : std::uint8_t { success = 0, failure = 1, wrong_usage = 2 };

struct FrameSize {
    static constexpr int most = 8192;

    int width = 1280;
    int height = 720;
};

struct RunArguments {
    std::filesystem::path path;
    bool headless = false;
    bool no_scripts = false;
    bool watch = false;
    bool hash = false;
    std::optional<std::uint64_t> frames;
    std::optional<std::uint64_t> threads;
    std::optional<std::uint64_t> seed;
    std::optional<FrameSize> size;
    std::filesystem::path input;
    std::filesystem::path record;
    std::filesystem::path screenshot;
    std::filesystem::path dump;
    std::filesystem::path save;
    std::filesystem::path load;
    std::filesystem::path save_folder;
    std::vector<std::filesystem::path> scripts;
};

struct CheckArguments {
    std::vector<std::filesystem::path> paths;
    bool strict = false;
    bool json = false;
    bool no_scripts = false;
};

ExitStatus run_command(const RunArguments& arguments);
ExitStatus check_command(const CheckArguments& arguments);
ExitStatus new_command(const std::filesystem::path& folder);
ExitStatus sdk_command(const std::filesystem::path& path);
ExitStatus edit_command(const std::filesystem::path& path, std::uint16_t port);
ExitStatus mcp_command(const std::filesystem::path& path);

} // namespace troupe::cli
