#include "components/builtin_components.hpp"
#include "components/project_components.hpp"
#include "live/installs.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/space/install.hpp>

namespace troupe {

void describe(Reflect<UnknownData>& type) {
    type.name("troupe.UnknownData").internal().scalar(&UnknownData::value);
}

void detail::describe(Reflect<Placed>& type) {
    type.name("troupe.Placed").internal().scalar(&Placed::placement);
}

void detail::describe(Reflect<Mentions>& type) {
    type.name("troupe.Mentions").internal().scalar(&Mentions::by_id);
}

void detail::describe(Reflect<LoadedScene>& type) {
    type.field("id", &LoadedScene::id)
        .field("file", &LoadedScene::file)
        .field("entities", &LoadedScene::entities);
}

void detail::describe(Reflect<ScenesInPlay>& type) {
    type.name("troupe.ScenesInPlay")
        .internal()
        .field("loaded", &ScenesInPlay::loaded)
        .field("requested", &ScenesInPlay::requested);
}

void detail::describe(Reflect<SceneState>& type) {
    type.transient();
}

void install_scene(World& world, Project project, Diagnostics& diagnostics, SceneOptions options) {
    if (world.try_resource<detail::SceneState>() != nullptr) {
        world.fail("install_scene was already called for this world");
    }

    install_space(world);
    detail::install_identity(world);
    detail::install_lifetime(world);
    detail::install_tags(world);
    install_input(world);
    world.resource<Input>() = Input(project.settings().input_actions);

    world.declare<UnknownData>();
    world.declare<detail::Placed>();
    world.declare<detail::Mentions>();
    detail::declare_script_components(world);
    detail::declare_drawing_components(world);
    detail::declare_physics_components(world);
    detail::declare_audio_components(world);

    world.emplace_resource<detail::ScenesInPlay>();
    auto& state = world.emplace_resource<detail::SceneState>(std::move(project), options);
    detail::LoadContext context{world, state, diagnostics};
    detail::define_project_components(context);
}

void install_scene(World& world) {
    Diagnostics none;
    install_scene(world, Project(), none);
}

bool has_scene(const World& world) {
    return world.try_resource<detail::SceneState>() != nullptr;
}

const Project& project_of(const World& world) {
    return world.resource<detail::SceneState>().project;
}

} // namespace troupe
