#pragma once

#include "loading/component_catalog.hpp"
#include "loading/prefab_library.hpp"

#include <troupe/scene/loading.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace troupe::detail {

/// On each entity that a prefab gave: the full id of its innermost placement.
struct Placed {
    std::string placement;
};

/// The entities that an entity's script properties named when it was made. Those are plain text, so
/// it is this that a clone remaps, and that tells a dead entity from the next to take its id.
struct Mentions {
    static constexpr Storage storage = Storage::sparse;

    std::map<std::string, Entity> by_id;
};

void describe(Reflect<Placed>& type);
void describe(Reflect<Mentions>& type);

struct LoadedScene {
    std::string id;
    /// From the project's root, so that a save of it opens wherever the project is.
    std::string file;
    std::vector<Entity> entities;
};

/// A world resource. It is simulation state, which checkpoints and saves hold with the entities.
struct ScenesInPlay {
    std::vector<LoadedScene> loaded;
    std::optional<std::string> requested;
};

/// A world resource: the project, what has been read from it, and who is listening.
struct SceneState {
    static constexpr bool copyable = false;

    SceneState(Project opened, SceneOptions chosen) : project(std::move(opened)), options(chosen) {}

    /// `Project::resolve`, asking the file system once for each URI.
    const ResolvedFile& resolve(std::string_view uri) {
        auto known = resolutions.find(uri);
        if (known == resolutions.end()) {
            known = resolutions.emplace(uri, project.resolve(uri)).first;
        }
        return known->second;
    }

    /// So that the next load sees the files as they are now.
    void forget_files() {
        prefabs.clear();
        resolutions.clear();
    }

    Project project;
    SceneOptions options;

    ComponentCatalog components;
    PrefabLibrary prefabs;
    std::map<std::string, ResolvedFile, std::less<>> resolutions;

    /// By `LoadedScene::file`.
    std::map<std::string, FileStamp> scene_stamps;

    std::vector<std::function<void(World&, std::span<const Entity>)>> listeners;
};

void describe(Reflect<LoadedScene>& type);
void describe(Reflect<ScenesInPlay>& type);
void describe(Reflect<SceneState>& type);

} // namespace troupe::detail
