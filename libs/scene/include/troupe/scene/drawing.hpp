// The part of drawing that is simulation, and so is the same with any renderer or none.
#pragma once

#include <troupe/scene/drawing_components.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace troupe {

/// Has sprite animators advance in each fixed step, and cameras follow their targets late in
/// `Phase::post_update`. Call it after `install_scene`. A second call does nothing.
void install_drawing(World& world);

/// Calls back, during a step, with the name of each event that a sprite animator reaches. However
/// fast the clip, an event comes at most once a step. The callback may change the world.
void on_animation_event(World& world, std::function<void(Entity, const std::string&)> callback);

/// The frame of its sheet that an animator shows, counted along the rows: 0 if it has no such clip.
std::int64_t sheet_frame(const SpriteAnimator2D& animator);

/// Where a camera wants to be when its target is at that point of the XY plane.
glm::vec2 follow_goal(const Camera2D& camera, glm::vec2 target);

/// Whether it has a live target, and one that does not move with it.
bool follows_target(const World& world, Entity camera);

/// How tiles fall on the XY plane. A tile's X leads right and down, its Y left and down, and its
/// height straight up.
struct IsoProjection {
    /// From the middle of a diamond to its right corner, and to its top corner.
    glm::vec2 half_cell{1.0F, 0.5F};

    /// The middle of tile (0, 0).
    glm::vec2 origin{0.0F, 0.0F};

    /// That of an entity's `IsoGrid`, which is centred on the entity.
    static IsoProjection of_grid(const World& world, Entity grid);

    /// That of the world's grid, or the default if it has none.
    static IsoProjection of_world(World& world);

    /// From (tile x, tile y, height), and back at a given height.
    [[nodiscard]] glm::vec2 to_plane(glm::vec3 position) const;
    [[nodiscard]] glm::vec3 to_tiles(glm::vec2 point, float height) const;

    /// Where a world position in the entity's own domain lies on the plane.
    [[nodiscard]] glm::vec2 point_of(const World& world, Entity entity, glm::vec3 position) const;
};

} // namespace troupe
