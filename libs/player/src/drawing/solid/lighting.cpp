#include "drawing/solid/lighting.hpp"

#include "drawing/seniority.hpp"

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>

namespace troupe::drawing {

glm::vec4 to_linear_light(glm::vec4 color) {
    // A cubic that keeps within a part in 500 of the standard's curve, at a fraction of its cost.
    const glm::vec3 c = glm::max(glm::vec3(color), 0.0F);
    return {c * (c * (c * 0.305306F + 0.682171F) + 0.012523F), color.a};
}

Lighting Lighting::of(const Frame& frame, Seniority& seniority) {
    World& world = frame.world;
    const Lens& lens = *frame.view.lens;
    Lighting lighting;

    std::vector<Entity> suns = world.query<const DirectionalLight>().entities();
    std::ranges::sort(suns, {}, [&](Entity entity) {
        return std::pair(!world.get<DirectionalLight>(entity).shadows, seniority.rank(entity));
    });
    suns.resize(std::min(suns.size(), max_suns));

    for (const Entity entity : suns) {
        const auto& light = world.get<DirectionalLight>(entity);
        const WorldPose pose = frame.poses.of(entity);
        const glm::vec3 along = glm::mat3(pose.x_axis, pose.y_axis, pose.z_axis) * light.direction;
        lighting.suns.push_back({unit_or(-along, {0, 1, 0}),
                                 to_linear_light(light.color) * std::max(light.intensity, 0.0F)});
        lighting.shadows = lighting.shadows || light.shadows;
    }

    const auto lamps = world.query<const PointLight>();
    lamps.each([&](Entity entity, const PointLight& light) {
        const glm::vec3 position = frame.poses.of(entity).position;
        if (light.range > 0 && light.intensity > 0 && lens.sees(position, light.range)) {
            lighting.lamps.push_back(
                {position, light.range, to_linear_light(light.color) * light.intensity});
        }
    });
    std::ranges::sort(lighting.lamps, {}, [&](const Lamp& lamp) {
        return glm::distance(lamp.position, lens.view().eye);
    });
    lighting.lamps.resize(std::min(lighting.lamps.size(), max_lamps));

    if (suns.empty() && lamps.empty()) {
        lighting.suns.push_back(
            {glm::normalize(glm::vec3(-0.45F, 0.85F, 0.55F)), {1, 0.97F, 0.92F}});
        lighting.shadows = true;
    }
    return lighting;
}

ShadowVolume ShadowVolume::fit(const Lens& lens, glm::vec3 towards_sun, const Bounds3D& seen,
                               float nearest) {
    const View3D& view = lens.view();
    const float reach = view.perspective ? std::max(30.0F, nearest * 2) : view.half_height * 4;

    glm::vec3 center = seen.center();
    float radius = std::max(glm::length(seen.size()) / 2 * 1.15F, 1e-3F);
    if (radius > reach) {
        const glm::vec3 ahead = view.eye + lens.forward() * (nearest + reach / 2);
        center = glm::clamp(ahead, seen.low, seen.high);
        radius = reach;
    }

    // The map grows in steps and slides by whole texels, so that shadows' edges do not crawl.
    radius = std::exp2(std::ceil(std::log2(radius) * 3) / 3);
    const float texel = radius * 2 / texels_across;
    const glm::mat4 turn = Lens::looking({0, 0, 0}, -towards_sun, {0, 1, 0});
    const glm::vec3 middle = glm::round(glm::vec3(turn * glm::vec4(center, 1)) / texel) * texel;

    return {glm::ortho(middle.x - radius, middle.x + radius, middle.y - radius, middle.y + radius,
                       -middle.z - radius, -middle.z + radius) *
                turn,
            texel};
}

bool ShadowVolume::is_shaded_by(glm::vec3 center, float radius) const {
    const glm::vec4 at = matrix * glm::vec4(center, 1);
    const float reach = 1 + radius / (texel_size * texels_across / 2);
    return std::abs(at.x) <= reach && std::abs(at.y) <= reach && at.z <= reach;
}

} // namespace troupe::drawing
