#include "every_reader.hpp"

#include <troupe/scene.hpp>
#include <troupe/scene/replay.hpp>

#include <array>
#include <fstream>

namespace troupe::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::array files = {
    "troupe.project.json",
    "scenes/main.scene.json",
    "scenes/next.scene.json",
    "prefabs/a.prefab.json",
    "prefabs/b.prefab.json",
    "assets/a.asset.json",
    "input.json",
    "a.lua",
};

void lay_out(std::string_view input, const fs::path& folder) {
    for (const char* file : files) {
        const std::string_view part = input.substr(0, input.find('\f'));
        input.remove_prefix(std::min(part.size() + 1, input.size()));

        fs::create_directories((folder / file).parent_path());
        std::ofstream(folder / file, std::ios::binary) << (part.empty() ? "{}" : part);
    }
}

bool is_json(std::string text) {
    Diagnostics diagnostics;
    return JsonDocument::parse(std::move(text), {}, diagnostics) && diagnostics.empty();
}

std::string try_writing_back(World& world, const LoadedEntities& entities, const fs::path& path) {
    Diagnostics diagnostics;
    SceneFile file = SceneFile::open(path, diagnostics).value();
    file.update_from(world);
    if (file.is_modified()) {
        return "an unchanged scene was changed to " + file.text();
    }

    for (const Entity entity : entities) {
        if (!is_json(to_json(components_of(world, entity)))) {
            return "an entity's components are not JSON";
        }
    }
    if (entities.empty()) {
        return {};
    }

    world.set_name(entities[entities.size() / 2], "renamed");
    world.set(entities.front(), PointLight{.range = 2});
    world.destroy(entities.back());
    file.update_from(world);

    const std::string edited = file.text();
    file.update_from(world);
    return file.text() == edited ? "" : "writing back does not settle: " + edited;
}

std::string try_project(const Project& project, Diagnostics& diagnostics) {
    std::string broken;
    World world({.max_entities = 2000});
    world.set_error_handler([&](const Error& error) { broken = error.what(); });

    install_scene(world, project, diagnostics);
    check_project(world, diagnostics);

    Diagnostics faults;
    const std::optional<LoadedEntities> entities = load_start_scene(world, faults);
    if (entities.has_value() == faults.has_errors()) {
        return "the result of a load and its report disagree";
    }
    if (world.size() != (entities ? entities->size() : 0)) {
        return "a load left entities that it did not report";
    }
    if (entities) {
        broken += try_writing_back(world, *entities, project.start_scene().file);
    }

    const std::size_t before = world.size();
    if (!load_scene_file(world, project.root() / files[2], faults) &&
        !change_scene(world, "scene://next", faults) &&
        !spawn_prefab(world, "prefab://a", {.position = {{1, 2, 3}}}, faults) &&
        world.size() != before) {
        return "a failed load changed the world";
    }

    change_scene(world, "scene://next", faults);
    spawn_prefab(world, "prefab://a", {.position = {{1, 2, 3}}}, faults);
    world.step(world.clock().fixed_step());
    return broken;
}

} // namespace

std::string try_every_reader(std::string_view input, const fs::path& folder) {
    lay_out(input, folder);

    Diagnostics diagnostics;
    InputReplay::read(folder / "input.json", diagnostics);

    std::string broken;
    if (const std::optional<Project> project = Project::open(folder, diagnostics)) {
        broken = try_project(*project, diagnostics);
    }

    if (diagnostics.empty() != diagnostics.to_text().empty() || !is_json(diagnostics.to_json())) {
        return "the report cannot be read";
    }
    return broken;
}

} // namespace troupe::fuzz
