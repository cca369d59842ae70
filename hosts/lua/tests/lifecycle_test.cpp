#include "stage.hpp"

#include <troupe/scene/loading.hpp>
#include <troupe/scene/script_components.hpp>

namespace lifecycle_test {

using lua_tests::as_printed;
using lua_tests::by_dialect;
using lua_tests::mentions;
using LuaLifecycle = lua_tests::Stage;

/// Prints each hook but those of every frame, with its owner and `label` property.
constexpr const char* announcer = R"(
for _, hook in ipairs({"create", "enable", "start", "disable", "destroy"}) do
    _G["on_" .. hook] = function() print(hook .. " " .. (self.label or self.entity_id)) end
end)";

constexpr const char* ticker = "function on_update() print('tick ' .. self.entity_id) end";

TEST_F(LuaLifecycle, AllAreCreatedInDocumentOrderBeforeAnyStarts) {
    write("announcer.lua", announcer);
    const std::string script =
        R"("components": {"LuaScript": {"module": "script://announcer.lua"}})";
    add_entity(R"({"id": "z", )" + script + R"(, "children": [{"id": "m", )" + script + "}]}");
    attach("a", "announcer.lua");

    EXPECT_EQ(start(), "create z\ncreate m\ncreate a\n"
                       "enable z\nstart z\nenable m\nstart m\nenable a\nstart a\n");
    EXPECT_EQ(stop(), "disable z\ndestroy z\ndisable m\ndestroy m\ndisable a\ndestroy a\n");
    EXPECT_EQ(stop(), "");
}

TEST_F(LuaLifecycle, EachShapeGetsItsOwnArguments) {
    attach("a", "globals.lua", "function on_update(dt, more) print(dt * 60, more) end");
    attach("b", "methods.lua", R"(
        local Script = {}
        function Script.on_update(me, dt) print(me.entity_id, me == self, dt * 60) end
        return Script)");
    attach("c", "pascal.lua", "return {Update = function(dt, more) print(dt * 60, more) end}");
    attach("d", "colon.lua",
           "local S = {} function S:Update(dt) print(dt * 60, self.entity_id) end return S");

    start();
    EXPECT_EQ(step(), as_printed("1.0\tnil\nb\ttrue\t1.0\n1.0\tnil\n1.0\td\n"));
}

TEST_F(LuaLifecycle, ThePascalShapeHasEveryHook) {
    EXPECT_EQ(play(R"(
        local Script = {}
        for hook in ("OnCreate OnEnable Start FixedUpdate Update OnDisable OnDestroy"):gmatch("%a+") do
            Script[hook] = function() print(hook) end
        end
        return Script)",
                   1),
              "OnCreate\nOnEnable\nStart\nFixedUpdate\nUpdate\n");
    EXPECT_EQ(stop(), "OnDisable\nOnDestroy\n");
}

TEST_F(LuaLifecycle, InstancesOfOneFileShareNoVariables) {
    attach("a", "count.lua", R"(
        local near = 0
        far = 0
        function on_update() near, far = near + 1, far + 1; print(near, far) end)");
    attach("b", "count.lua");

    start();
    EXPECT_EQ(step(2), "1\t1\n1\t1\n2\t2\n2\t2\n");
}

TEST_F(LuaLifecycle, AFrameRunsFixedStepsThenEventsAndTimersThenUpdates) {
    EXPECT_EQ(play(R"(
        Timer.after(0, function() print("timer") end)
        Events.on("go", function() print("event") end)
        Events.emit("go")
        function on_update() print("update") end
        function on_fixed_update() print("fixed") end)",
                   1),
              "fixed\nevent\ntimer\nupdate\n");
}

TEST_F(LuaLifecycle, APausedClockGivesUpdatesOfNoLengthAndNoFixedSteps) {
    EXPECT_EQ(play(R"(
        Clock.pause()
        function on_update(dt) print(dt) end
        function on_fixed_update() print("fixed") end)",
                   2),
              as_printed("0.0\n0.0\n"));
}

TEST_F(LuaLifecycle, ADisabledScriptIsCreatedWhenFirstEnabledAndStartsOnce) {
    write("announcer.lua", announcer);
    add_entity(R"({"id": "parent", "enabled": false, "children": [{"id": "a",
        "components": {"LuaScript": {"module": "script://announcer.lua"}}}]})");
    EXPECT_EQ(start(), "");

    world().set_enabled(entity("parent"), true);
    EXPECT_EQ(step(), "create a\nenable a\nstart a\n");
    world().set_enabled(entity("parent"), false);
    EXPECT_EQ(step(), "disable a\n");
    world().set_enabled(entity("parent"), true);
    EXPECT_EQ(step(), "enable a\n");

    world().set_enabled(entity("a"), false);
    EXPECT_EQ(step(), "disable a\n");
    world().destroy(entity("parent"));
    EXPECT_EQ(step(), "destroy a\n");
}

