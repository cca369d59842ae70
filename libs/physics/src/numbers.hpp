// Box2D asserts on numbers that it cannot work with. Every number from a component is brought
// within these bounds on its way there, and they are low enough that no product overflows.
#pragma once

#include <troupe/physics/queries.hpp>
#include <troupe/space/rotation.hpp>

#include <box2d/b2_math.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace troupe::physics {

/// Of speed, gravity, damping and mass.
inline constexpr float largest_quantity = 1e6F;

/// Of friction and gravity scale.
inline constexpr float largest_factor = 1e3F;

inline constexpr float least_mass = 1e-3F;

/// How far a collider may reach from its entity's origin.
inline constexpr double largest_reach = 1e6;

/// What is not a number counts as zero.
inline float bounded(float value, float least, float most) {
    return std::clamp(std::isnan(value) ? 0.0F : value, least, most);
}

inline float bounded(float value, float most = largest_quantity) {
    return bounded(value, -most, most);
}

inline glm::vec2 bounded(glm::vec2 vector) {
    return {bounded(vector.x), bounded(vector.y)};
}

inline bool in_range(glm::vec2 point) {
    return std::abs(point.x) <= physics_range && std::abs(point.y) <= physics_range;
}

inline b2Vec2 to_box2d(glm::vec2 vector) {
    return {vector.x, vector.y};
}

inline glm::vec2 to_glm(b2Vec2 vector) {
    return {vector.x, vector.y};
}

/// Unlike Box2D's own constructor, this gives the same bits on every machine.
inline b2Rot rotation_by(float angle) {
    const SineCosine turn = sine_cosine(angle);
    b2Rot rotation;
    rotation.s = turn.sine;
    rotation.c = turn.cosine;
    return rotation;
}

/// Sums up values in 64 bits, to tell later whether any has changed. Saves hold these, so the same
/// values must always give the same sum.
class Fingerprint {
public:
    template <class... Values>
    Fingerprint& add(const Values&... values) {
        (mix(values), ...);
        return *this;
    }

    std::uint64_t value() const { return value_; }

private:
    void mix(std::uint64_t bits) {
        value_ = (value_ ^ bits) * 0x9E3779B97F4A7C15U;
        value_ ^= value_ >> 29U;
    }

    void mix(bool flag) { mix(std::uint64_t{flag}); }
    void mix(float number) { mix(glm::vec2(number, 0.0F)); }

    // Adding zero takes the sign off a negative zero.
    void mix(glm::vec2 vector) {
        mix(std::uint64_t{std::bit_cast<std::uint32_t>(vector.x + 0.0F)} << 32U |
            std::bit_cast<std::uint32_t>(vector.y + 0.0F));
    }

    void mix(std::string_view text) {
        mix(std::uint64_t{text.size()});
        for (const char character : text) {
            mix(std::uint64_t{static_cast<unsigned char>(character)});
        }
    }

    std::uint64_t value_ = 1;
};

} // namespace troupe::physics
