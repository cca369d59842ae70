#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/transform.hpp>

#include <glm/fwd.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace troupe {

/// Where an entity is in the world: the product of its transform and all its ancestors'. The axes
/// are the columns of a matrix, so they carry scale, mirroring and shear. A 2D pose lies in the XY
/// plane.
///
/// A pose is a value, not a component. A system that reads poses names this type among what it
/// reads, and the schedule then propagates before running it.
struct WorldPose {
    glm::vec3 x_axis{1.0F, 0.0F, 0.0F};
    glm::vec3 y_axis{0.0F, 1.0F, 0.0F};
    glm::vec3 z_axis{0.0F, 0.0F, 1.0F};
    glm::vec3 position{0.0F, 0.0F, 0.0F};

    /// Takes a point from the entity's space to the world's.
    [[nodiscard]] glm::vec3 apply(glm::vec3 point) const noexcept;

    /// Include <glm/mat4x4.hpp> to use it.
    [[nodiscard]] glm::mat4 matrix() const noexcept;

    /// The nearest position, rotation and scale. Shear is lost, and a mirror shows as a negative
    /// scale along X.
    [[nodiscard]] Transform3D to_3d() const noexcept;
    [[nodiscard]] Transform2D to_2d() const noexcept;

    friend bool operator==(const WorldPose&, const WorldPose&) = default;
};

void describe(Reflect<WorldPose>& type);

/// `TransformDomain::none` if the entity has no transform, or is dead.
TransformDomain domain_of(const World& world, Entity entity);

/// Current whenever it is read, and the same to the bit whether or not `propagate` ran. An entity
/// with no transform is at the origin; a parent with none, or with another kind, counts as the
/// origin. Throws if the entity is dead.
///
/// Costs one look-up if nothing has moved since the last propagation, and otherwise the entity's
/// depth. It writes nothing, so any number of threads may read at once.
WorldPose world_pose(const World& world, Entity entity);
glm::vec3 world_position(const World& world, Entity entity);

/// Empty if the entity is dead.
std::optional<WorldPose> try_world_pose(const World& world, Entity entity);

/// `world_pose` of many live entities, given by `Entity::index` as in `Rows::indices`. `poses` has
/// room for them all. After `propagate` it is little more than a copy.
void world_poses(const World& world, std::span<const std::uint32_t> indices,
                 std::span<WorldPose> poses);

/// Writes the local position that puts the entity there, in place, like `get_mut`. A 2D entity
/// ignores z. Throws, and changes nothing, if the entity is dead or has no transform, the position
/// is not finite, or its parent's scale is zero along an axis.
void set_world_position(World& world, Entity entity, glm::vec3 position);

/// Returns false where `set_world_position` throws.
bool try_set_world_position(World& world, Entity entity, glm::vec3 position);

/// Brings the cache of poses up to date, at a cost that follows what moved, on the world's
/// executor. It only ever makes reads faster, and in parallel code it does nothing.
void propagate(World& world);

/// Forgets every cached pose, and the spatial index. A restore calls it, and no ordinary change
/// needs it.
void invalidate_poses(World& world);

} // namespace troupe
