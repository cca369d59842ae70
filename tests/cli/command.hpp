#pragma once

#include "scratch_folder.hpp"

#include <troupe/ecs/value.hpp>

#include <gmock/gmock.h>
#include <sys/types.h>

#include <string>
#include <vector>

namespace command {

struct Outcome {
    /// The exit status, or minus the signal that ended the process.
    int status = 0;
    std::string out;
    std::string err;
};

enum class Streams : std::uint8_t { pipes, terminal_for_errors, full_device_for_output };

/// A running `troupe`. It is killed with the object, if it has not finished.
class Process {
public:
    Process(const std::filesystem::path& folder, std::vector<std::string> arguments,
            Streams streams = Streams::pipes);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Reads until either stream has shown the text. False if they end first.
    [[nodiscard]] bool wait_for(std::string_view text);

    /// All that standard input will hold: no more than fits in a pipe.
    void give_input(std::string_view text);

    void send(int signal) const;

    /// Closes the reading end of standard output, as `head` does.
    void stop_reading_output();

    Outcome finish();

private:
    bool read_more();

    pid_t pid_ = 0;
    int in_ = -1;
    int out_ = -1;
    int err_ = -1;
    Outcome outcome_;
};

/// Runs the command in a folder of the test's own.
class Command : public testing::Test {
protected:
    /// The command is kept from the screen and the speakers of whoever runs the tests.
    Command();

    Outcome troupe(std::vector<std::string> arguments) const {
        return Process(folder.path(), std::move(arguments)).finish();
    }

    /// Writes `main.scene.json`, in which the entity `actor` runs `actor.lua`.
    void write_game(std::string_view script) const;

    test_support::ScratchFolder folder;
};

/// Throws if the text is not JSON.
troupe::Value parse_json(std::string text);

} // namespace command
