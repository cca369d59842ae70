#include "live/id_claims.hpp"
#include "loading/live_world.hpp"
#include "loading/survivors.hpp"

#include <troupe/scene/lifetime.hpp>
#include <troupe/space.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

namespace fs = std::filesystem;
using detail::ScenesInPlay;
using detail::SceneState;

namespace detail {

std::optional<OutsideEntity> find_in_world(const World& world, std::string_view id) {
    const std::optional<Entity> holder = detail::holder_of_id(world, id);
    if (!holder) {
        return std::nullopt;
    }
    return OutsideEntity{*holder, domain_of(world, *holder)};
}

void notify_listeners(World& world, std::span<const Entity> entities) {
    // A copy, since a listener may add another.
    const auto listeners = world.resource<SceneState>().listeners;
    for (const auto& listener : listeners) {
        listener(world, entities);
    }
}

} // namespace detail

namespace {

enum class LoadMode : std::uint8_t { add, replace };

std::vector<Entity> roots_of(World& world) {
    std::vector<Entity> roots = world.query<Without<ChildOf>, IncludeDisabled>().entities();
    std::ranges::sort(roots, {}, &Entity::index);
    return roots;
}

detail::Surroundings surroundings_for(const World& world, LoadMode mode) {
    const auto find = [&world, mode](std::string_view id) {
        std::optional<detail::OutsideEntity> found = detail::find_in_world(world, id);
        if (found) {
            found->stands_in = detail::is_persistent(world, found->handle);
        }
        return mode == LoadMode::add || (found && found->stands_in) ? found : std::nullopt;
    };

    const bool is_empty = world.room() == world.max_entities();
    return {find, is_empty ? detail::Surroundings::Finder() : find};
}

/// Reads the file, unless its `document` is given.
std::optional<LoadedEntities> load_file(World& world, const fs::path& file, std::string_view uri,
                                        LoadMode mode, Diagnostics& diagnostics,
                                        const JsonDocument* document = nullptr) {
    auto& state = world.resource<SceneState>();
    std::vector<detail::LoadedScene>& loaded = world.resource<ScenesInPlay>().loaded;
    const std::string path = file.lexically_proximate(state.project.root()).generic_string();

    if (mode == LoadMode::add &&
        std::ranges::find(loaded, path, &detail::LoadedScene::file) != loaded.end()) {
        diagnostics.file_error(file, "this scene is already loaded",
                               "to have several copies of something, make it a prefab");
        return std::nullopt;
    }

    // The caller's diagnostics may hold errors already, even these same ones.
    Diagnostics faults;
    detail::LoadContext context{world, state, faults};
    state.forget_files();
    state.scene_stamps[path] = detail::FileStamp::of(file);

    const auto from_disk = document == nullptr ? JsonDocument::read(file, faults) : nullptr;
    document = from_disk ? from_disk.get() : document;

    detail::ScenePlan plan;
    const detail::Teardown teardown(world,
                                    mode == LoadMode::replace ? roots_of(world) : LoadedEntities());
    if (document != nullptr) {
        detail::expand_document(context, document->root(), plan);
        detail::resolve_ids(context, surroundings_for(world, mode), plan);
        detail::arrange_hierarchy(context, plan);
        detail::check_room(context, plan, teardown.doomed_count());
    }

    diagnostics.append(faults);
    if (faults.has_errors()) {
        return std::nullopt;
    }

    if (mode == LoadMode::replace) {
        teardown.carry_out(world);

        // What observers spawned as the old scene went belongs to it too.
        detail::Teardown(world, roots_of(world)).carry_out(world);
        detail::forget_script_ids(world);
        loaded.clear();
    }
    LoadedEntities entities = detail::spawn_plan(context, plan);

    std::string id(uri.empty() ? document->root()["id"].string() : uri);
    loaded.push_back({id.empty() ? file.filename().string() : std::move(id), path, entities});

    detail::notify_listeners(world, entities);
    return entities;
}

ResolvedFile resolve_scene_uri(const World& world, std::string_view uri) {
    if (uri.starts_with("scene://")) {
        return project_of(world).resolve(uri);
    }
    return {.problem = fmt::format("{} is not a scene:// URI", json_quoted(uri)),
            .hint = "use the \"id\" of the scene"};
}

/// The id may well be in a file that is not JSON, so the faults of such files come too.
void report_missing_scene(const Project& project, const ResolvedFile& missing,
                          SourcePosition position, Diagnostics& diagnostics) {
    for (const SceneListing& scene : project.scenes()) {
        if (scene.id.empty()) {
            JsonDocument::read(scene.file, diagnostics);
        }
    }
    diagnostics.error(position, missing.problem, missing.hint);
}

std::optional<LoadedEntities> load_uri(World& world, std::string_view uri, LoadMode mode,
                                       Diagnostics& diagnostics) {
    const ResolvedFile found = resolve_scene_uri(world, uri);
    if (!found) {
        report_missing_scene(project_of(world), found, {}, diagnostics);
        return std::nullopt;
    }
    return load_file(world, found.file, uri, mode, diagnostics);
}

fs::path in_real_folder(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored) /
           file.filename();
}

