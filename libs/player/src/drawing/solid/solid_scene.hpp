#pragma once

#include "drawing/solid/lighting.hpp"
#include "drawing/solid/mesh_batches.hpp"

namespace troupe {
struct DrawStatistics;
}

namespace troupe::drawing {

class Assets;

/// In the world. Bits 0 to 2 of an index pick the sides of the box along X, Y and Z.
std::array<glm::vec3, 8> box_corners(const WorldPose& pose, const Bounds3D& box);

/// Finds the meshes, lights and shadows of a frame. It calls no OpenGL.
class SolidScene {
public:
    /// An entity's model, placed.
    struct Solid {
        Entity entity;
        const Model* model;
        bool is_placeholder;
        bool seen;

        /// From the model's space to the world's, so with the renderer's `size`.
        WorldPose pose;

        // An upright box around it, and a ball around that.
        glm::vec3 center;
        glm::vec3 reach;
        float radius;
    };

    SolidScene(World& world, Assets& assets, Seniority& seniority);

    /// Around every mesh, for a scene with no camera.
    Bounds3D bounds(const Frame& frame);

    /// Replaces all that follows. With no 3D view, there is then nothing.
    void prepare(const Frame& frame, bool with_grid, DrawStatistics& statistics);

    const std::vector<Solid>& solids() const { return solids_; }
    const Lighting& lighting() const { return lighting_; }
    const MeshBatches& seen() const { return seen_; }

    const std::optional<ShadowVolume>& shadow_volume() const { return shadow_volume_; }
    const MeshBatches& casters() const { return casters_; }

    /// The entity of the first triangle that the ray meets in front of the near plane, or null.
    Entity pick(const Lens& lens, glm::vec2 pixel) const;

private:
    void place_all(const Frame& frame);
    void add_grid(const Lens& lens);
    void add_to_batches(const Solid& solid, bool casts, float depth);

    World& world_;
    Assets& assets_;
    Seniority& seniority_;
    std::array<Model, 4> shapes_;
    Model grid_ = ground_grid_model();

    std::vector<Solid> solids_;
    Lighting lighting_;
    std::optional<ShadowVolume> shadow_volume_;
    MeshBatches seen_;
    MeshBatches casters_;
};

} // namespace troupe::drawing
