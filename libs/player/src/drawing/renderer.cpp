#include "drawing/draw_list.hpp"
#include "drawing/gl/mesh_painter.hpp"
#include "drawing/gl/quad_painter.hpp"

#include <troupe/player/renderer.hpp>

#include <epoxy/gl.h>

namespace troupe {
namespace {

/// Sets what the painters count on and leave alone, whatever else has used the context.
void begin_gl_frame(int width, int height, glm::vec4 background) {
    glViewport(0, 0, width, height);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glCullFace(GL_BACK);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);

    // Shaders multiply colours by their alpha, and the frame stays opaque.
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    glClearColor(background.r, background.g, background.b, 1);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace

struct Renderer::Parts {
    explicit Parts(World& drawn) : world(drawn), list(drawn) {}

    World& world;
    drawing::DrawList list;
    drawing::QuadPainter quads;

    /// Made when first needed: a flat game is spared its shaders and its shadow map.
    std::optional<drawing::MeshPainter> meshes;
};

Renderer::Renderer(World& world) : parts_(std::make_unique<Parts>(world)) {}

Renderer::~Renderer() = default;

DrawStatistics Renderer::draw(const DrawOptions& options) {
    if (options.width <= 0 || options.height <= 0) {
        return {};
    }

    drawing::DrawList& list = parts_->list;
    DrawStatistics statistics = list.prepare(options);
    begin_gl_frame(options.width, options.height, list.background());

    if (!list.solids().seen().batches().empty()) {
        if (!parts_->meshes) {
            parts_->meshes.emplace();
        }
        statistics.draw_calls += parts_->meshes->paint(list.solids(), *list.view().lens);
    }
    statistics.draw_calls += parts_->quads.paint(list.canvas());

    glBindVertexArray(0);
    glUseProgram(0);
    return statistics;
}

bool Renderer::reload_changed_assets() {
    return parts_->list.assets().look_for_changes();
}

View2D Renderer::view_2d() const {
    return parts_->list.view().flat;
}

std::optional<View3D> Renderer::view_3d() const {
    const std::optional<drawing::Lens>& lens = parts_->list.view().lens;
    return lens ? std::optional(lens->view()) : std::nullopt;
}

Entity Renderer::pick(glm::vec2 pixel) const {
    const drawing::DrawList& list = parts_->list;
    const Entity flat =
        list.canvas().pick(pixel, [&](Entity owner) { return parts_->world.alive(owner); });
    return flat || !list.view().lens ? flat : list.solids().pick(*list.view().lens, pixel);
}

std::optional<glm::vec3> Renderer::point_at(glm::vec2 pixel, Entity entity,
                                            std::optional<glm::vec3> normal) const {
    const World& world = parts_->world;
    const drawing::Viewpoint& view = parts_->list.view();
    if (!world.alive(entity)) {
        return std::nullopt;
    }

    const glm::vec3 position = world_position(world, entity);
    const TransformDomain domain = domain_of(world, entity);
    if (domain != TransformDomain::three_d || !view.lens) {
        const glm::vec2 point = view.flat.to_world(pixel, view.size);
        return domain == TransformDomain::isometric ? view.tiles.to_tiles(point, position.z)
                                                    : glm::vec3(point, position.z);
    }

    const ViewRay ray = view.lens->ray(pixel);
    const glm::vec3 across = normal.value_or(view.lens->forward());
    const float distance =
        glm::dot(position - ray.origin, across) / glm::dot(ray.direction, across);
    if (!std::isfinite(distance) || (view.lens->view().perspective && distance <= 0)) {
        return std::nullopt;
    }
    return ray.origin + ray.direction * distance;
}

std::optional<glm::vec2> Renderer::pixel_of(Entity entity) const {
    const World& world = parts_->world;
    const drawing::Viewpoint& view = parts_->list.view();
    if (!world.alive(entity)) {
        return std::nullopt;
    }

    const glm::vec3 position = world_position(world, entity);
    if (domain_of(world, entity) == TransformDomain::three_d && view.lens) {
        return view.lens->view().to_pixel(position, view.size);
    }
    return view.flat.to_pixel(view.tiles.point_of(world, entity, position), view.size);
}

} // namespace troupe
