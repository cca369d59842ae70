#include <troupe/space/rotation.hpp>

#include <cmath>
#include <numbers>

namespace troupe {
namespace {

constexpr double half_turn = std::numbers::pi;

/// For a ratio in [0, 1]. It uses only operations that IEEE 754 rounds exactly.
double small_arc_tangent(double ratio) {
    // Halving the angle twice leaves a ratio under 0.2, where eight terms reach 1e-13.
    for (int halving = 0; halving < 2; ++halving) {
        ratio /= 1 + std::sqrt(1 + ratio * ratio);
    }

    double series = 0;
    for (int power = 15; power >= 1; power -= 2) {
        series = 1.0 / power - ratio * ratio * series;
    }
    return 4 * ratio * series;
}

double angle_of(double y, double x) {
    if (y == 0) {
        return x < 0 ? half_turn : 0;
    }

    const double across = std::abs(x);
    const double up = std::abs(y);
    const double angle = up <= across ? small_arc_tangent(up / across)
                                      : half_turn / 2 - small_arc_tangent(across / up);

    return std::copysign(x < 0 ? half_turn - angle : angle, y);
}

float wrapped(double angle) {
    return static_cast<float>(std::remainder(angle, 2 * half_turn));
}

/// By more than rounding, so that a quarter turn itself never is.
bool is_past_a_quarter_turn(double angle) {
    return std::abs(wrapped(angle)) > half_turn / 2 + 1e-4;
}

} // namespace

float arc_tangent(float y, float x) noexcept {
    return static_cast<float>(angle_of(y, x));
}

glm::quat from_euler(glm::vec3 angles) noexcept {
    const auto [sine_x, cosine_x] = sine_cosine(angles.x / 2);
    const auto [sine_y, cosine_y] = sine_cosine(angles.y / 2);
    const auto [sine_z, cosine_z] = sine_cosine(angles.z / 2);

    return {cosine_x * cosine_y * cosine_z + sine_x * sine_y * sine_z,
            sine_x * cosine_y * cosine_z - cosine_x * sine_y * sine_z,
            cosine_x * sine_y * cosine_z + sine_x * cosine_y * sine_z,
            cosine_x * cosine_y * sine_z - sine_x * sine_y * cosine_z};
}

// Adding and subtracting the terms of `from_euler` gives two points in the plane. One lies at the
// angle (X - Z) / 2, the other at (X + Z) / 2, and their distances from the origin give Y. Unlike
// an arc sine, that loses no precision as Y nears a quarter turn.
glm::vec3 to_euler(glm::quat rotation) noexcept {
    const double w = rotation.w;
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;

    const double rising = std::sqrt((w + y) * (w + y) + (x - z) * (x - z));
    const double falling = std::sqrt((w - y) * (w - y) + (x + z) * (x + z));
    double half_difference = angle_of(x - z, w + y);
    double half_sum = angle_of(x + z, w - y);

    constexpr double rounding_noise = 3e-7;
    if (falling <= rounding_noise * rising) {
        half_sum = half_difference;
    } else if (rising <= rounding_noise * falling) {
        half_difference = half_sum;
    }

    const double about_x = half_sum + half_difference;
    const double about_y = angle_of(2 * (w * y - x * z), rising * falling);
    const double about_z = half_sum - half_difference;

    // A heading past a quarter turn would otherwise read as two half turns and its supplement, and
    // code that adds to it each frame would never get round.
    if (is_past_a_quarter_turn(about_x) && is_past_a_quarter_turn(about_z)) {
        return {wrapped(about_x + half_turn), wrapped(half_turn - about_y),
                wrapped(about_z + half_turn)};
    }
    return {wrapped(about_x), static_cast<float>(about_y), wrapped(about_z)};
}

} // namespace troupe
