// Where to draw things. Frames do not fall on fixed steps, so what moves in step after step is
// drawn part of the way through its last one, and its descendants with it. What moves at any other
// time, or only once, is drawn where it is. None of this changes the world's state.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/jumps.hpp>
#include <troupe/space/pose.hpp>

#include <cstdint>
#include <span>

namespace troupe {

/// Starts following what each fixed step does to transforms. Without it, everything is drawn at
/// its world pose. A second call does nothing.
void install_interpolation(World& world);

/// Has everything drawn at its world pose, until it moves again. A load or a restore calls it. For
/// one entity, there is `skip_interpolation`.
void reset_interpolation(World& world);

/// The poses for one frame. Making it costs what moved in the last fixed step. Any number of
/// threads may then read it, until the world changes or another is made.
class DrawnPoses {
public:
    explicit DrawnPoses(World& world);

    /// Throws if the entity is dead.
    [[nodiscard]] WorldPose of(Entity entity) const {
        const WorldPose* pose = world_->alive(entity) ? between_steps(entity.index()) : nullptr;
        return pose != nullptr ? *pose : world_pose(*world_, entity);
    }

    /// The same for live entities by `Entity::index`. `poses` has room for them all.
    void of(std::span<const std::uint32_t> indices, std::span<WorldPose> poses) const;
    void of(Rows rows, std::span<WorldPose> poses) const { of(rows.indices(), poses); }

    /// Null if the entity is drawn at its world pose.
    [[nodiscard]] const WorldPose* between_steps(std::uint32_t index) const {
        return index < places_.size() && places_[index] != 0 ? &poses_[places_[index] - 1]
                                                             : nullptr;
    }

    /// Whether `between_steps` has any entity.
    [[nodiscard]] bool any_between_steps() const { return !poses_.empty(); }

private:
    const World* world_;

    /// For each index, its place in `poses_` counted from 1, or 0.
    std::span<const std::uint32_t> places_;
    std::span<const WorldPose> poses_;
};

} // namespace troupe
