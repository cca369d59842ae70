#pragma once

#include <troupe/space/rotation.hpp>
#include <troupe/space/transform.hpp>

#include <cstddef>
#include <cstdint>

namespace troupe::testing {

/// Seeded, and the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint32_t below(std::size_t limit) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>((state_ >> 32) * limit >> 32);
    }

    bool one_in(std::size_t chances) { return below(chances) == 0; }

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24);
    }

    glm::vec3 in_cube(float half_side) {
        return {between(-half_side, half_side), between(-half_side, half_side),
                between(-half_side, half_side)};
    }

    /// Sometimes stretched, and sometimes mirrored.
    glm::vec3 scale() {
        glm::vec3 scale(between(0.7F, 1.4F));
        if (one_in(4)) {
            scale[static_cast<int>(below(3))] *= 1.5F;
        }
        if (one_in(4)) {
            scale[static_cast<int>(below(3))] *= -1;
        }
        return scale;
    }

    Transform3D transform_3d() { return {in_cube(5), from_euler(in_cube(4)), scale()}; }

    Transform2D transform_2d() {
        return {glm::vec2(in_cube(5)), between(-9, 9), glm::vec2(scale())};
    }

    IsoTransform iso_transform() { return {glm::vec2(in_cube(5)), between(0, 3)}; }

private:
    std::uint64_t state_;
};

} // namespace troupe::testing
