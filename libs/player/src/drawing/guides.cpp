#include "drawing/guides.hpp"

#include "drawing/solid/solid_scene.hpp"

#include <troupe/scene/physics_components.hpp>

#include <numbers>
#include <unordered_map>

namespace troupe::drawing {
namespace {

constexpr Rgba solid_collider_color{110, 235, 130, 220};
constexpr Rgba trigger_color{255, 215, 90, 220};
constexpr Rgba selection_color{255, 160, 40, 255};

using Points = std::vector<glm::vec2>;

Points box_points(glm::vec2 size) {
    const auto corners = Affine::rectangle(-size / 2.0F, size).corners();
    return {corners.begin(), corners.end()};
}

/// Round at the two ends of its longer side, so a circle if it has none.
Points capsule_points(glm::vec2 size) {
    constexpr int steps_a_quarter = 8;
    const float radius = std::min(size.x, size.y) / 2;
    const glm::vec2 stretch = size / 2.0F - radius;

    Points points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const glm::vec2 side(quarter == 0 || quarter == 3 ? 1 : -1, quarter < 2 ? 1 : -1);
        for (int step = 0; step <= steps_a_quarter; ++step) {
            const float angle = static_cast<float>(quarter * steps_a_quarter + step) *
                                std::numbers::pi_v<float> / (2 * steps_a_quarter);
            points.push_back(stretch * side + glm::vec2(std::cos(angle), std::sin(angle)) * radius);
        }
    }
    return points;
}

struct Pen {
    const Frame& frame;
    Canvas& canvas;
    Rgba color;
    float width = 1.5F;

    void loop(std::span<const glm::vec2> points, const Affine& pixels = {}) const {
        for (std::size_t i = 0; i < points.size(); ++i) {
            canvas.add_line(pixels(points[i]), pixels(points[(i + 1) % points.size()]), width,
                            color);
        }
    }

    /// As much of it as is in front of the eye.
    void line_in_depth(glm::vec3 from, glm::vec3 to) const {
        const Lens& lens = *frame.view.lens;
        if (lens.depth(from) > lens.depth(to)) {
            std::swap(from, to);
        }

        const float near = lens.depth(from) - lens.view().near_clip;
        const float far = lens.depth(to) - lens.view().near_clip;
        if (far > 0) {
            const glm::vec3 start = near < 0 ? glm::mix(from, to, near / (near - far)) : from;
            canvas.add_line(lens.to_pixel(start), lens.to_pixel(to), width, color);
        }
    }

    /// On the plane across one of the pose's axes, with Y kept up where the plane has it.
    void loop_in_depth(const Points& points, const WorldPose& pose, int axis, glm::vec3 at) const {
        const auto in_world = [&](glm::vec2 point) {
            const glm::vec3 local = axis == 0   ? glm::vec3(0, point.y, point.x)
                                    : axis == 1 ? glm::vec3(point.x, 0, point.y)
                                                : glm::vec3(point, 0);
            return pose.apply(at + local);
        };
        for (std::size_t i = 0; i < points.size(); ++i) {
            line_in_depth(in_world(points[i]), in_world(points[(i + 1) % points.size()]));
        }
    }

    void box_in_depth(const std::array<glm::vec3, 8>& corners) const {
        for (unsigned corner = 0; corner < corners.size(); ++corner) {
            for (const unsigned side : {1U, 2U, 4U}) {
                if ((corner & side) == 0) {
                    line_in_depth(corners[corner], corners[corner | side]);
                }
            }
        }
    }

    void capsule_in_depth(const WorldPose& pose, glm::vec3 at, float radius, float height) const {
        const Points upright = capsule_points({radius * 2, std::max(height, radius * 2)});
        loop_in_depth(upright, pose, 0, at);
        loop_in_depth(upright, pose, 2, at);
        loop_in_depth(capsule_points(glm::vec2(radius * 2)), pose, 1, at);
    }
};

struct ColliderOutlines {
    const Frame& frame;
    bool all;
    Canvas& canvas;

    /// Calls `draw(pen, pose, collider)` for each that is to be shown.
    template <typename Collider>
    void each(auto draw) const {
        frame.world.query<const Collider>().each([&](Entity entity, const Collider& collider) {
            if (all || collider.debug_visible) {
                draw(Pen{frame, canvas, collider.is_trigger ? trigger_color : solid_collider_color},
                     frame.poses.of(entity), collider);
            }
        });
    }

    template <typename Collider>
    void each_flat(auto points_of) const {
        each<Collider>([&](const Pen& pen, const WorldPose& pose, const Collider& collider) {
            pen.loop(points_of(collider),
                     frame.pixels * flattened(pose) * Affine{.origin = collider.offset});
        });
    }
};

/// A square of that many pixels, turned on its corner.
Affine diamond_at(glm::vec2 pixel, float reach) {
    return {{reach, reach}, {-reach, reach}, pixel - glm::vec2(0, reach)};
}

Rgba marker_color(const World& world, Entity entity) {
    if (world.has<Camera2D>(entity) || world.has<Camera3D>(entity)) {
        return {110, 180, 255, 255};
    }
    if (world.has<DirectionalLight>(entity) || world.has<PointLight>(entity)) {
        return {255, 225, 120, 255};
    }
    return {200, 205, 215, 255};
}

} // namespace

