#include "playing.hpp"

#include <troupe/script/language_sdk.hpp>
#include <troupe/script/scripts.hpp>

namespace play_services_test {

using namespace troupe;
using testing::HasSubstr;

class PlayServices : public playing::Playing {
protected:
    PlayServices() {
        folder.write("prefabs/cart.prefab.json", R"({"entities": [
            {"id": "body", "components": {"Transform2D": {"position": [1, 1]}},
             "children": [{"id": "wheel", "components": {"Transform2D": {"position": [0, -1]}}}]}]})");
        folder.write("scenes/annex.scene.json",
                     R"({"id": "scene://annex", "entities": [{"id": "shelf"}]})");
    }
};

TEST_F(PlayServices, AReplayDrivesEveryInputCall) {
    folder.write("troupe.project.json", R"({"input": {"actions": {
        "lean": {"type": "axis1d", "bindings": [{"input": "key:q", "scale": -0.5}]}}}})");
    folder.write("keys.json",
                 R"([{"frame": 1, "down": ["key:q"]}, {"frame": 3, "up": ["key:q"]}])");
    play(R"(
        local Input = require("troupe.input")
        function on_start() assert(fails("lean", Input.down, "laen") == true) end
        function on_update()
            say(Input.down("lean"), Input.pressed("lean"), Input.released("lean"),
                Input.value("lean"), Input.vector("lean"))
        end)");

    Diagnostics diagnostics;
    runtime->replay(InputReplay::read(folder.path() / "keys.json", diagnostics).value());
    for (int frame = 0; frame < 4; ++frame) {
        runtime->step();
    }

    EXPECT_EQ(output, "false false false 0 0 0\n"
                      "true true false -0.5 -0.5 0\n"
                      "true false false -0.5 -0.5 0\n"
                      "false false true 0 0 0\n");
}

TEST_F(PlayServices, TheClockChangesHowOftenTheFixedStepRunsButNotItsLength) {
    folder.write("troupe.project.json", R"({"simulation": {"fixed_timestep": 0.25}})");

    EXPECT_EQ(play(R"(
        function on_start() say(fails("scale", Clock.time_scale, -1), Clock.time_scale()) end
        function on_fixed_update(dt) say("fixed", dt) end
        function on_update(dt)
            say(Clock.frames(), dt, Clock.time(), Clock.is_paused())
            if Clock.frames() == 1 then Clock.time_scale(2) end
            if Clock.frames() == 2 then Clock.pause() else Clock.resume() end
        end)",
                   3),
              "true 1\nfixed 0.25\n1 0.25 0.25 false\n"
              "fixed 0.25\nfixed 0.25\n2 0.5 0.75 false\n"
              "3 0 0.75 true\n");
}

TEST_F(PlayServices, TheClockTellsHowFarAFrameIsBetweenSteps) {
    EXPECT_EQ(play(R"(
        function on_start() Clock.time_scale(0.75) end
        function on_update() say(1 / Clock.fixed_step(), Clock.interpolation()) end)",
                   2),
              "60 0.75\n60 0.5\n");
}

TEST_F(PlayServices, APrefabIsPlacedWithAnIdAPositionAndOverrides) {
    EXPECT_EQ(on_start(R"(
        say(Prefab.spawn("prefab://cart", {
            id = "mine", position = {5, 5}, overrides = {["wheel.Transform2D.position"] = {2, 0}},
        }))
        say(Transform2D.get_position("mine/wheel"))

        local first, second = Prefab.spawn("prefab://cart"), Prefab.spawn("prefab://cart", {})
        say(first ~= second, first:sub(37), Transform2D.get_position(first))

        Entity.destroy(first)
        Entity.destroy("mine/body")
        say(Entity.is_valid(first), Entity.is_valid("mine/wheel"), Entity.is_valid("mine")))"),
              "mine/body\n7 5\ntrue /body 1 1\nfalse false false\n");
}

TEST_F(PlayServices, APlacementsPositionMayNameItsAxes) {
    EXPECT_EQ(on_start(R"(
        say(Transform2D.get_position(Prefab.spawn("prefab://cart", {position = {y = 4, x = 3}})))
        say(fails("2 or 3", Prefab.spawn, "prefab://cart", {position = {x = 1, z = 2}}),
            fails("2 or 3", Prefab.spawn, "prefab://cart", {position = {x = 1, y = 2, w = 3}}),
            fails("2 or 3", Prefab.spawn, "prefab://cart", {position = "here"})))"),
              "3 4\ntrue true true\n");
}

TEST_F(PlayServices, AnEmptyTableInAnOverrideAddsAComponent) {
    EXPECT_EQ(on_start(R"(
        Prefab.spawn("prefab://cart", {id = "a", overrides = {wheel = {components = {Sprite = {}}}}})
        say(Components.has("a/wheel", "Sprite")))"),
              "true\n");
}

