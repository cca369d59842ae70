#include "drawing/cameras.hpp"

#include "drawing/flat/flat_scene.hpp"
#include "drawing/seniority.hpp"
#include "drawing/solid/solid_scene.hpp"

#include <troupe/player/renderer.hpp>

#include <glm/trigonometric.hpp>

namespace troupe::drawing {
namespace {

constexpr float framing_margin = 1.1F;

View2D view_of(const Frame& frame, Entity entity, const Camera2D& camera) {
    const Affine pose = frame.on_plane(entity);

    // By the Y axis, which a parent that is flipped to face the other way leaves alone.
    View2D view{pose.origin, camera.orthographic_size, std::atan2(-pose.y_axis.x, pose.y_axis.y)};

    // The target is drawn between steps, and would shake against a camera that kept to its pose.
    if (!(camera.follow_speed > 0) && follows_target(frame.world, entity)) {
        const glm::vec3 target = frame.poses.of(camera.target).position;
        view.center =
            follow_goal(camera, frame.view.tiles.point_of(frame.world, camera.target, target));
    }
    return view;
}

View3D view_of(const Frame& frame, Entity entity, const Camera3D& camera) {
    const WorldPose pose = frame.poses.of(entity);
    return {.eye = pose.position,
            .target = pose.apply(camera.target_offset),
            .up = camera.up_axis < 0 ? -pose.y_axis : pose.y_axis,
            .perspective = camera.perspective,
            .fov = camera.fov,
            .half_height = camera.orthographic_size,
            .near_clip = camera.near_clip,
            .far_clip = camera.far_clip};
}

View2D view_of_all(const Bounds2D& bounds, float aspect) {
    // A lone sprite is left some room to move in.
    constexpr float least_half_height = 5;

    const glm::vec2 half = bounds.size() / 2.0F * framing_margin;
    return {bounds.center(), std::max({half.y, half.x / aspect, least_half_height})};
}

/// From the front, a little to the right and above, and as near as keeps every corner in view.
View3D view_of_all(const Bounds3D& bounds, float aspect) {
    View3D view{.target = bounds.center(), .fov = 40};
    const glm::vec3 back = glm::normalize(glm::vec3(0.5F, 0.55F, 1));
    const glm::mat3 turn(Lens::looking({}, -back, view.up));
    const glm::vec2 spread = glm::vec2(aspect, 1) * std::tan(glm::radians(view.fov) / 2);

    float distance = 0.01F;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
        const glm::vec3 seen = turn * ((side - 0.5F) * bounds.size());
        const glm::vec2 needed = glm::abs(glm::vec2(seen)) * framing_margin / spread;
        distance = std::max(distance, seen.z + std::max(needed.x, needed.y));
    }

    view.eye = view.target + back * distance;
    view.near_clip = distance / 100;
    view.far_clip = distance * 100;
    return view;
}

/// Fills `held` from `measure()` if it is empty, and returns whether it then holds anything.
template <typename Box>
bool hold(std::optional<Box>& held, auto measure) {
    if (!held) {
        if (const Box found = measure(); !found.empty()) {
            held = found;
        }
    }
    return held.has_value();
}

} // namespace

void Cameras::aim(Frame& frame, const DrawOptions& options) {
    if (std::exchange(era_, seniority_.era()) != seniority_.era()) {
        reframe_flat();
        reframe_solid();
    }

    World& world = frame.world;
    const Entity flat = seniority_.first(world.query<const Camera2D>());
    const Entity solid = seniority_.first(world.query<const Camera3D>());
    frame.background = solid  ? world.get<Camera3D>(solid).clear_color
                       : flat ? world.get<Camera2D>(flat).clear_color
                              : Camera2D().clear_color;

    // In this order, since what lies on the plane depends on whether there is a 3D view.
    aim_solid(frame, solid, options);
    aim_flat(frame, flat, options);
}

void Cameras::aim_solid(Frame& frame, Entity camera, const DrawOptions& options) {
    const glm::vec2 size = frame.view.size;

    if (options.view_3d) {
        frame.view.lens.emplace(*options.view_3d, size);
    } else if (camera) {
        const auto& settings = frame.world.get<Camera3D>(camera);
        frame.view.lens.emplace(view_of(frame, camera, settings), size);
        frame.solid_layers = LayerFilter(settings.layers);
    } else if (hold(framed_solid_, [&] { return solid_.bounds(frame); })) {
        frame.view.lens.emplace(view_of_all(*framed_solid_, size.x / size.y), size);
    }
}

void Cameras::aim_flat(Frame& frame, Entity camera, const DrawOptions& options) {
    if (options.view_2d) {
        frame.look_at(*options.view_2d);
    } else if (camera) {
        const auto& settings = frame.world.get<Camera2D>(camera);
        frame.look_at(view_of(frame, camera, settings));
        frame.flat_layers = LayerFilter(settings.layers);
    } else if (hold(framed_flat_, [&] { return flat_.bounds(frame); })) {
        frame.look_at(view_of_all(*framed_flat_, frame.view.size.x / frame.view.size.y));
    } else {
        frame.look_at({});
    }
}

} // namespace troupe::drawing
