#pragma once

#include <glm/ext/vector_float4.hpp>
#include <tiny_gltf.h>

#include <filesystem>
#include <string_view>
#include <vector>

namespace troupe::drawing {

class AssetFiles;

/// A glTF or GLB file as tinygltf parses it, which is without checking most indices and offsets.
/// This checks each as it is used, and throws Error for those that are wrong.
class GltfFile {
public:
    GltfFile(AssetFiles& files, const std::filesystem::path& file);

    const tinygltf::Model* operator->() const { return &model_; }

    template <typename T>
    static const T& item(const std::vector<T>& list, int index, std::string_view what) {
        if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
            refuse_index(index, what);
        }
        return list[static_cast<std::size_t>(index)];
    }

    /// An accessor's elements, sparse ones included. Parts that it lacks are 0, but the fourth 1.
    std::vector<glm::vec4> elements(int accessor) const;

    /// An element of an accessor of indices, which must be below `count`.
    static std::uint32_t index_below(glm::vec4 element, std::size_t count);

    /// An image's bytes, still encoded. Empty if its file could not be read.
    std::string_view image_bytes(int image) const;

private:
    struct Layout {
        int view;
        std::size_t offset;
        int component_type;
        int parts;
        bool normalized;
    };

    [[noreturn]] static void refuse_index(int index, std::string_view what);

    std::string_view view_bytes(int view) const;
    std::vector<glm::vec4> read_values(const Layout& layout, std::size_t count) const;

    tinygltf::Model model_;
};

} // namespace troupe::drawing
