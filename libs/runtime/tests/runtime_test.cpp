#include "playing.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/script/scripts.hpp>

namespace runtime_test {

using namespace troupe;
using testing::HasSubstr;
using testing::Not;
using Embedding = playing::Playing;

struct Heat {
    float degrees = 20;
};

void describe(Reflect<Heat>& type) {
    type.name("Heat").field("degrees", &Heat::degrees);
}

/// The manual's example.
bool play_with_own_loop(const std::filesystem::path& path, std::string& report) {
    troupe::Diagnostics diagnostics;
    const auto declare = [](troupe::World& world) { world.declare<Heat>(); };
    const auto runtime = troupe::Runtime::open(path, diagnostics, {.declare_components = declare});
    if (!runtime || !runtime->load(diagnostics)) {
        report = diagnostics.to_text();
        return false;
    }

    runtime->world().add_system({.name = "cooling"}, [](troupe::World& world, float dt) {
        world.query<Heat>().each([dt](Heat& heat) { heat.degrees -= 10 * dt; });
    });

    runtime->start();
    while (!runtime->quit_requested()) {
        runtime->step(1.0 / 50);
    }
    report = troupe::dump_json(runtime->world());
    runtime->stop();
    return runtime->failures() == 0;
}

TEST_F(Embedding, AGamesOwnComponentReachesScenesScriptsAndDumps) {
    write_scene(R"({"id": "tea", "components": {"Heat": {"degrees": 90.1}}})");
    folder.write("me.lua", R"(
        function on_update()
            if Components.get("tea", "Heat").degrees < 80.2 then troupe.quit() end
        end)");

    std::string report;
    EXPECT_TRUE(play_with_own_loop(folder.path(), report)) << report;
    EXPECT_THAT(report, HasSubstr(R"("frame": 51)"));
    EXPECT_THAT(report, HasSubstr("Heat"));

    EXPECT_FALSE(play_with_own_loop(folder.path() / "absent", report));
    EXPECT_THAT(report, HasSubstr("absent"));
}

TEST_F(Embedding, AGamesOwnServiceIsCallableAndInItsSdk) {
    write_scene();
    folder.write("me.lua", "function on_start() print(Oven.temperature()) end");
    open({.declare_components = [](World& world) { world.declare<Heat>(); }});

    service_table(runtime->world()).add("Oven.temperature()", "Degrees.", [](World&) {
        return 180;
    });
    runtime->start();
    EXPECT_EQ(output, "180\n");

    std::string sdk;
    for (const GeneratedFile& file : generate_sdk(runtime->world())) {
        sdk += file.text;
    }
    EXPECT_THAT(sdk, HasSubstr("Oven.temperature"));
    EXPECT_THAT(sdk, HasSubstr("degrees"));
}

TEST_F(Embedding, AFrameRunsItsPartsInTheDocumentedOrder) {
    play(R"(
        function on_start() Timer.after(0.001, function() say("timer") end) end
        function on_fixed_update() say("on_fixed_update") end
        function on_update() say("on_update") end)");

    World& world = runtime->world();
    const auto mark = [&](Phase phase, const char* name) {
        world.add_system({.phase = phase}, [this, name](World&, float) { output += name; });
    };
    mark(Phase::render, "render\n");
    mark(Phase::update, "update\n");
    mark(Phase::fixed_update, "fixed\n");
    mark(Phase::pre_update, "pre\n");

    runtime->step();
    EXPECT_EQ(output, "pre\non_fixed_update\nfixed\ntimer\non_update\nupdate\nrender\n");
}

TEST_F(Embedding, TheProjectsSimulationSettingsShapeTheWorld) {
    folder.write("troupe.project.json", R"({"simulation": {"fixed_timestep": 0.1,
        "random_seed": 9, "maximum_fixed_steps_per_frame": 2, "max_entities": 5}})");
    play("");

    runtime->step(10);
    EXPECT_EQ(runtime->world().clock().fixed_steps(), 2U);
    EXPECT_EQ(runtime->world().seed(), 9U);
    EXPECT_EQ(runtime->world().room(), 4U);

    open({.seed = 0});
    EXPECT_EQ(runtime->world().seed(), 0U);
}

TEST_F(Embedding, AProjectWithAWrongSettingCanBeCheckedButNotLoaded) {
    folder.write("troupe.project.json", R"({"simulation": {"fixed_timestep": "fast"}})");
    write_scene(R"({"id": "me"})");
    folder.write("me.lua", "");

    Diagnostics diagnostics;
    runtime = Runtime::open(folder.path(), diagnostics);
    ASSERT_TRUE(runtime);
    EXPECT_FALSE(runtime->load(diagnostics));
    EXPECT_EQ(diagnostics.error_count(), 1U);

    runtime->check(diagnostics);
    EXPECT_EQ(diagnostics.error_count(), 2U);
    EXPECT_EQ(runtime->world().size(), 0U);
}

TEST_F(Embedding, ARecordedChangeThatFailsIsReportedAndCounted) {
    play("");
    World& world = runtime->world();
    const Entity me = find_by_id(world, "me").value();
    {
        const DeferScope scope = world.defer();
        const Entity other = world.spawn();
        world.set_parent(me, other);
        world.set_parent(other, me);
    }

    EXPECT_THAT(take_problems(), HasSubstr("error: "));
    EXPECT_EQ(runtime->failures(), 1U);
}

TEST_F(Embedding, ADumpHoldsEveryEntityInIdOrderWithRunTimeTagsAndUnknownData) {
    write_scene(R"(
        {"id": "z\"", "name": "Zed", "enabled": false, "layer": "top", "tags": ["old"],
         "components": {"Transform2D": {"position": [0.1, 2]}, "Mystery": {"clue": [1, "x"]}},
         "children": [{"id": "a"}]})");
    play(R"(function on_start() Tags.add('z"', "new") end)", 2);

    Diagnostics diagnostics;
    const std::string text = dump_json(runtime->world());
    const auto parse = [&](const std::string& json) {
        return to_value(JsonDocument::parse(json, "dump", diagnostics)->root());
    };

    Value dump = parse(text);
    Value::Array& entities = dump["entities"].as_array();
    ASSERT_EQ(entities.size(), 3U);
    EXPECT_EQ(dump["frame"], 2);
    EXPECT_EQ(entities[0]["parent"], "z\"");
    EXPECT_EQ(entities[0]["enabled"], false);
    EXPECT_EQ(entities[1]["id"], "me");

    EXPECT_EQ(entities[2]["components"]["Mystery"], parse(R"({"clue": [1, "x"]})"));
    EXPECT_EQ(entities[2]["components"]["Transform2D"]["scale"], parse("[1, 1]"));
    entities[2].erase("components");
    EXPECT_EQ(entities[2], parse(R"({"id": "z\"", "name": "Zed", "parent": null, "enabled": false,
        "tags": ["new", "old"], "layer": "top", "world_position": [0.1, 2, 0]})"))
        << text;
    EXPECT_THAT(text, Not(HasSubstr("troupe.")));
}

} // namespace runtime_test
