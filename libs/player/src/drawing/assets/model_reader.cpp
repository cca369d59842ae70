#include "drawing/assets/asset_files.hpp"
#include "drawing/assets/gltf_file.hpp"
#include "drawing/assets/model.hpp"

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <numeric>

namespace troupe::drawing {
namespace {

/// As many of `numbers` as fit, over `values`.
template <typename Vector>
Vector overlaid(Vector values, const std::vector<double>& numbers, std::size_t first = 0) {
    for (int i = 0; i < Vector::length() && first + i < numbers.size(); ++i) {
        values[i] = static_cast<float>(numbers[first + i]);
    }
    return values;
}

glm::mat4 local_matrix(const tinygltf::Node& node) {
    glm::mat4 matrix(1);
    if (!node.matrix.empty()) {
        for (int column = 0; column < 4; ++column) {
            matrix[column] = overlaid(matrix[column], node.matrix, std::size_t{4} * column);
        }
        return matrix;
    }

    const glm::vec4 turn = overlaid(glm::vec4(0, 0, 0, 1), node.rotation);
    matrix = glm::translate(matrix, overlaid(glm::vec3(0), node.translation));
    matrix *= glm::mat4_cast(glm::quat(turn.w, turn.x, turn.y, turn.z));
    return glm::scale(matrix, overlaid(glm::vec3(1), node.scale));
}

/// Three indices for each triangle of a list, a strip or a fan.
std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(indices.size() / 3 * 3);
        return indices;
    }

    std::vector<std::uint32_t> corners;
    for (std::size_t i = 2; i < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            corners.insert(corners.end(), {indices[0], indices[i - 1], indices[i]});
        } else {
            corners.insert(corners.end(),
                           {indices[i - 2], indices[i - 1 + i % 2], indices[i - i % 2]});
        }
    }
    return corners;
}

/// Flattens the tree of nodes: their transforms go into the vertices, and all the triangles of one
/// material into one part, which is then one draw call.
class ModelReader {
public:
    ModelReader(AssetFiles& files, const std::filesystem::path& file)
        : files_(files), file_(file), gltf_(files, file) {}

