// The arithmetic of pacing a window. Times are seconds on any one clock.
#pragma once

#include <optional>

namespace troupe::detail {

/// Gives frames their lengths. A screen shows them at an even rate, but they are timed wherever the
/// process happens to wake, and that jitter would show in everything that moves. So a frame of
/// about one refresh counts as exactly one, and the difference is carried to the next.
class FrameLengths {
public:
    /// After a stall or a breakpoint, the game goes on from where it was.
    static constexpr double longest = 0.25;

    double begin_frame(double now, double refresh);

private:
    std::optional<double> last_start_;
    double carried_ = 0;
};

/// Holds frames to the screen's rate when nothing else does: the window is hidden, or the driver
/// ignores vsync.
class FrameLimiter {
public:
    /// How long to sleep, now that a frame is over.
    double end_frame(double now, double refresh);

private:
    double next_start_ = 0;
};

/// Means over the last half second, which change slowly enough to be read.
class FrameMeter {
public:
    /// `busy` is the part of the frame that was not spent waiting for the screen.
    void add(double length, double busy);

    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] double busy() const { return busy_; }

private:
    double length_ = 0;
    double busy_ = 0;

    double length_sum_ = 0;
    double busy_sum_ = 0;
    int frames_ = 0;
};

} // namespace troupe::detail