TEST_F(PlayServices, ARefusedPlacementSpawnsNothing) {
    EXPECT_EQ(on_start(R"(
        Prefab.spawn("prefab://cart", {id = "taken"})
        say(fails("taken", Prefab.spawn, "prefab://cart", {id = "taken"}),
            fails("wagon", Prefab.spawn, "prefab://wagon"),
            fails("positon", Prefab.spawn, "prefab://cart", {positon = {1, 2}}),
            fails("2 or 3", Prefab.spawn, "prefab://cart", {position = {1}}),
            fails("finite", Prefab.spawn, "prefab://cart", {position = {1, 1e39}}),
            fails("id", Prefab.spawn, "prefab://cart", {id = 7}),
            fails("options", Prefab.spawn, "prefab://cart", "mine")))"),
              "true true true true true true true\n");
    EXPECT_EQ(runtime->world().size(), 3U);
}

TEST_F(PlayServices, APrefabsWarningIsGivenOnceHoweverOftenItIsPlaced) {
    folder.write("prefabs/odd.prefab.json", R"({"entities": [{"id": "a", "colour": 1}]})");
    play(R"(function on_update() Prefab.spawn("prefab://odd") end)", 5);

    const std::string warnings = take_problems();
    EXPECT_THAT(warnings, HasSubstr("odd.prefab.json:1:"));
    EXPECT_EQ(warnings.find("warning"), warnings.rfind("warning"));
    EXPECT_EQ(runtime->failures(), 0U);
}

TEST_F(PlayServices, ScenesAreAddedAndUnloadedAtOnce) {
    EXPECT_EQ(on_start(R"(
        Scene.load_additive("scene://annex")
        say(Scene.get_loaded(), Entity.is_valid("shelf"))
        say(Scene.unload("scene://annex"), Scene.unload("scene://annex"), Entity.is_valid("shelf"))
        say(fails("attic", Scene.load, "scene://attic"),
            fails("attic", Scene.load_additive, "scene://attic")))"),
              "[scene://main scene://annex] true\ntrue false false\ntrue true\n");
}

TEST_F(PlayServices, ASceneChangeWaitsForTheEndOfTheFrameAndForgetsTheIdsThatScriptsChose) {
    folder.write("scenes/main.scene.json", R"({"entities": [{"id": "old"},
        {"id": "me", "persistent": true, "components": {"LuaScript": {"module": "script://me.lua"}}}]})");

    EXPECT_EQ(play(R"(
        function on_update()
            if Clock.frames() == 1 then
                Prefab.spawn("prefab://cart", {id = "mine"})
                Scene.load("scene://annex")
                say(Entity.exists("old"), Entity.exists("shelf"))
            else
                say(Entity.is_valid("old"), Entity.is_valid("shelf"),
                    fails("mine/body", Entity.is_valid, "mine/body"))
            end
        end)",
                   2),
              "true false\nfalse true true\n");
}

TEST_F(PlayServices, AChangeToABrokenSceneIsAFailureAndTheOldScenePlaysOn) {
    folder.write("scenes/annex.scene.json", R"({"id": "scene://annex", "entities": [{}]})");

    EXPECT_EQ(play(R"(
        function on_start() Scene.load("scene://annex") end
        function on_update() say("playing") end)",
                   2),
              "playing\nplaying\n");
    EXPECT_THAT(take_problems(), HasSubstr("annex.scene.json:1:"));
    EXPECT_EQ(runtime->failures(), 1U);
}

TEST_F(PlayServices, QuitAsksTheLoopToStopAndTheFrameStillFinishes) {
    play(R"(
        function on_fixed_update() troupe.quit() end
        function on_update() say("update") end)");
    EXPECT_FALSE(runtime->quit_requested());

    runtime->step();
    EXPECT_TRUE(runtime->quit_requested());
    EXPECT_EQ(output, "update\n");
}

TEST_F(PlayServices, TheManualListsExactlyWhatIsInTheTable) {
    play("");

    const std::string marker = "<!-- From here on, this page is generated. -->\n";
    const std::string file = TROUPE_DOCS "/services.md";
    const std::string page = test_support::read_file(file);
    ASSERT_THAT(page, HasSubstr(marker));

    const std::string current = page.substr(0, page.find(marker)) + marker +
                                service_reference(service_table(runtime->world()));
    if (std::getenv("TROUPE_UPDATE_DOCS") != nullptr) {
        std::ofstream(file, std::ios::binary) << current;
    }
    EXPECT_EQ(test_support::read_file(file), current)
        << "Run this test with TROUPE_UPDATE_DOCS=1 to rewrite the page.";
}

} // namespace play_services_test
