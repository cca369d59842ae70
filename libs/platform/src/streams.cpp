#include <fcntl.h>
#include <platform/streams.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace troupe::platform {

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

std::FILE* open_stream_to(void (*write)(std::string_view text)) {
    const auto pass_on = [](void* function, const char* text, std::size_t size) {
        reinterpret_cast<decltype(write)>(function)({text, size});
        return static_cast<ssize_t>(size);
    };

    std::FILE* stream = ::fopencookie(reinterpret_cast<void*>(write), "w", {.write = pass_on});
    std::setvbuf(stream, nullptr, _IONBF, 0);
    return stream;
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

} // namespace troupe::platform
