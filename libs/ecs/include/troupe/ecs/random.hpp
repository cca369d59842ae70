#pragma once

#include <cstdint>

namespace troupe {

/// Seeded random numbers that are the same on every platform (SplitMix64). A plain value: copy it
/// to save its place.
class Random {
public:
    using result_type = std::uint64_t;

    explicit Random(std::uint64_t seed = 1) : state_(seed) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }

    result_type operator()() {
        state_ += 0x9e3779b97f4a7c15;

        std::uint64_t bits = state_;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    /// From 0 up to, but not including, 1.
    double real() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

    /// From `low` to `high` inclusive, each as likely. `low` must not be above `high`.
    std::int64_t between(std::int64_t low, std::int64_t high);

    /// Seeding with this resumes the sequence here.
    std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};

} // namespace troupe
