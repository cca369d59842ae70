// A project: its settings, and the files that its URIs stand for.
#pragma once

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/input.hpp>
#include <troupe/scene/json.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// The newest `format_version` of project, scene and prefab files that this build reads.
inline constexpr int scene_format_version = 1;

// The settings, by their keys in the project file. docs/formats.md says what each means.

struct SimulationSettings {
    double fixed_timestep = 1.0 / 60.0;
    std::uint64_t random_seed = 1;
    std::uint32_t maximum_fixed_steps_per_frame = 4;
    std::uint32_t max_entities = 1U << 20U;
};

struct PhysicsSettings {
    std::array<float, 2> gravity{0.0F, -9.81F};

    /// Each layer, and those that it collides with.
    std::map<std::string, std::vector<std::string>> layers;
};

struct ScriptingSettings {
    std::string language = "lua54";

    /// The scripts with no owner, by URI or `require` name: `modules` in order, then `entry`.
    std::vector<std::string> global_scripts;

    double time_budget_seconds = 2.0;
    std::size_t memory_budget_bytes = std::size_t{1} << 30U;
};

/// One entry of `migrations`: a step that brings older saves up to date.
struct MigrationStep {
    enum class Action : std::uint8_t { rename_component, rename_field, remove_component };

    std::uint32_t version = 1;
    Action action = Action::rename_component;
    std::string component;
    std::string field; ///< Empty unless one is renamed.
    std::string to;    ///< Empty for a removal.
};

struct ProjectSettings {
    std::string name;
    SimulationSettings simulation;
    PhysicsSettings physics;
    ScriptingSettings scripting;
    std::vector<InputAction> input_actions;
    std::vector<MigrationStep> migrations;
};

/// The file that a URI stands for, or why there is none.
struct ResolvedFile {
    enum class Status : std::uint8_t {
        found,
        missing,
        outside_project, ///< Its path, or a link on the way, leads out of the project's folder.
        malformed,
    };

    Status status = Status::malformed;
    std::filesystem::path file; ///< Empty unless found.
    std::string problem;
    std::string hint;

    explicit operator bool() const { return status == Status::found; }
};

struct SceneListing {
    std::string id; ///< Empty if the file has none, or cannot be read.
    std::filesystem::path file;
};

/// Scenes and asset manifests are listed on first need, and not again, so a project is for one
/// thread at a time. Copies are cheap.
class Project {
public:
    /// Opens a project folder, a project file, or a scene or prefab file. The project of a scene or
    /// prefab is the nearest in a folder above it; with none, the file's own folder is the root.
    ///
    /// Gives nothing if the path or the project file cannot be read at all. A wrong setting is an
    /// error that leaves that setting at its default, so that a check can go on.
    static std::optional<Project> open(const std::filesystem::path& path, Diagnostics& diagnostics);

    /// A project with no project file: default settings over the files in that folder.
    explicit Project(const std::filesystem::path& root = ".");

    /// Absolute, with links resolved.
    const std::filesystem::path& root() const { return root_; }

    /// The scene or prefab file that `open` was given; empty if it was given the whole project.
    const std::filesystem::path& opened_file() const { return opened_file_; }

    const ProjectSettings& settings() const { return settings_; }

    /// The project file as it was written; absent if there is none.
    JsonValue json() const { return document_ ? document_->root() : JsonValue(); }

    /// Finds the file for a `scene://`, `prefab://`, `script://` or `asset://` URI.
    ResolvedFile resolve(std::string_view uri) const;

    /// Finds a script by URI, or by `require` name: `a.b` is `scripts/a/b.lua`, or else `a/b.lua`.
    ResolvedFile resolve_script(std::string_view uri_or_name) const;

    /// Finds a file by its path from the root.
    ResolvedFile resolve_path(std::string_view path) const;

    /// What a run starts with: the opened file, or else `main_scene`, or else
    /// `scenes/main.scene.json`.
    ResolvedFile start_scene() const;

    /// Those that the project file lists or, if it lists none, those under `scenes/`.
    const std::vector<SceneListing>& scenes() const;

    /// The URI of every prefab, sorted.
    std::vector<std::string> prefabs() const;

    /// Reports faults in what no load need touch: the list of scenes and the asset manifests.
    void check_listings(Diagnostics& diagnostics) const;

private:
    struct Listings;

    ResolvedFile resolve_scene(std::string_view uri) const;
    ResolvedFile resolve_asset(std::string_view uri) const;
    void list_scenes(Diagnostics& diagnostics) const;
    void list_assets(Diagnostics& diagnostics) const;

    std::filesystem::path root_;
    std::filesystem::path opened_file_;
    std::shared_ptr<const JsonDocument> document_;
    ProjectSettings settings_;
    std::shared_ptr<Listings> listings_;
};

} // namespace troupe