TEST_F(LuaLifecycle, AScriptThatNeverStartedGetsNoFarewell) {
    write("announcer.lua", announcer);
    add_entity(R"({"id": "a", "enabled": false,
        "components": {"LuaScript": {"module": "script://announcer.lua"}}})");

    start();
    EXPECT_EQ(stop(), "");
}

TEST_F(LuaLifecycle, AnOwnerThatDiesMidCallbackFinishesItAndThenEndsOnce) {
    EXPECT_EQ(play(R"(
        function on_update()
            Entity.destroy(nil)
            print("still running", Entity.is_valid(nil))
        end
        function on_disable() print("disable") end
        function on_destroy() print("destroy", self.entity_id, rustic.entity_id()) end)",
                   3),
              "still running\tfalse\ndisable\ndestroy\tme\tme\n");
    EXPECT_EQ(stop(), "");
}

TEST_F(LuaLifecycle, AnEntityDestroyedEarlierInAPassIsNotUpdated) {
    attach("killer", "killer.lua", "function on_update() pcall(Entity.destroy, 'victim') end");
    attach("victim", "ticker.lua", ticker);
    attach("witness", "ticker.lua");

    start();
    EXPECT_EQ(step(), "tick witness\n");
}

TEST_F(LuaLifecycle, AScriptThatDestroysItselfInOnCreateNeverStarts) {
    EXPECT_EQ(play(R"(
        function on_create() Entity.destroy(nil) end
        function on_start() print("start") end
        function on_destroy() print("destroy") end)",
                   1),
              "destroy\n");
}

TEST_F(LuaLifecycle, SeveralScriptsOnOneEntityComeAndGoOneByOne) {
    write("announcer.lua", announcer);
    add_entity(R"({"id": "a", "components": {"Script": [
        {"module": "script://announcer.lua", "properties": {"label": "one"}},
        {"module": "script://announcer.lua", "properties": {"label": "two"}, "enabled": false}]}})");
    EXPECT_EQ(start(), "create one\nenable one\nstart one\n");

    world().get_mut<troupe::Script>(entity("a")).attachments[1].enabled = true;
    EXPECT_EQ(step(), "create two\nenable two\nstart two\n");

    troupe::Script fewer = world().get<troupe::Script>(entity("a"));
    fewer.attachments.erase(fewer.attachments.begin());
    world().set(entity("a"), fewer);
    EXPECT_EQ(step(), "disable one\ndestroy one\n");

    world().remove<troupe::Script>(entity("a"));
    EXPECT_EQ(step(), "disable two\ndestroy two\n");
}

TEST_F(LuaLifecycle, ALuaScriptEditedInPlaceIsReplaced) {
    attach("a", "announcer.lua", announcer);
    write("ticker.lua", ticker);
    start();

    world().get_mut<troupe::LuaScript>(entity("a")).module = for_dialect("script://ticker.lua");
    EXPECT_EQ(step(), "disable a\ndestroy a\ntick a\n");
}

TEST_F(LuaLifecycle, AScriptSpawnedByAnotherStartsAfterThatCallback) {
    write("announcer.lua", announcer);
    EXPECT_EQ(play(R"(
        function on_start()
            Entity.spawn({id = "new", components = {LuaScript = {module = "script://announcer.lua"}}})
            print("spawned")
        end)"),
              "spawned\ncreate new\nenable new\nstart new\n");
}

TEST_F(LuaLifecycle, ScriptsThatSpawnEachOtherForEverStillLetFramesEnd) {
    play(R"(
        function on_start()
            Entity.spawn({components = {LuaScript = {module = "script://me.lua"}}})
        end)",
         2);
    EXPECT_GT(world().size(), 16U);
    EXPECT_LT(world().size(), 1000U);
}

