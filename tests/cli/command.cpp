#include "command.hpp"

#include <troupe/scene/component_data.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

namespace command {
namespace {

struct Channel {
    int reader = -1;
    int writer = -1;
};

Channel open_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::runtime_error("cannot make a pipe");
    }
    return {ends[0], ends[1]};
}

Channel open_terminal() {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0) {
        throw std::runtime_error("cannot make a terminal");
    }
    return {master, open(ptsname(master), O_WRONLY | O_NOCTTY | O_CLOEXEC)};
}

void close_if_open(int& descriptor) {
    if (descriptor >= 0) {
        close(std::exchange(descriptor, -1));
    }
}

} // namespace

Process::Process(const std::filesystem::path& folder, std::vector<std::string> arguments,
                 Streams streams) {
    arguments.insert(arguments.begin(), TROUPE_COMMAND);
    std::vector<char*> words;
    words.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        words.push_back(argument.data());
    }
    words.push_back(nullptr);

    Channel in = open_pipe();
    Channel out = streams == Streams::full_device_for_output
                      ? Channel{.writer = open("/dev/full", O_WRONLY | O_CLOEXEC)}
                      : open_pipe();
    Channel err = streams == Streams::terminal_for_errors ? open_terminal() : open_pipe();

    pid_ = fork();
    if (pid_ < 0) {
        throw std::runtime_error("cannot start a process");
    }
    if (pid_ == 0) {
        dup2(in.reader, STDIN_FILENO);
        dup2(out.writer, STDOUT_FILENO);
        dup2(err.writer, STDERR_FILENO);
        setenv("TERM", "vt100", 1);
        if (chdir(folder.c_str()) == 0) {
            execv(words.front(), words.data());
        }
        _exit(127);
    }

    close_if_open(in.reader);
    close_if_open(out.writer);
    close_if_open(err.writer);
    in_ = in.writer;
    out_ = out.reader;
    err_ = err.reader;
}

Process::~Process() {
    if (pid_ > 0) {
        send(SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
    close_if_open(in_);
    close_if_open(out_);
    close_if_open(err_);
}

bool Process::wait_for(std::string_view text) {
    while (outcome_.out.find(text) == std::string::npos &&
           outcome_.err.find(text) == std::string::npos) {
        if (!read_more()) {
            return false;
        }
    }
    return true;
}

void Process::give_input(std::string_view text) {
    if (write(in_, text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
        throw std::runtime_error("cannot write to the command");
    }
    close_if_open(in_);
}

void Process::send(int signal) const {
    if (pid_ > 0) {
        kill(pid_, signal);
    }
}

void Process::stop_reading_output() {
    close_if_open(out_);
}

Outcome Process::finish() {
    while (read_more()) {
    }

    int status = 0;
    waitpid(std::exchange(pid_, 0), &status, 0);
    outcome_.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    return outcome_;
}

bool Process::read_more() {
    if (out_ < 0 && err_ < 0) {
        return false;
    }

    constexpr int patience_in_milliseconds = 120'000;
    std::array<pollfd, 2> ready{{{.fd = out_, .events = POLLIN}, {.fd = err_, .events = POLLIN}}};
    if (poll(ready.data(), ready.size(), patience_in_milliseconds) == 0) {
        throw std::runtime_error("the command has hung, after saying: " + outcome_.err);
    }

    const auto drain = [](int& descriptor, std::string& text) {
        std::array<char, 4096> buffer{};
        const ssize_t size = read(descriptor, buffer.data(), buffer.size());
        if (size > 0) {
            text.append(buffer.data(), static_cast<std::size_t>(size));
        } else {
            close_if_open(descriptor);
        }
    };
    if (ready[0].revents != 0) {
        drain(out_, outcome_.out);
    }
    if (ready[1].revents != 0) {
        drain(err_, outcome_.err);
    }
    return true;
}

Command::Command() {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}) {
        unsetenv(name);
    }
    setenv("SDL_AUDIODRIVER", "dummy", 1);
}

void Command::write_game(std::string_view script) const {
    folder.write("actor.lua", script);
    folder.write("main.scene.json", R"({"entities": [{"id": "actor", "components": {
        "Transform2D": {}, "LuaScript": {"module": "script://actor.lua"}}}]})");
}

troupe::Value parse_json(std::string text) {
    troupe::Diagnostics diagnostics;
    const auto document = troupe::JsonDocument::parse(std::move(text), "the text", diagnostics);
    diagnostics.throw_if_errors();
    return troupe::to_value(document->root());
}

} // namespace command
