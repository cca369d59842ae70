#include "motion.hpp"

#include <troupe/space/rotation.hpp>

#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace troupe::detail {
namespace {

glm::vec3 growth_between(glm::vec3 from, glm::vec3 to) {
    const glm::vec3 signs = from * to;
    return signs.x < 0 || signs.y < 0 || signs.z < 0 ? glm::vec3(0.0F) : to - from;
}

/// A wrong guess that it jumped costs one step drawn a little early, so the test can be eager.
glm::vec3 unless_sudden(glm::vec3 change, glm::vec3 before) {
    constexpr float most_speeding_up = 4.0F;
    constexpr float most_from_rest = 0.5F;

    const float most = most_speeding_up * glm::length(before) + most_from_rest;
    return glm::length(change) < most ? change : glm::vec3(0.0F);
}

} // namespace

Motion motion_between(const IsoTransform& from, const IsoTransform& to) {
    return {.shift = {to.tile - from.tile, to.height - from.height}};
}

Motion motion_between(const Transform2D& from, const Transform2D& to) {
    constexpr float half_turn = std::numbers::pi_v<float>;
    float angle = to.rotation - from.rotation;
    if (std::abs(angle) > half_turn) {
        angle = std::remainder(angle, 2 * half_turn);
    }

    return {.shift = {to.position - from.position, 0.0F},
            .turn = {0.0F, 0.0F, angle},
            .growth = growth_between({from.scale, 1.0F}, {to.scale, 1.0F})};
}

Motion motion_between(const Transform3D& from, const Transform3D& to) {
    Motion motion{.shift = to.position - from.position,
                  .growth = growth_between(from.scale, to.scale)};
    if (to.rotation == from.rotation) {
        return motion;
    }

    const glm::quat turn = to.rotation * glm::conjugate(from.rotation);
    const glm::vec3 axis = glm::vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
    if (const float sine = glm::length(axis); sine > 0) {
        motion.turn = axis * (2 * std::atan2(sine, std::abs(turn.w)) / sine);
    }
    return motion;
}

Motion without_jumps(const Motion& motion, const Motion& before) {
    return {unless_sudden(motion.shift, before.shift), unless_sudden(motion.turn, before.turn),
            unless_sudden(motion.growth, before.growth)};
}

WorldPose wound_back(const IsoTransform& transform, const Motion& motion, float share) {
    return {.position = glm::vec3(transform.tile, transform.height) - share * motion.shift};
}

WorldPose wound_back(const Transform2D& transform, const Motion& motion, float share) {
    const float angle = transform.rotation - share * motion.turn.z;
    const auto [sine, cosine] = angle == 0 ? SineCosine{0.0F, 1.0F} : sine_cosine(angle);
    const glm::vec2 scale = transform.scale - share * glm::vec2(motion.growth);

    return {.x_axis = glm::vec3(cosine, sine, 0.0F) * scale.x,
            .y_axis = glm::vec3(-sine, cosine, 0.0F) * scale.y,
            .position = glm::vec3(transform.position, 0.0F) - share * motion.shift};
}

WorldPose wound_back(const Transform3D& transform, const Motion& motion, float share) {
    glm::quat rotation = transform.rotation;
    if (const float angle = glm::length(motion.turn); angle > 0) {
        rotation = glm::angleAxis(-share * angle, motion.turn / angle) * rotation;
    }
    const glm::vec3 scale = transform.scale - share * motion.growth;

    return {.x_axis = rotation * glm::vec3(scale.x, 0.0F, 0.0F),
            .y_axis = rotation * glm::vec3(0.0F, scale.y, 0.0F),
            .z_axis = rotation * glm::vec3(0.0F, 0.0F, scale.z),
            .position = transform.position - share * motion.shift};
}

WorldPose placed_under(const WorldPose& parent, const WorldPose& local) {
    const auto turned = [&](glm::vec3 vector) {
        return parent.x_axis * vector.x + parent.y_axis * vector.y + parent.z_axis * vector.z;
    };
    return {turned(local.x_axis), turned(local.y_axis), turned(local.z_axis),
            turned(local.position) + parent.position};
}

} // namespace troupe::detail
