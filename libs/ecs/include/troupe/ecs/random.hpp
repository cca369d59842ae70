#pragma once

#include <troupe/ecs/fwd.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace troupe {

/// Seeded random numbers that are the same on every platform (SplitMix64). A plain value: copy it
/// to save its place. As a described field, it gives each entity numbers of its own, which parallel
/// code may draw. The standard library's distributions take it, but differ between libraries.
class Random {
public:
    using result_type = std::uint64_t;

    Random() = default;
    explicit Random(std::uint64_t seed) : state_(seed) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }

    /// 64 random bits.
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

    /// The same for real numbers, if either bound is one.
    template <typename Low, typename High>
        requires(std::floating_point<Low> || std::floating_point<High>)
    std::common_type_t<Low, High> between(Low low, High high) {
        return static_cast<std::common_type_t<Low, High>>(
            real_between(static_cast<double>(low), static_cast<double>(high)));
    }

    /// Seeding with this resumes the sequence here.
    std::uint64_t state() const { return state_; }

private:
    friend void describe(Reflect<Random>& type);

    /// Compiled, so that no caller's floating-point options change it.
    double real_between(double low, double high);

    std::uint64_t state_ = 1;
};

} // namespace troupe