/// The project's list gives the id by which scripts know a scene, whatever its file says.
std::string_view listed_id(const Project& project, const fs::path& file) {
    std::string_view id;
    for (const JsonValue entry : project.json()["scenes"].elements()) {
        if (project.resolve_path(entry["path"].string()).file == file) {
            id = entry["id"].string();
        }
    }
    return id;
}

} // namespace

std::optional<LoadedEntities> detail::load_document(World& world, const fs::path& file,
                                                    const JsonDocument& document,
                                                    Diagnostics& diagnostics) {
    const fs::path real = in_real_folder(file);
    return load_file(world, real, listed_id(project_of(world), real), LoadMode::add, diagnostics,
                     &document);
}

std::optional<LoadedEntities> load_scene(World& world, std::string_view uri,
                                         Diagnostics& diagnostics) {
    return load_uri(world, uri, LoadMode::add, diagnostics);
}

std::optional<LoadedEntities> load_scene_file(World& world, const fs::path& file,
                                              Diagnostics& diagnostics) {
    return load_file(world, in_real_folder(file), {}, LoadMode::add, diagnostics);
}

std::optional<LoadedEntities> load_start_scene(World& world, Diagnostics& diagnostics) {
    const Project& project = project_of(world);
    const ResolvedFile found = project.start_scene();
    if (!found) {
        const JsonValue main_scene = project.json()["main_scene"];
        report_missing_scene(project, found, (main_scene ? main_scene : project.json()).position(),
                             diagnostics);
        return std::nullopt;
    }

    return load_file(world, found.file, listed_id(project, found.file), LoadMode::add, diagnostics);
}

bool unload_scene(World& world, std::string_view uri) {
    std::vector<detail::LoadedScene>& loaded = world.resource<ScenesInPlay>().loaded;
    const auto scene = std::ranges::find(loaded, uri, &detail::LoadedScene::id);
    if (scene == loaded.end()) {
        return false;
    }

    const std::vector<Entity> entities = std::move(scene->entities);
    loaded.erase(scene);

    // In its turn, so that it also sees a load or a reparenting that is still deferred.
    world.call([entities](World& now) {
        for (const Entity entity : entities) {
            if (exists(now, entity)) {
                detail::Teardown(now, {&entity, 1}).carry_out(now);
            }
        }
    });
    return true;
}

std::vector<std::string> loaded_scenes(const World& world) {
    std::vector<std::string> ids;
    for (const detail::LoadedScene& scene : world.resource<ScenesInPlay>().loaded) {
        ids.push_back(scene.id);
    }
    return ids;
}

std::vector<std::span<const Entity>> loaded_entities(const World& world) {
    std::vector<std::span<const Entity>> lists;
    for (const detail::LoadedScene& scene : world.resource<ScenesInPlay>().loaded) {
        lists.emplace_back(scene.entities);
    }
    return lists;
}

std::optional<LoadedEntities> change_scene(World& world, std::string_view uri,
                                           Diagnostics& diagnostics) {
    if (world.deferring()) {
        world.fail("cannot change the scene inside a deferred scope; use request_scene_change");
    }
    return load_uri(world, uri, LoadMode::replace, diagnostics);
}

void request_scene_change(World& world, std::string_view uri) {
    if (const ResolvedFile found = resolve_scene_uri(world, uri); !found) {
        world.fail(found.hint.empty() ? found.problem : found.problem + "; " + found.hint);
    }
    world.resource<ScenesInPlay>().requested = uri;
}

bool apply_scene_change(World& world, Diagnostics& diagnostics) {
    const std::optional<std::string> uri =
        std::exchange(world.resource<ScenesInPlay>().requested, std::nullopt);
    return uri && change_scene(world, *uri, diagnostics);
}

bool reload_changed_scene(World& world, Diagnostics& diagnostics) {
    if (world.deferring()) {
        world.fail("cannot reload the scene inside a deferred scope");
    }

    auto& state = world.resource<SceneState>();
    const std::vector<detail::LoadedScene>& loaded = world.resource<ScenesInPlay>().loaded;
    bool has_changed = state.prefabs.is_outdated(state.project);

    for (const detail::LoadedScene& scene : loaded) {
        // A scene that came with a save has never been read.
        const auto now = detail::FileStamp::of(state.project.root() / scene.file);
        detail::FileStamp& seen = state.scene_stamps.try_emplace(scene.file, now).first->second;
        if (seen.is_outdated_by(now)) {
            seen = now;
            has_changed = true;
        }
    }
    if (!has_changed || loaded.empty()) {
        return false;
    }

    // Copied, since the load replaces the list. A save may name any file.
    const std::string id = loaded.front().id;
    const ResolvedFile found = state.project.resolve_path(loaded.front().file);
    if (!found) {
        state.forget_files();
        diagnostics.error({}, found.problem, found.hint);
        return false;
    }
    return load_file(world, found.file, id, LoadMode::replace, diagnostics).has_value();
}

void on_entities_loaded(World& world,
                        std::function<void(World&, std::span<const Entity>)> callback) {
    world.resource<SceneState>().listeners.push_back(std::move(callback));
}

} // namespace troupe