TEST_F(LuaLifecycle, GlobalScriptsHaveNoOwnerAndOutliveEveryEntity) {
    write("troupe.project.json",
          R"({"scripting": {"entry": "script://main.lua", "modules": ["game.score"]}})");
    write("scripts/game/score.lua", R"(
        local Score = {points = 0}
        function Score.Update() Score.points = Score.points + 1 end
        return Score)");
    write("main.lua", R"(
        function on_start() print(self.entity_id, rustic.entity_id(), pcall(Entity.destroy, nil)) end
        function on_update() print(require("game.score").points) end)");
    add_entity(R"({"id": "a"})");

    EXPECT_TRUE(mentions(start(), "nil\tnil\tfalse\t"));
    world().clear();
    EXPECT_EQ(step(2), "1\n2\n");
}

TEST_F(LuaLifecycle, APersistentScriptRunsOnThroughASceneChange) {
    write("announcer.lua", announcer);
    write("scenes/next.scene.json", R"({"id": "scene://next", "entities": [
        {"id": "new", "components": {"LuaScript": {"module": "script://announcer.lua"}}}]})");
    add_entity(R"({"id": "kept", "persistent": true,
        "components": {"LuaScript": {"module": "script://announcer.lua"}}})");
    attach("old", "announcer.lua");
    start();

    troupe::Diagnostics diagnostics;
    request_scene_change(world(), "scene://next");
    ASSERT_TRUE(apply_scene_change(world(), diagnostics));
    settle_scripts(world());
    EXPECT_EQ(take_output(), "disable old\ndestroy old\ncreate new\nenable new\nstart new\n");
}

TEST_F(LuaLifecycle, AnErrorNamesFileLineAndEntityAndStopsThatInstanceAlone) {
    attach("bad", "risky.lua", R"(local function risk()
            if self.entity_id == "bad" then error("oh no") end
        end
        function on_update() risk(); print("fine") end
        function on_destroy() print("destroy " .. self.entity_id) end)");
    attach("good", "risky.lua");

    start();
    EXPECT_EQ(step(2), "fine\nfine\n");
    EXPECT_EQ(take_errors(), "risky.lua:2: oh no [bad]\n");
    EXPECT_TRUE(mentions(last_error.trace, "risky.lua:2: in risk\nrisky.lua:4"));
    EXPECT_EQ(script_failures(world()), 1U);
    EXPECT_EQ(stop(), "destroy good\n");
}

TEST_F(LuaLifecycle, EveryKindOfFailureHasItsPlace) {
    write("troupe.project.json", R"({"scripting": {"time_budget_seconds": 120}})");
    const std::string far = std::string(80, 'x') + "/far.lua";
    attach("a", "syntax.lua", "\nlocal = 1");
    attach("b", "table.lua", "\n\nerror({code = 7})");
    attach("c", "service.lua", "\nTags.add('nobody', 'x')");
    attach("d", "hook.lua", "on_update = 5");
    attach("e", far, "\nerror('long path')");
    attach("f", "deep.lua", "local function f() return 1 + f() end f()");
    attach("g", "coroutine.lua", "coroutine.wrap(function()\nerror('inside')\nend)()");
    attach("h", "yield.lua", "coroutine.yield()");
    start();

    const std::string errors = take_errors();
    EXPECT_TRUE(mentions(errors, "syntax.lua:2: " +
                                     by_dialect("<name>", "'<name>'", "Expected identifier")));
    EXPECT_TRUE(mentions(errors, "table.lua:3: error raised with a table value [b]"));
    EXPECT_TRUE(mentions(errors, "service.lua:2: Tags.add: "));
    EXPECT_TRUE(mentions(errors, "hook.lua:0: the hook on_update is a number, not a function"));
    EXPECT_TRUE(mentions(errors, far + ":2: long path [e]"));
    EXPECT_TRUE(mentions(errors, "deep.lua:1: stack overflow"));
    EXPECT_TRUE(mentions(errors, "coroutine.lua:2: inside [g]"));
    EXPECT_TRUE(mentions(errors, "yield.lua:1: attempt to yield"));
}

TEST_F(LuaLifecycle, AFileInAnUnknownLanguageSaysSo) {
    attach("a", "notes.txt", "hello");
    start();

    const std::string errors = take_errors();
    EXPECT_TRUE(mentions(errors, "the extension '.txt' names no script language"));
}

TEST_F(LuaLifecycle, FilesReadAsEditorsSaveThem) {
    attach("a", "marked.lua", "\xEF\xBB\xBFprint('\xC3\xA9')\r\nerror('here')\r\n");
    attach("b", "shell.lua", "#!/usr/bin/lua\nprint('shell') -- no line end");
    attach("c", "wide.lua", std::string("\xFF\xFEp\0r\0i\0n\0t\0(\0\x31\0)\0", 18));

    EXPECT_EQ(start(), "\xC3\xA9\nshell\n1\n");
    EXPECT_EQ(take_errors(), "marked.lua:2: here [a]\n");
}

} // namespace lifecycle_test
