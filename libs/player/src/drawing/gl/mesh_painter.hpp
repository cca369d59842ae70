#pragma once

#include "drawing/gl/objects.hpp"

#include <cstddef>

namespace troupe::drawing {

class Lens;
class MeshBatches;
class SolidScene;
struct ShadowVolume;

/// Draws a prepared 3D scene: the shadow map, then one instanced call for each batch.
class MeshPainter {
public:
    MeshPainter();

    /// Into the bound framebuffer and the viewport. Returns the number of draw calls.
    std::size_t paint(const SolidScene& scene, const Lens& lens);

private:
    void paint_shadow_map(const ShadowVolume& volume, const MeshBatches& casters);
    void set_lights(const SolidScene& scene, const Lens& lens);

    /// With `program` in use. Shadows are cast by both sides of every triangle.
    void paint_batches(const MeshBatches& batches, const GlObject& program, bool cull_back_faces);

    GlObject program_;
    GlObject shadow_program_;
    GlObject shadow_map_ = GlObject::texture();
    GlObject shadow_framebuffer_ = GlObject::framebuffer();
    GlObject vertex_array_ = GlObject::vertex_array();
    GlObject instances_ = GlObject::buffer();
};

} // namespace troupe::drawing
