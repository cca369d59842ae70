#pragma once

#include "drawing/assets/texture.hpp"
#include "drawing/geometry.hpp"

#include <filesystem>
#include <memory>
#include <vector>

namespace troupe {
enum class MeshShape : std::uint8_t;
}

namespace troupe::drawing {

class AssetFiles;

/// For a model's file and those that it names, together.
inline constexpr std::size_t max_model_bytes = std::size_t{256} << 20U;

/// Counting a mesh once for each node that uses it.
inline constexpr std::size_t max_model_vertices = std::size_t{1} << 23U;
inline constexpr std::size_t max_model_triangles = std::size_t{1} << 23U;

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv; ///< From the top left of the texture.
    Rgba color{255, 255, 255, 255};
};

/// The triangles of a model that share a material, counter-clockwise from the front.
struct ModelPart {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F}; ///< In linear light, as are `emission` and vertices'.
    glm::vec3 emission{0.0F, 0.0F, 0.0F};
    const Texture* texture = nullptr;
    float metallic = 0.0F;
    float roughness = 0.6F;

    /// What is more transparent than this is left out, and the rest is opaque. Unless `blended`.
    float cutoff = 0.5F;
    bool blended = false;
    bool two_sided = false;

    /// Whether the indices are pairs, for unlit lines.
    bool lines = false;

    /// The driver's copies, which are made when it is first drawn.
    mutable GlObject vertex_buffer;
    mutable GlObject index_buffer;
};

struct Model {
    std::vector<ModelPart> parts;
    Bounds3D bounds;
    std::vector<std::unique_ptr<Texture>> textures;
};

/// It fills the unit cube around the origin. A cylinder stands along Y, and a plane faces +Y.
Model shape_model(MeshShape shape);

/// Lines one unit apart on the plane of Y = 0, which fade with distance. Every tenth is stronger.
Model ground_grid_model();

/// Reads a glTF or GLB file's default scene, at rest. Throws if it cannot. An image that cannot be
/// loaded is only a complaint.
Model read_model(AssetFiles& files, const std::filesystem::path& file);

} // namespace troupe::drawing
