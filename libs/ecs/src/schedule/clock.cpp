#include <troupe/ecs/clock.hpp>
#include <troupe/ecs/error.hpp>
#include <troupe/ecs/type_of.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe {

namespace {

/// A frame of `1.0f / 60` is a step of 0.016666667, though neither is exactly the other.
double snap_to_whole(double steps) {
    const double nearest = std::round(steps);
    return std::fabs(steps - nearest) <= nearest * 1e-6 ? nearest : steps;
}

void expect_time(bool in_range, double value, const char* rule) {
    if (!in_range || !std::isfinite(value)) {
        throw Error(rule);
    }
}

} // namespace

void describe(Reflect<Clock>& type) {
    type.field("fixed_step", &Clock::fixed_step_, {.minimum = std::numeric_limits<double>::min()})
        .field("max_fixed_steps", &Clock::max_fixed_steps_, {.minimum = 1})
        .field("time_scale", &Clock::time_scale_, {.minimum = 0})
        .field("paused", &Clock::paused_)
        .field("frames", &Clock::frames_)
        .field("fixed_steps", &Clock::fixed_steps_)
        .field("time", &Clock::time_, {.minimum = 0})
        .field("delta", &Clock::delta_, {.minimum = 0})
        .field("steps_owed", &Clock::steps_owed_, {.minimum = 0});
}

void Clock::set_fixed_step(double seconds) {
    expect_time(seconds > 0, seconds, "the fixed step must be a finite time above zero");
    fixed_step_ = seconds;
}

void Clock::set_max_fixed_steps(std::uint32_t steps) {
    expect_time(steps > 0, steps, "a frame must be allowed at least one fixed step");
    max_fixed_steps_ = steps;
}

void Clock::set_time_scale(double scale) {
    expect_time(scale >= 0, scale, "the time scale must be finite and not negative");
    time_scale_ = scale;
}

double Clock::interpolation() const {
    return steps_owed_ - std::floor(steps_owed_);
}

std::uint64_t Clock::steps_in(double seconds) const {
    const double counted = std::ceil(snap_to_whole(seconds / fixed_step_));
    return counted > 0 ? static_cast<std::uint64_t>(std::min(counted, 0x1p62)) : 0;
}

void Clock::begin_frame(double seconds) {
    expect_time(seconds >= 0, seconds, "a frame's length must be finite and not negative");

    ++frames_;
    delta_ = paused_ ? 0 : std::min(seconds * time_scale_, 0x1p62);
    time_ += delta_;

    // Counted in steps, and snapped to whole ones, so that rounding never builds up into a frame
    // that runs none or two.
    const double owed = snap_to_whole(interpolation() + std::min(delta_ / fixed_step_, 0x1p62));
    const double due = std::floor(owed);
    steps_owed_ = std::min<double>(due, max_fixed_steps_) + (owed - due);
}

bool Clock::take_fixed_step() {
    if (paused_ || steps_owed_ < 1) {
        return false;
    }

    steps_owed_ -= 1;
    ++fixed_steps_;
    return true;
}

} // namespace troupe
