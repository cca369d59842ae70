#pragma once

#include "commands.hpp"
#include "display.hpp"
#include "result_file.hpp"

#include <troupe/runtime/runtime.hpp>

#include <chrono>

namespace troupe::cli {

/// The loop around the runtime's frames: when to run one, how long it is, when to stop, and what to
/// tell the user meanwhile.
class Playback {
public:
    /// `replay` may be null.
    Playback(Runtime& runtime, const RunArguments& arguments, const InputReplay* replay);

    void play_headless();
    void play_in(Display& display);

    /// What has been played, as an input file. Only with `--record`.
    std::string recording() const { return recorder_.json(); }

    std::string summary() const;

private:
    using WallClock = std::chrono::steady_clock;
    using Seconds = std::chrono::duration<double>;
    using Moment = std::chrono::time_point<WallClock, Seconds>;

    /// Says when it is time to do a periodic job again.
    class Interval {
    public:
        Interval(WallClock::duration first, WallClock::duration period)
            : next_(WallClock::now() + first), period_(period) {}

        bool has_passed();

    private:
        WallClock::time_point next_;
        WallClock::duration period_;
    };

    bool is_over() const;
    std::optional<double> replayed_seconds() const;

    /// The length of the next frame, unless a window's real time decides it.
    double planned_seconds() const;

    void step(std::optional<double> seconds);
    void record_frame(std::optional<double> seconds);
    void attend_to_user(Display* display);
    void reload_changed_files(Display* display);
    std::string progress() const;
    void wait(double seconds);

    Runtime& runtime_;
    const RunArguments& arguments_;
    const InputReplay* replay_;
    std::optional<std::uint64_t> last_frame_;
    InputRecorder recorder_;
    std::optional<GrowingFile> recording_file_;

    WallClock::duration busy_{};
    Moment next_frame_ = WallClock::now();
    Interval progress_{std::chrono::seconds(1), std::chrono::milliseconds(200)};
    Interval watching_{std::chrono::seconds(0), std::chrono::milliseconds(100)};
};

} // namespace troupe::cli
