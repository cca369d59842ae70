#pragma once

#include <troupe/space/pose.hpp>

namespace troupe::detail {

/// What one fixed step did to a local transform, of whichever kind.
struct Motion {
    glm::vec3 shift{0.0F};
    glm::vec3 turn{0.0F}; ///< The axis, as long as the angle. The shorter way round.
    glm::vec3 growth{0.0F};

    friend bool operator==(const Motion&, const Motion&) = default;
};

/// A scale that changes sign is a mirror, and counts as no growth.
Motion motion_between(const IsoTransform& from, const IsoTransform& to);
Motion motion_between(const Transform2D& from, const Transform2D& to);
Motion motion_between(const Transform3D& from, const Transform3D& to);

/// Leaves out each part that is too sudden, after the step before, to be anything but a jump.
Motion without_jumps(const Motion& motion, const Motion& before);

/// The transform as a matrix, with that share of the motion taken back.
WorldPose wound_back(const IsoTransform& transform, const Motion& motion, float share);
WorldPose wound_back(const Transform2D& transform, const Motion& motion, float share);
WorldPose wound_back(const Transform3D& transform, const Motion& motion, float share);

WorldPose placed_under(const WorldPose& parent, const WorldPose& local);

} // namespace troupe::detail
