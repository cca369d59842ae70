// What each library costs a file that uses it. The programs are in bench/programs.

#include "harness/suite.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>

namespace troupe::bench::compiling {

/// Reads the compiler's own processor time, so a busy machine does not count against it.
class Compile final : public Trial {
public:
    Compile(std::size_t, const std::filesystem::path& arguments)
        : arguments_(std::string("@").append(arguments.string())) {}

    void run() override {
        std::string compiler = TROUPE_BENCH_COMPILER;
        char* const command[] = {compiler.data(), arguments_.data(), nullptr};

        pid_t child = 0;
        int status = 0;
        if (posix_spawn(&child, command[0], nullptr, nullptr, command, environ) != 0 ||
            wait4(child, &status, 0, &usage_) != child || status != 0) {
            throw std::runtime_error("this command failed: " + compiler + ' ' + arguments_);
        }
    }

    std::optional<double> reading() const override {
        return milliseconds(usage_.ru_utime) + milliseconds(usage_.ru_stime);
    }

    std::optional<double> checksum() override { return std::nullopt; }

private:
    static double milliseconds(timeval time) {
        return static_cast<double>(time.tv_sec) * 1000 + static_cast<double>(time.tv_usec) / 1000;
    }

    std::string arguments_;
    rusage usage_{};
};

const Registration registration([](Suite& suite) {
    suite.add({.name = "compile",
               .summary = "Compile a ten-line program with -O2",
               .target = faster_than(peers, 1),
               .unit = Unit::milliseconds_a_run,
               .sizes = {1},
               .sampling = Sampling::few});

    // The build leaves the compiler's arguments there, in a file named after each contestant.
    std::error_code moved_away;
    for (const auto& file :
         std::filesystem::directory_iterator(TROUPE_BENCH_PROGRAMS, moved_away)) {
        suite.enter<Compile>("compile", file.path().filename().string(), file.path());
    }
});

} // namespace troupe::bench::compiling
