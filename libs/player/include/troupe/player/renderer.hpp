// Draws a world with OpenGL 3.3. What each component looks like is in docs/drawing.md.
#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>
#include <troupe/player/view.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// What an editor shows on top of the scene.
struct Guides {
    /// World units in 2D, tiles on an isometric grid, and the ground plane in 3D.
    bool grid = false;

    /// The outline of every collider, and not only of those that are `debug_visible`.
    bool colliders = false;

    /// A marker, which can be picked, for each entity that has a transform and nothing to draw.
    bool markers = false;

    /// Each is outlined. Dead ones are skipped.
    std::vector<Entity> selection = {};
};

struct DrawOptions {
    /// Of the bound framebuffer, in pixels. Nothing is drawn unless both are positive.
    int width = 1280;
    int height = 720;

    /// Lines of UTF-8 on a panel in the top left corner.
    std::vector<std::string> overlay = {};

    /// Each stands in for the scene's camera of that kind, and shows every layer.
    std::optional<View2D> view_2d = {};
    std::optional<View3D> view_3d = {};

    Guides guides = {};
};

struct DrawStatistics {
    std::size_t draw_calls = 0;
    std::size_t sprites_drawn = 0;
    std::size_t sprites_culled = 0;
    std::size_t tiles_drawn = 0;
    std::size_t meshes_drawn = 0;
    std::size_t meshes_culled = 0;
};

/// It reads the world between steps and changes nothing in it, but for `outbox(world).warnings`,
/// where it reports each asset that it cannot load, once.
///
/// The same OpenGL 3.3 core context must be current when it is made, draws and is destroyed. The
/// world must have had `install_scene`, and must outlive it.
class Renderer {
public:
    /// Throws Error if the driver refuses the shaders.
    explicit Renderer(World& world);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Clears the bound framebuffer and draws into it. For 3D it needs a depth buffer, and looks
    /// best multisampled. It must hold plain RGBA, with no sRGB conversion; every pixel is opaque.
    DrawStatistics draw(const DrawOptions& options);

    /// Looks at the file of each asset in use, and for each that was missing, and has the next
    /// frame load those that changed. Returns whether any did. Costs a `stat` for each file.
    bool reload_changed_assets();

    // The rest speak of the last frame that was drawn.

    [[nodiscard]] View2D view_2d() const;

    /// Empty if the scene had neither a Camera3D nor a mesh.
    [[nodiscard]] std::optional<View3D> view_3d() const;

    /// The entity that is uppermost at a pixel, or null. Shapes and meshes count by their outlines,
    /// and images and text by their rectangles. Costs about what preparing a frame does.
    [[nodiscard]] Entity pick(glm::vec2 pixel) const;

    /// The world position at which the entity would be drawn at that pixel: in the XY plane for a
    /// Transform2D or no transform, at its present height for an IsoTransform, and for a
    /// Transform3D in the plane through it that is square to `normal`, by default facing the eye.
    /// Empty if the entity is dead, or the pixel does not look at that plane.
    [[nodiscard]] std::optional<glm::vec3> point_at(glm::vec2 pixel, Entity entity,
                                                    std::optional<glm::vec3> normal = {}) const;

    /// Where the entity's origin is drawn. Empty if it is dead, or behind the eye.
    [[nodiscard]] std::optional<glm::vec2> pixel_of(Entity entity) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace troupe
