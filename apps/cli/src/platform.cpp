#include "platform.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace troupe::cli {
namespace {

constexpr std::int64_t not_interrupted = -1;

/// In milliseconds.
std::atomic<std::int64_t> first_interruption = not_interrupted;
static_assert(decltype(first_interruption)::is_always_lock_free, "A signal handler writes it.");

void on_interruption(int signal) {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;

    // Not simply the second signal: `timeout` and some shells send one twice in the same instant.
    std::int64_t first = not_interrupted;
    if (!first_interruption.compare_exchange_strong(first, now) && now - first >= 1000) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

} // namespace

bool standard_error_is_terminal() {
    const char* const kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool is_standard_output(const std::filesystem::path& path) {
    struct stat named{};
    struct stat output{};
    return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
           named.st_dev == output.st_dev && named.st_ino == output.st_ino;
}

std::error_code write_denial(const std::filesystem::path& path) {
    return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

void catch_interruptions() {
    struct sigaction action{};
    action.sa_handler = on_interruption;
    action.sa_flags = SA_RESTART;
    sigemptyset(&action.sa_mask);

    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);

    // Under `nohup` it is ignored, and must stay so.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &action, nullptr);
    }
    std::signal(SIGPIPE, SIG_IGN);
}

bool interrupted() {
    return first_interruption != not_interrupted;
}

PrivateStreams::PrivateStreams()
    : input_(fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "rb")),
      output_(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3), "wb")) {
    if (input_ == nullptr || output_ == nullptr || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ||
        std::freopen("/dev/null", "rb", stdin) == nullptr) {
        throw std::system_error(errno, std::generic_category(),
                                "cannot use standard input and output");
    }
    std::signal(SIGPIPE, SIG_IGN);
}

PrivateStreams::~PrivateStreams() {
    std::fclose(input_);
    std::fclose(output_);
}

std::optional<std::string> PrivateStreams::read_line(std::size_t max_bytes) const {
    std::string line;
    for (int byte = 0; (byte = std::getc(input_)) != '\n';) {
        if (byte == EOF) {
            return line.empty() ? std::nullopt : std::optional(line);
        }
        line.append(line.size() < max_bytes ? 1 : 0, static_cast<char>(byte));
    }
    return line;
}

bool PrivateStreams::write(std::string_view text) const {
    return std::fwrite(text.data(), 1, text.size(), output_) == text.size() &&
           std::fflush(output_) == 0;
}

} // namespace troupe::cli
