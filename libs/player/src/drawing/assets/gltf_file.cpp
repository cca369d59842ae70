#include "drawing/assets/gltf_file.hpp"

#include "drawing/assets/asset_files.hpp"
#include "drawing/assets/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace troupe::drawing {
namespace {

/// What tinygltf's callbacks share. They may not throw through it, so they keep their errors.
struct GltfSources {
    AssetFiles& files;
    const std::filesystem::path& file;
    std::size_t bytes_left;
    std::vector<AssetError> errors = {};
};

/// tinygltf is given no base folder, so `path` is as the model has it, less its percent signs.
bool read_beside_model(std::vector<unsigned char>* out, std::string* problem,
                       const std::string& path, void* shared) {
    auto& sources = *static_cast<GltfSources*>(shared);
    try {
        const std::string bytes =
            sources.files.read(sources.files.find_beside(sources.file, path), max_model_bytes);
        if (bytes.size() > sources.bytes_left) {
            throw AssetError::in(sources.file, "its files are larger than 256 MiB together");
        }

        sources.bytes_left -= bytes.size();
        out->assign(bytes.begin(), bytes.end());
        return true;
    } catch (const AssetError& error) {
        sources.errors.push_back(error);
        *problem = error.what();
        return false;
    }
}

/// Images are decoded only when a material is found to use them. One in a buffer view is left
/// there, since tinygltf has not checked that `bytes` lie within the buffer.
bool keep_image_encoded(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                        const unsigned char* bytes, int size, void*) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/// The JSON of either kind of file. tinygltf follows its nesting by recursion, so Troupe's reader,
/// which has a limit and gives positions, sees it first.
std::shared_ptr<const JsonDocument> checked_json(std::string text,
                                                 const std::filesystem::path& file) {
    Diagnostics faults;
    auto document = JsonDocument::parse(std::move(text), display_name(file), faults);
    if (!document) {
        const Diagnostic first = faults.sorted().front();
        throw AssetError(first.location, "it is not a glTF model: " + first.message);
    }

    for (const JsonValue extension : document->root()["extensionsRequired"].elements()) {
        if (extension.string().ends_with("_compression")) {
            throw AssetError::in(file, fmt::format("it needs {}", extension.spelling()),
                                 "export it without mesh compression");
        }
    }
    return document;
}

/// The first chunk of a GLB file, once all its chunks are known to lie within it.
std::string json_of_glb(std::string_view bytes) {
    constexpr std::size_t file_header = 12;
    constexpr std::size_t chunk_header = 8;

    const auto length_at = [&](std::size_t at) {
        std::uint32_t length = 0;
        if (at + chunk_header <= bytes.size()) {
            std::memcpy(&length, bytes.data() + at, sizeof length);
        }
        if (at + chunk_header + length > bytes.size()) {
            throw Error("the model is cut short");
        }
        return std::size_t{length};
    };

    const std::size_t length = length_at(file_header);
    if (const std::size_t next = file_header + chunk_header + length; next < bytes.size()) {
        length_at(next);
    }
    return std::string(bytes.substr(file_header + chunk_header, length));
}

template <typename Stored>
float component_at(const char* at, bool normalized) {
    Stored stored;
    std::memcpy(&stored, at, sizeof stored);

    const auto value = static_cast<float>(stored);
    constexpr auto most = static_cast<float>(std::numeric_limits<Stored>::max());
    return normalized && std::is_integral_v<Stored> ? std::max(value / most, -1.0F) : value;
}

struct ComponentFormat {
    std::size_t bytes;
    float (*read)(const char* at, bool normalized);
};

ComponentFormat component_format(int type) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return {1, component_at<std::int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return {1, component_at<std::uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return {2, component_at<std::int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return {2, component_at<std::uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return {4, component_at<std::uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return {4, component_at<float>};
    default:
        throw Error(fmt::format("an accessor has the unknown component type {}", type));
    }
}

} // namespace

GltfFile::GltfFile(AssetFiles& files, const std::filesystem::path& file) {
    const std::string bytes = files.read(file, max_model_bytes);
    const bool binary = bytes.starts_with("glTF");
    const auto json = checked_json(binary ? json_of_glb(bytes) : bytes, file);

    GltfSources sources{files, file, max_model_bytes - bytes.size()};
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keep_image_encoded, nullptr);
    parser.SetFsCallbacks({[](const std::string&, void*) { return true; },
                           [](const std::string& path, void*) { return path; }, read_beside_model,
                           nullptr, &sources});

    std::string problem;
    std::string ignored;
    const std::string& text = json->source().text();
    const bool parsed =
        binary ? parser.LoadBinaryFromMemory(&model_, &problem, &ignored,
                                             reinterpret_cast<const unsigned char*>(bytes.data()),
                                             static_cast<unsigned>(bytes.size()))
               : parser.LoadASCIIFromString(&model_, &problem, &ignored, text.data(),
                                            static_cast<unsigned>(text.size()), "");

    if (!parsed && sources.errors.empty()) {
        throw Error("it is not a glTF model: " + problem.substr(0, problem.find('\n')));
    }
    if (!parsed) {
        throw AssetError(sources.errors.front());
    }
    for (const AssetError& error : sources.errors) {
        files.complain(error);
    }
}

std::vector<glm::vec4> GltfFile::elements(int accessor) const {
    // A float holds every whole number up to here, so that indices can be read as the rest are.
    static_assert(max_model_vertices <= std::size_t{1} << 24U);

    const tinygltf::Accessor& format = item(model_.accessors, accessor, "accessor");
    const int parts = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(format.type));
    if (parts < 1 || parts > 4 || format.count > 3 * max_model_triangles) {
        throw Error(fmt::format("accessor {} is of the wrong type, or too long", accessor));
    }

    const auto read = [&](int view, std::size_t offset, std::size_t count) {
        return read_values({view, offset, format.componentType, parts, format.normalized}, count);
    };
    std::vector<glm::vec4> values = format.bufferView >= 0
                                        ? read(format.bufferView, format.byteOffset, format.count)
                                        : std::vector(format.count, glm::vec4(0, 0, 0, 1));

    if (const auto& sparse = format.sparse; sparse.isSparse) {
        const std::size_t count = std::min(static_cast<std::size_t>(sparse.count), format.count);
        const auto places = read_values({sparse.indices.bufferView,
                                         static_cast<std::size_t>(sparse.indices.byteOffset),
                                         sparse.indices.componentType, 1, false},
                                        count);
        const auto changes = read(sparse.values.bufferView,
                                  static_cast<std::size_t>(sparse.values.byteOffset), count);

        for (std::size_t i = 0; i < count; ++i) {
            values[index_below(places[i], values.size())] = changes[i];
        }
    }
    return values;
}

std::uint32_t GltfFile::index_below(glm::vec4 element, std::size_t count) {
    const bool fits = element.x >= 0 && element.x < static_cast<double>(count);
    if (!fits) {
        throw Error(fmt::format("an index is {}, where there are {} vertices", element.x, count));
    }
    return static_cast<std::uint32_t>(element.x);
}

std::string_view GltfFile::image_bytes(int image) const {
    const tinygltf::Image& found = item(model_.images, image, "image");
    if (found.bufferView >= 0) {
        return view_bytes(found.bufferView);
    }
    return {reinterpret_cast<const char*>(found.image.data()), found.image.size()};
}

void GltfFile::refuse_index(int index, std::string_view what) {
    throw Error(fmt::format("it has no {} {}", what, index));
}

std::string_view GltfFile::view_bytes(int view) const {
    const tinygltf::BufferView& part = item(model_.bufferViews, view, "buffer view");
    const std::vector<unsigned char>& data = item(model_.buffers, part.buffer, "buffer").data;
    if (part.byteOffset > data.size() || part.byteLength > data.size() - part.byteOffset) {
        throw Error(fmt::format("buffer view {} goes beyond its buffer", view));
    }
    return {reinterpret_cast<const char*>(data.data()) + part.byteOffset, part.byteLength};
}

std::vector<glm::vec4> GltfFile::read_values(const Layout& layout, std::size_t count) const {
    const std::string_view bytes = view_bytes(layout.view);
    const ComponentFormat format = component_format(layout.component_type);
    const std::size_t size = format.bytes * static_cast<std::size_t>(layout.parts);
    const std::size_t stride =
        std::max(item(model_.bufferViews, layout.view, "buffer view").byteStride, size);

    if (count != 0 && (layout.offset > bytes.size() || size > bytes.size() - layout.offset ||
                       count - 1 > (bytes.size() - layout.offset - size) / stride)) {
        throw Error(fmt::format("an accessor goes beyond buffer view {}", layout.view));
    }

    std::vector<glm::vec4> values(count, glm::vec4(0, 0, 0, 1));
    for (std::size_t i = 0; i < count; ++i) {
        const char* next = bytes.data() + layout.offset + i * stride;
        for (int part = 0; part < layout.parts; ++part, next += format.bytes) {
            values[i][part] = format.read(next, layout.normalized);
        }
    }
    return values;
}

} // namespace troupe::drawing
