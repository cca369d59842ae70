#pragma once

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace test_support {

/// An X server of the test's own, of 800 by 600, which `DISPLAY` names while it lives.
class VirtualDisplay {
public:
    VirtualDisplay() {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0) {
            throw std::runtime_error("cannot make a pipe");
        }

        const std::string descriptor = std::to_string(ends[1]);
        server_ = fork();
        if (server_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            execlp("Xvfb", "Xvfb", "-displayfd", descriptor.c_str(), "-screen", "0", "800x600x24",
                   "-nolisten", "tcp", "-noreset", nullptr);
            _exit(127);
        }
        close(ends[1]);

        // It picks a free number, and tells it once it is ready.
        std::string name = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
            name += digit;
        }
        close(ends[0]);

        if (name == ":") {
            throw std::runtime_error("cannot start Xvfb (Debian: xvfb)");
        }
        setenv("DISPLAY", name.c_str(), 1);
        setenv("SDL_VIDEODRIVER", "x11", 1);
    }

    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;

    ~VirtualDisplay() {
        unsetenv("DISPLAY");
        unsetenv("SDL_VIDEODRIVER");
        kill(server_, SIGTERM);
        waitpid(server_, nullptr, 0);
    }

private:
    pid_t server_ = 0;
};

} // namespace test_support