    Model read() && {
        if (gltf_->scenes.empty()) {
            throw Error("the model has no scene");
        }

        std::vector<std::pair<int, glm::mat4>> waiting;
        const int scene = std::max(gltf_->defaultScene, 0);
        for (const int root : GltfFile::item(gltf_->scenes, scene, "scene").nodes) {
            waiting.emplace_back(root, glm::mat4(1));
        }

        std::vector<bool> met(gltf_->nodes.size());
        while (!waiting.empty()) {
            const auto [index, parent] = waiting.back();
            waiting.pop_back();

            const tinygltf::Node& node = GltfFile::item(gltf_->nodes, index, "node");
            if (met[index]) {
                throw Error(fmt::format("node {} has two parents, or is its own ancestor", index));
            }
            met[index] = true;

            const glm::mat4 matrix = parent * local_matrix(node);
            for (const int child : node.children) {
                waiting.emplace_back(child, matrix);
            }
            if (node.mesh >= 0) {
                add_mesh(GltfFile::item(gltf_->meshes, node.mesh, "mesh"), matrix);
            }
        }

        if (model_.bounds.empty()) {
            throw Error("the model has no triangles");
        }
        return std::move(model_);
    }

private:
    void add_mesh(const tinygltf::Mesh& mesh, const glm::mat4& matrix) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            count(1, 1);
            if (primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
                primitive.attributes.contains("POSITION")) {
                add_primitive(primitive, matrix);
            }
        }
    }

    void add_primitive(const tinygltf::Primitive& primitive, const glm::mat4& matrix) {
        std::vector<Vertex> vertices = read_vertices(primitive, matrix);

        std::vector<std::uint32_t> corners;
        if (primitive.indices >= 0) {
            for (const glm::vec4 element : gltf_.elements(primitive.indices)) {
                corners.push_back(GltfFile::index_below(element, vertices.size()));
            }
        } else {
            corners.resize(vertices.size());
            std::iota(corners.begin(), corners.end(), 0);
        }
        corners = as_triangles(std::move(corners), primitive.mode);
        count(vertices.size(), corners.size() / 3);

        ModelPart& part = part_for(primitive.material);
        const auto first = static_cast<std::uint32_t>(part.vertices.size());
        const bool mirrored = glm::determinant(glm::mat3(matrix)) < 0;

        for (std::size_t i = 0; i < corners.size(); ++i) {
            const std::uint32_t corner = corners[mirrored ? corners.size() - 1 - i : i];
            part.indices.push_back(first + corner);
            model_.bounds.add(vertices[corner].position);
        }
        part.vertices.insert(part.vertices.end(), vertices.begin(), vertices.end());
    }

    /// With no normals they are left at zero, and the shader gives each triangle its own.
    std::vector<Vertex> read_vertices(const tinygltf::Primitive& primitive,
                                      const glm::mat4& matrix) {
        std::vector<Vertex> vertices;
        for (const glm::vec4 position : gltf_.elements(primitive.attributes.at("POSITION"))) {
            vertices.push_back({matrix * glm::vec4(glm::vec3(position), 1), {}, {}});
        }

        const auto fill = [&](const std::string& name, auto store) {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) {
                return;
            }

            const std::vector<glm::vec4> values = gltf_.elements(found->second);
            if (values.size() != vertices.size()) {
                throw Error(fmt::format("a mesh has {} positions, but {} of {}", vertices.size(),
                                        values.size(), name));
            }
            for (std::size_t i = 0; i < values.size(); ++i) {
                store(vertices[i], values[i]);
            }
        };

        const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(matrix)));
        fill("NORMAL", [&](Vertex& vertex, glm::vec4 normal) {
            vertex.normal = unit_or(for_normals * glm::vec3(normal), {});
        });
        fill("TEXCOORD_0", [](Vertex& vertex, glm::vec4 uv) { vertex.uv = uv; });
        fill("COLOR_0", [](Vertex& vertex, glm::vec4 color) { vertex.color = to_rgba(color); });
        return vertices;
    }

    void count(std::size_t vertices, std::size_t triangles) {
        vertices_ += vertices;
        triangles_ += triangles;
        if (vertices_ > max_model_vertices || triangles_ > max_model_triangles) {
            throw Error(fmt::format("the model has more than {} vertices or triangles",
                                    max_model_vertices));
        }
    }

    ModelPart& part_for(int material) {
        const auto [known, is_new] = parts_.try_emplace(material, model_.parts.size());
        if (is_new) {
            ModelPart& part = model_.parts.emplace_back();
            if (material >= 0) {
                read_material(GltfFile::item(gltf_->materials, material, "material"), part);
            }
        }
        return model_.parts[known->second];
    }

    void read_material(const tinygltf::Material& material, ModelPart& part) {
        const tinygltf::PbrMetallicRoughness& surface = material.pbrMetallicRoughness;
        const bool opaque = material.alphaMode != "BLEND" && material.alphaMode != "MASK";

        part.color = overlaid(part.color, surface.baseColorFactor);
        part.blended = material.alphaMode == "BLEND";
        part.cutoff = opaque ? 0.0F : static_cast<float>(material.alphaCutoff);
        part.two_sided = material.doubleSided;

        // These factors only scale their maps, which are not drawn, and would mislead without them.
        if (surface.metallicRoughnessTexture.index < 0) {
            part.metallic = static_cast<float>(surface.metallicFactor);
            part.roughness = static_cast<float>(surface.roughnessFactor);
        }
        if (material.emissiveTexture.index < 0) {
            part.emission = overlaid(part.emission, material.emissiveFactor);
        }

        int picture = surface.baseColorTexture.index;
        if (const auto older = material.extensions.find("KHR_materials_pbrSpecularGlossiness");
            older != material.extensions.end() && picture < 0) {
            picture = read_diffuse(older->second, part);
        }
        if (picture >= 0) {
            part.texture = texture_for(GltfFile::item(gltf_->textures, picture, "texture"), opaque);
        }
    }

    /// Many older models have their colour only in this extension. Returns the texture.
    static int read_diffuse(const tinygltf::Value& material, ModelPart& part) {
        part.metallic = 0;
        if (material.Has("diffuseFactor") && material.Get("diffuseFactor").ArrayLen() == 4) {
            for (int i = 0; i < 4; ++i) {
                part.color[i] =
                    static_cast<float>(material.Get("diffuseFactor").Get(i).GetNumberAsDouble());
            }
        }

        const bool has_picture =
            material.Has("diffuseTexture") && material.Get("diffuseTexture").Has("index");
        return has_picture ? material.Get("diffuseTexture").Get("index").GetNumberAsInt() : -1;
    }

    const Texture* texture_for(const tinygltf::Texture& wanted, bool opaque) {
        const Texture*& known = textures_[{wanted.source, opaque}];
        if (known != nullptr) {
            return known;
        }

        auto texture = std::make_unique<Texture>(placeholder_texture());
        try {
            // The file of an image with no bytes has been complained of already.
            if (const std::string_view bytes = gltf_.image_bytes(wanted.source); !bytes.empty()) {
                if (texels_ >= max_texels_of_an_asset) {
                    throw Error("the model's images already have 268,435,456 pixels");
                }
                *texture = decode_texture(bytes, opaque);
                texels_ += texture->texels.size();
            }
        } catch (const Error& error) {
            files_.complain(
                AssetError::in(file_, fmt::format("image {}: {}", wanted.source, error.what())));
        }

        const bool nearest = wanted.sampler >= 0 &&
                             GltfFile::item(gltf_->samplers, wanted.sampler, "sampler").magFilter ==
                                 TINYGLTF_TEXTURE_FILTER_NEAREST;
        texture->filter = nearest ? TextureFilter::nearest : TextureFilter::linear;
        return known = model_.textures.emplace_back(std::move(texture)).get();
    }

    AssetFiles& files_;
    const std::filesystem::path& file_;
    GltfFile gltf_;
    Model model_;

    std::map<int, std::size_t> parts_;
    std::map<std::pair<int, bool>, const Texture*> textures_;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
    std::size_t texels_ = 0;
};

} // namespace

Model read_model(AssetFiles& files, const std::filesystem::path& file) {
    return ModelReader(files, file).read();
}

} // namespace troupe::drawing
