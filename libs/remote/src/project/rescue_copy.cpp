#include "project/rescue_copy.hpp"

#include <troupe/scene/files.hpp>

namespace troupe::remote {

namespace {

std::filesystem::path numbered_copy(const SceneFile& scene, int number) {
    return scene.path().string() + ".unsaved" + (number == 1 ? "" : "-" + std::to_string(number));
}

int count_copies(const SceneFile& scene) {
    int count = 0;
    std::error_code ignored;
    while (exists(symlink_status(numbered_copy(scene, count + 1), ignored))) {
        ++count;
    }
    return count;
}

} // namespace

std::optional<std::filesystem::path> write_rescue_copy(const SceneFile& scene) {
    if (!scene.is_modified()) {
        return std::nullopt;
    }

    std::filesystem::path copy = numbered_copy(scene, count_copies(scene) + 1);
    write_file_atomically(copy, scene.text());
    return copy;
}

std::optional<std::filesystem::path> find_rescue_copy(const SceneFile& scene) {
    const int count = count_copies(scene);
    return count > 0 ? std::optional(numbered_copy(scene, count)) : std::nullopt;
}

bool is_rescue_copy(const std::filesystem::path& file) {
    return file.extension().string().starts_with(".unsaved");
}

Insurance::Insurance(const SceneFile& scene) {
    try {
        copy_ = write_rescue_copy(scene);
    } catch (const Error&) {
        copy_.reset();
    }
}

Insurance::~Insurance() {
    if (copy_) {
        std::error_code ignored;
        std::filesystem::remove(*copy_, ignored);
    }
}

} // namespace troupe::remote
