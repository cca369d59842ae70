#include "window/frame_timing.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {

double FrameLengths::begin_frame(double now, double refresh) {
    const double owed = carried_ + (last_start_ ? now - *last_start_ : refresh);
    last_start_ = now;

    // To the microsecond, which keeps a recording short.
    const double measured = std::clamp(std::round(owed * 1e6) / 1e6, 0.0, longest);
    const double length = std::abs(owed - refresh) < refresh / 2 ? refresh : measured;

    carried_ = owed > longest ? 0 : owed - length;
    return length;
}

double FrameLimiter::end_frame(double now, double refresh) {
    // A little fast, so that it never holds up a screen that is faster than its rounded rate.
    constexpr double haste = 0.99;

    next_start_ = std::max(next_start_ + refresh * haste, now - refresh);
    return std::max(0.0, next_start_ - now);
}

void FrameMeter::add(double length, double busy) {
    length_sum_ += length;
    busy_sum_ += busy;
    ++frames_;

    if (length_sum_ >= 0.5 || length_ == 0) {
        length_ = length_sum_ / frames_;
        busy_ = busy_sum_ / frames_;
        length_sum_ = busy_sum_ = 0;
        frames_ = 0;
    }
}

} // namespace troupe::detail
