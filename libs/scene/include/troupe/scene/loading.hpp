// Scenes and prefabs, from files into a world.
//
// A load reads and checks everything before it changes anything. If it reports an error it gives
// nothing, and the world is as it was. Warnings do not stop it.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/project.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// How deep `children` may nest, roots being at depth 0; and how deep prefabs may place prefabs.
inline constexpr std::size_t max_scene_depth = 128;

/// The longest id, counting the placements in front of it.
inline constexpr std::size_t max_id_bytes = 4096;

/// How many placements a scene may have, counting those inside prefabs each time.
inline constexpr std::size_t max_placements = std::size_t{1} << 22U;

/// How much text a scene may stand for, counting a prefab's file once for each placement.
inline constexpr std::size_t max_expanded_bytes = std::size_t{512} << 20U;

struct SceneOptions {
    /// Whether a script that does not exist is an error. Off, no script is looked for.
    bool require_scripts = true;
};

/// Adds the built-in components and the project's own, stable ids, tags, deadlines, and input with
/// the project's actions; and `install_space` if need be. Reports faults in the project's
/// components. Describe a game's C++ components first if the project's own require them.
void install_scene(World& world, Project project, Diagnostics& diagnostics,
                   SceneOptions options = {});

/// The same with a default `Project`.
void install_scene(World& world);

/// Whether `install_scene` has been called.
bool has_scene(const World& world);

/// Throws unless the world `has_scene`.
const Project& project_of(const World& world);

/// What a load made, in document order.
using LoadedEntities = std::vector<Entity>;

/// Adds a scene to those that are loaded. Its `parent` fields may name entities that already exist.
/// Inside a deferred scope, the entities arrive when the scope ends.
std::optional<LoadedEntities> load_scene(World& world, std::string_view uri,
                                         Diagnostics& diagnostics);

/// The same for a file, which need not be in the project.
std::optional<LoadedEntities> load_scene_file(World& world, const std::filesystem::path& file,
                                              Diagnostics& diagnostics);

/// The same for `Project::start_scene`.
std::optional<LoadedEntities> load_start_scene(World& world, Diagnostics& diagnostics);

/// Destroys what a scene's load made, with the subtrees, but for persistent entities, which survive
/// as in `change_scene`. False if that scene is not loaded.
bool unload_scene(World& world, std::string_view uri);

/// The ids of the loaded scenes, oldest first. A scene with no id goes by its file's name.
std::vector<std::string> loaded_scenes(const World& world);

/// What each of those loads made, of which some may have died since. Saves and checkpoints hold it.
/// Valid until a scene is next loaded or unloaded, or the world restored.
std::vector<std::span<const Entity>> loaded_entities(const World& world);

/// Replaces everything in the world with a scene. Persistent entities survive with their subtrees;
/// one whose parent does not becomes a root and keeps its world pose. Where the scene declares a
/// survivor's id, the survivor stands in for it. Not for use inside a deferred scope.
std::optional<LoadedEntities> change_scene(World& world, std::string_view uri,
                                           Diagnostics& diagnostics);

/// Asks for a `change_scene` at the next `apply_scene_change`, in place of any earlier request.
/// Throws if the project has no such scene.
void request_scene_change(World& world, std::string_view uri);

/// Carries out the request, if there is one, and returns whether the scene changed. Whoever owns
/// the frame calls this after each step.
bool apply_scene_change(World& world, Diagnostics& diagnostics);

/// Changes to the oldest loaded scene again if a loaded scene's file, or a prefab used since the
/// last load, has been saved since it was read, and returns whether it did. A faulty version is
/// reported once. Costs one `stat` for each of those files. Call it between steps.
bool reload_changed_scene(World& world, Diagnostics& diagnostics);

struct PrefabPlacement {
    /// Each entity's id is `<id>/<its id in the prefab>`. Empty means a fresh UUID.
    std::string id;

    /// Where the first root goes. The other roots keep their offsets from it.
    std::optional<std::array<float, 3>> position;

    /// Null, or an object like a placement's `overrides` in a file.
    Value overrides;
};

struct SpawnedPrefab {
    /// The placement's, which starts each entity's.
    std::string id;
    std::vector<Entity> roots;
    LoadedEntities entities;
};

/// Places a prefab while playing. Its file is read once, and again after each scene load. Inside a
/// deferred scope the handles are final, and the entities arrive when the scope ends.
std::optional<SpawnedPrefab> spawn_prefab(World& world, std::string_view uri,
                                          const PrefabPlacement& placement,
                                          Diagnostics& diagnostics);

/// The same, but throws the errors and drops the warnings.
SpawnedPrefab spawn_prefab(World& world, std::string_view uri,
                           const PrefabPlacement& placement = {});

/// Spawns one entity, with its `children`, from a definition shaped as in a scene file. Here an
/// entity may leave out its `id`, and handles may stand for ids. Throws, and changes nothing, for
/// whatever a file would be refused or warned for, a missing asset aside.
Entity spawn_entity(World& world, const Value& definition);

/// Calls back after each load and prefab spawn with the new entities in document order. They are
/// spawned parents first, which is another order when a `parent` names an entity further down.
void on_entities_loaded(World& world,
                        std::function<void(World&, std::span<const Entity>)> callback);

/// The entity that `id` means when it is written in `owner`'s definition. Inside a prefab that is
/// first the same placement's entity, then one of the placement around that, and so on outwards.
///
/// What a script property named when its owner was loaded, it names for good: the entity may since
/// have died, and in a clone it is the copy.
std::optional<Entity> find_reference(const World& world, Entity owner, std::string_view id);

} // namespace troupe