void draw_flat_grid(const Frame& frame, Canvas& canvas) {
    const bool isometric = !frame.world.query<const IsoGrid>().empty();
    const Affine pixels = isometric ? frame.pixels * plane_from_tiles(frame.view.tiles) *
                                          Affine{.origin = {-0.5F, -0.5F}}
                                    : frame.pixels;

    Bounds2D seen;
    add_corners(seen, pixels.inverse().value_or(Affine()) * Affine::rectangle({}, canvas.size()));

    // The closest power of ten that leaves room between lines. They fade as they draw together.
    constexpr float least_gap = 8;
    constexpr int most_lines = 4096;
    const float unit = glm::length(pixels.x_axis);
    const float spacing =
        std::max(std::pow(10.0F, std::ceil(std::log10(least_gap / unit))), isometric ? 1.0F : 0.0F);
    const float weak = 0.1F * std::min(spacing * unit / (least_gap * 6), 1.0F);

    for (int axis = 0; axis < 2; ++axis) {
        for (int i = 0; i < most_lines; ++i) {
            const float line = std::ceil(seen.low[axis] / spacing) + static_cast<float>(i);
            glm::vec2 from = seen.low;
            glm::vec2 to = seen.high;
            from[axis] = to[axis] = line * spacing;
            if (!(from[axis] <= seen.high[axis])) {
                break;
            }

            const float alpha = line == 0 ? 0.45F : std::fmod(line, 10.0F) == 0 ? 0.2F : weak;
            canvas.add_line(pixels(from), pixels(to), 1, to_rgba({0.7F, 0.75F, 0.8F, alpha}));
        }
    }
}

void draw_collider_outlines(const Frame& frame, bool all, Canvas& canvas) {
    const ColliderOutlines outlines{frame, all, canvas};
    outlines.each_flat<BoxCollider2D>([](auto& box) { return box_points(box.size); });
    outlines.each_flat<CapsuleCollider2D>([](auto& pill) { return capsule_points(pill.size); });
    outlines.each_flat<PolygonCollider2D>([](auto& polygon) { return polygon.points; });
    outlines.each_flat<CircleCollider2D>(
        [](auto& circle) { return capsule_points(glm::vec2(circle.radius * 2)); });
    if (!frame.view.lens) {
        return;
    }

    outlines.each<BoxCollider3D>([](const Pen& pen, const WorldPose& pose, auto& box) {
        pen.box_in_depth(
            box_corners(pose, {box.offset - box.size / 2.0F, box.offset + box.size / 2.0F}));
    });
    outlines.each<SphereCollider3D>([](const Pen& pen, const WorldPose& pose, auto& ball) {
        pen.capsule_in_depth(pose, ball.offset, ball.radius, 0);
    });
    outlines.each<CapsuleCollider3D>([](const Pen& pen, const WorldPose& pose, auto& pill) {
        pen.capsule_in_depth(pose, pill.offset, pill.radius, pill.height);
    });
}

void draw_markers(const Frame& frame, Canvas& canvas) {
    const auto unseen =
        frame.world.query<AnyOf<Transform2D, Transform3D, IsoTransform>,
                          Without<Sprite, Text, Tilemap2D, IsoGrid, MeshRenderer>>();

    unseen.each([&](Entity entity) {
        if (const std::optional<Placement> placement = frame.place(entity)) {
            const glm::vec2 pixel = placement->pixels.origin;
            canvas.add_if_seen(diamond_at(pixel, 8), {.color = {15, 17, 22, 200}}, nullptr, entity);
            canvas.add_if_seen(diamond_at(pixel, 5.5F),
                               {.color = marker_color(frame.world, entity)});
        }
    });
}

void draw_selection(const Frame& frame, std::span<const Entity> selection, const SolidScene& solids,
                    Canvas& canvas) {
    struct Shown {
        std::size_t quads = 0;
        Affine last_quad;
        Bounds2D around;
        const SolidScene::Solid* solid = nullptr;
    };

    std::unordered_map<Entity, Shown> shown;
    for (const Entity entity : selection) {
        if (frame.world.alive(entity)) {
            shown[entity];
        }
    }
    if (shown.empty()) {
        return;
    }

    for (std::size_t i = 0; i < canvas.quads().size(); ++i) {
        if (const auto found = shown.find(canvas.owners()[i]); found != shown.end()) {
            ++found->second.quads;
            found->second.last_quad = canvas.quads()[i].place;
            add_corners(found->second.around, canvas.quads()[i].place);
        }
    }
    for (const SolidScene::Solid& solid : solids.solids()) {
        if (const auto found = shown.find(solid.entity); found != shown.end()) {
            found->second.solid = &solid;
        }
    }

    const Pen pen{frame, canvas, selection_color, 2};
    for (const auto& [entity, what] : shown) {
        if (what.solid != nullptr) {
            pen.box_in_depth(box_corners(what.solid->pose, what.solid->model->bounds));
        }

        if (what.quads == 1) {
            pen.loop(what.last_quad.corners());
        } else if (what.quads > 1) {
            pen.loop(Affine::rectangle(what.around.low, what.around.size()).corners());
        } else if (const auto placement = frame.place(entity); placement && what.solid == nullptr) {
            pen.loop(diamond_at(placement->pixels.origin, 8).corners());
        }
    }
}

} // namespace troupe::drawing
