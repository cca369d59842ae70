#include "loading/prefab_library.hpp"

#include <troupe/scene/loading.hpp>

#include <algorithm>

namespace troupe::detail {

bool PrefabFile::declares(std::string_view id, std::size_t depth) const {
    if (ids.contains(id)) {
        return true;
    }

    // Following only the longest placement keeps this linear, whatever the files hold.
    for (std::size_t slash = id.rfind('/');
         slash != id.npos && slash != 0 && depth < max_scene_depth;
         slash = id.rfind('/', slash - 1)) {
        if (const auto found = ids.find(id.substr(0, slash));
            found != ids.end() && found->second != nullptr) {
            return found->second->declares(id.substr(slash + 1), depth + 1);
        }
    }
    return false;
}

const PrefabFile& PrefabLibrary::open(const Project& project, std::string_view uri) {
    if (const auto known = files_.find(uri); known != files_.end()) {
        return known->second;
    }

    PrefabFile& prefab = files_[std::string(uri)];
    prefab.uri = uri;
    if (uri.starts_with("prefab://")) {
        prefab.resolution = project.resolve(uri);
    } else {
        prefab.resolution.problem = json_quoted(uri) + " is not a prefab:// URI";
        prefab.resolution.hint = "prefab://a/b stands for prefabs/a/b.prefab.json";
    }

    if (prefab.resolution) {
        prefab.stamp = FileStamp::of(prefab.resolution.file);
        prefab.document = JsonDocument::read(prefab.resolution.file, prefab.faults);
    }
    if (prefab.document) {
        prefab.size.bytes = static_cast<double>(prefab.document->source().text().size());
        survey(project, prefab, prefab.document->root()["entities"]);
        survey(project, prefab, prefab.document->root()["instances"]);
    }

    prefab.is_surveyed = true;
    return prefab;
}

bool PrefabLibrary::is_outdated(const Project& project) const {
    return std::ranges::any_of(files_, [&](const auto& entry) {
        const auto& [uri, prefab] = entry;
        return prefab.resolution
                   ? prefab.stamp.is_outdated_by(FileStamp::of(prefab.resolution.file))
                   : uri.starts_with("prefab://") && project.resolve(uri);
    });
}

void PrefabLibrary::survey(const Project& project, PrefabFile& prefab, JsonValue list) {
    // Anything deeper is refused when it is expanded.
    if (depth_ > 2 * max_scene_depth + 1) {
        return;
    }

    ++depth_;
    for (const JsonValue entry : list.elements()) {
        const PrefabFile* placed = nullptr;
        if (const JsonValue uri = entry["prefab"]) {
            placed = &open(project, uri.string());
            if (placed->is_surveyed) {
                prefab.size.entities += placed->size.entities;
                prefab.size.placements += placed->size.placements;
                prefab.size.bytes += placed->size.bytes;
            }
            prefab.size.placements += 1;
        } else {
            prefab.size.entities += 1;
            survey(project, prefab, entry["children"]);
        }
        prefab.ids.emplace(entry["id"].string(), placed);
    }
    --depth_;
}

} // namespace troupe::detail
