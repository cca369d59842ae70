#include "drawing/solid/solid_scene.hpp"

#include "drawing/assets/assets.hpp"

#include <troupe/player/renderer.hpp>

#include <glm/matrix.hpp>

#include <algorithm>

namespace troupe::drawing {
namespace {

glm::mat3 axes_of(const WorldPose& pose) {
    return {pose.x_axis, pose.y_axis, pose.z_axis};
}

/// How far along the ray it meets the triangle, from either side.
std::optional<float> meeting(const ViewRay& ray, glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::mat3 sides(b - a, c - a, -ray.direction);
    const glm::vec3 found = glm::inverse(sides) * (ray.origin - a);
    const bool inside = found.x >= 0 && found.y >= 0 && found.x + found.y <= 1;
    return inside ? std::optional(found.z) : std::nullopt;
}

} // namespace

std::array<glm::vec3, 8> box_corners(const WorldPose& pose, const Bounds3D& box) {
    std::array<glm::vec3, 8> all{};
    for (unsigned i = 0; i < all.size(); ++i) {
        const glm::vec3 side(i & 1U, i >> 1U & 1U, i >> 2U);
        all[i] = pose.apply(box.low + side * box.size());
    }
    return all;
}

SolidScene::SolidScene(World& world, Assets& assets, Seniority& seniority)
    : world_(world),
      assets_(assets),
      seniority_(seniority),
      shapes_{shape_model(MeshShape::cube), shape_model(MeshShape::sphere),
              shape_model(MeshShape::cylinder), shape_model(MeshShape::plane)} {}

Bounds3D SolidScene::bounds(const Frame& frame) {
    place_all(frame);

    Bounds3D all;
    for (const Solid& solid : solids_) {
        for (const glm::vec3 corner : box_corners(solid.pose, solid.model->bounds)) {
            all.add(corner);
        }
    }
    return all;
}

void SolidScene::prepare(const Frame& frame, bool with_grid, DrawStatistics& statistics) {
    solids_.clear();
    seen_.start();
    casters_.start();
    shadow_volume_.reset();
    if (!frame.view.lens) {
        return;
    }

    const Lens& lens = *frame.view.lens;
    place_all(frame);
    lighting_ = Lighting::of(frame, seniority_);

    Bounds3D in_view;
    float nearest = lens.view().far_clip;
    for (Solid& solid : solids_) {
        solid.seen = lens.sees(solid.center, solid.radius);
        if (solid.seen) {
            in_view.add(solid.center - solid.reach);
            in_view.add(solid.center + solid.reach);
            nearest = std::min(nearest, glm::distance(solid.center, lens.view().eye));
            ++statistics.meshes_drawn;
        }
    }
    statistics.meshes_culled = world_.query<const MeshRenderer>().count() - statistics.meshes_drawn;

    if (lighting_.shadows && !in_view.empty()) {
        shadow_volume_ = ShadowVolume::fit(lens, lighting_.suns[0].towards, in_view, nearest);
    }

    for (const Solid& solid : solids_) {
        const bool casts =
            shadow_volume_ && shadow_volume_->is_shaded_by(solid.center, solid.radius);
        if (solid.seen || casts) {
            add_to_batches(solid, casts, lens.depth(solid.center));
        }
    }
    if (with_grid) {
        add_grid(lens);
    }
    seen_.finish();
    casters_.finish();
}

Entity SolidScene::pick(const Lens& lens, glm::vec2 pixel) const {
    const ViewRay ray = lens.ray(pixel);
    const float slant = glm::dot(ray.direction, lens.forward());
    const float least = lens.view().near_clip / slant;
    float nearest = lens.view().far_clip / slant;
    Entity found;

    for (const Solid& solid : solids_) {
        const float miss = glm::length(glm::cross(solid.center - ray.origin, ray.direction));
        if (!solid.seen || miss > solid.radius || !world_.alive(solid.entity)) {
            continue;
        }

        for (const ModelPart& part : solid.model->parts) {
            const auto corner = [&](std::size_t i) {
                return solid.pose.apply(part.vertices[part.indices[i]].position);
            };
            for (std::size_t i = 0; i < part.indices.size(); i += 3) {
                const auto distance = meeting(ray, corner(i), corner(i + 1), corner(i + 2));
                if (distance && *distance >= least && *distance < nearest) {
                    nearest = *distance;
                    found = solid.entity;
                }
            }
        }
    }
    return found;
}

void SolidScene::place_all(const Frame& frame) {
    solids_.clear();

    world_.query<const MeshRenderer>().each([&](Entity entity, const MeshRenderer& renderer) {
        if (!frame.solid_layers.shows(world_, entity)) {
            return;
        }

        const Model* model =
            renderer.model.empty()
                ? &shapes_[static_cast<std::size_t>(renderer.shape) % shapes_.size()]
                : assets_.model(renderer.model);
        Solid solid{entity, model != nullptr ? model : shapes_.data(), model == nullptr, false,
                    frame.poses.of(entity)};
        solid.pose.x_axis *= renderer.size.x;
        solid.pose.y_axis *= renderer.size.y;
        solid.pose.z_axis *= renderer.size.z;

        const glm::mat3 axes = axes_of(solid.pose);
        const glm::vec3 half = solid.model->bounds.size() / 2.0F;
        solid.center = solid.pose.position + axes * solid.model->bounds.center();
        solid.reach =
            glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
        solid.radius = glm::length(solid.reach);

        if (std::isfinite(solid.radius + glm::dot(solid.center, solid.center))) {
            solids_.push_back(solid);
        }
    });
}

void SolidScene::add_grid(const Lens& lens) {
    const View3D& view = lens.view();
    const float extent = view.perspective ? glm::distance(view.eye, view.target) : view.half_height;
    const float spacing = std::pow(10.0F, std::floor(std::log10(std::max(extent / 3, 1.0F))));

    // It slides by its strong lines, and floats a little so as to show on a floor.
    glm::vec3 middle = glm::round(view.target / (spacing * 10)) * (spacing * 10);
    middle.y = spacing / 200;

    const WorldPose pose{{spacing, 0, 0}, {0, 1, 0}, {0, 0, spacing}, middle};
    seen_.add({.part = grid_.parts.data(), .blended = true}, {pose, glm::vec4(1), 0, 1},
              view.far_clip);
}

void SolidScene::add_to_batches(const Solid& solid, bool casts, float depth) {
    const auto& renderer = world_.get<MeshRenderer>(solid.entity);
    const auto* material = world_.try_get<Material>(solid.entity);
    static const Material matt{.roughness = 1};

    glm::vec4 color =
        to_linear_light(material != nullptr ? renderer.color * material->color : renderer.color);
    const std::string& uri =
        material != nullptr && !material->texture.empty() ? material->texture : renderer.texture;
    const Texture* texture = uri.empty() ? nullptr : assets_.texture(uri);
    if (solid.is_placeholder || (texture == nullptr && !uri.empty())) {
        texture = &assets_.placeholder();
        color = {1, 1, 1, color.a};
        material = &matt;
    }

    const bool mirrored = glm::determinant(axes_of(solid.pose)) < 0;
    for (const ModelPart& part : solid.model->parts) {
        const MeshInstance instance{solid.pose, color * part.color,
                                    material != nullptr ? material->metallic : part.metallic,
                                    material != nullptr ? material->roughness : part.roughness};
        const MeshStyle style{&part, texture != nullptr ? texture : part.texture,
                              renderer.wireframe, mirrored, part.blended || color.a < 1};
        if (solid.seen) {
            seen_.add(style, instance, depth);
        }
        if (casts && !style.blended && !style.wireframe) {
            casters_.add(style, instance, depth);
        }
    }
}

} // namespace troupe::drawing
