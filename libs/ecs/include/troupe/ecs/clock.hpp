#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstdint>

namespace troupe {

/// Turns frames of any length into fixed steps of one length. Times are in seconds. A setter
/// throws Error for a value that is not finite or is out of range.
class Clock {
public:
    /// The length of every fixed step, 1/60 at first.
    double fixed_step() const { return fixed_step_; }
    void set_fixed_step(double seconds);

    /// The catch-up cap: time that one frame owes beyond this many steps is dropped.
    std::uint32_t max_fixed_steps() const { return max_fixed_steps_; }
    void set_max_fixed_steps(std::uint32_t steps);

    /// Changes how often the fixed step runs from the next frame on, never its length.
    double time_scale() const { return time_scale_; }
    void set_time_scale(double scale);

    /// While paused, frames have no fixed steps and a `delta` of zero.
    bool paused() const { return paused_; }
    void pause() { paused_ = true; }
    void resume() { paused_ = false; }

    // Each counts the frame or step that is running.
    std::uint64_t frames() const { return frames_; }
    std::uint64_t fixed_steps() const { return fixed_steps_; }

    /// The scaled length of this frame, and the sum of all so far.
    double delta() const { return delta_; }
    double time() const { return time_; }

    /// How far time has gone from the last fixed step towards the next, from 0 up to 1.
    double interpolation() const;

    /// How many fixed steps it takes for `seconds` to pass, forgiving rounding: one second is 60
    /// steps of 0.016666666.
    std::uint64_t steps_in(double seconds) const;

    /// `World::step` drives the clock with these two.
    void begin_frame(double seconds);
    bool take_fixed_step();

private:
    friend void describe(Reflect<Clock>& type);

    double fixed_step_ = 1.0 / 60;
    double time_scale_ = 1;
    double delta_ = 0;
    double time_ = 0;
    double steps_owed_ = 0;
    std::uint64_t frames_ = 0;
    std::uint64_t fixed_steps_ = 0;
    std::uint32_t max_fixed_steps_ = 4;
    bool paused_ = false;
};

} // namespace troupe
