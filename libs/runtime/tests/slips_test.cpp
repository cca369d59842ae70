// The mistakes that people make in their first scripts, and what they are told.

#include "playing.hpp"

#include <algorithm>

namespace slips_test {

using testing::HasSubstr;

class Slips : public playing::Playing {
protected:
    Slips() {
        folder.write("prefabs/wasp.prefab.json",
                     R"({"entities": [{"id": "wasp", "components": {"Sprite": {}}}]})");
        write_scene();
    }

    std::string error_of(const std::string& call) {
        const std::string error = on_start("print((select(2, pcall(" + call + "))))");
        return error.substr(error.find(' ') + 1); // After the file and line.
    }

    /// What `troupe check` says of the script, as `line: message` lines.
    std::string check(const std::string& script) {
        folder.write("me.lua", script);
        troupe::Diagnostics diagnostics;
        troupe::Runtime::open(folder.path(), diagnostics)->check(diagnostics);
        EXPECT_FALSE(diagnostics.has_errors());

        std::string text;
        for (const troupe::Diagnostic& warning : diagnostics.sorted()) {
            text += std::to_string(warning.location.line) + ": " + warning.message + '\n';
        }
        return text;
    }
};

TEST_F(Slips, ARefusedSpawnSpeaksOfWhatWasAskedAndOfNoFile) {
    EXPECT_EQ(error_of("Entity.spawn, { components = { Sprite = { colour = {} } } }"),
              "Entity.spawn: Sprite has no field \"colour\"; did you mean \"color\"?\n");
    EXPECT_EQ(error_of("Entity.spawn, { id = 'a', children = { { id = 'a' } } }"),
              "Entity.spawn: duplicate id \"a\"\n");
    EXPECT_EQ(
        error_of("Prefab.spawn, 'prefab://wasp', { overrides = { ['wasp.Sprite.size'] = 2 } }"),
        "Prefab.spawn: Sprite.size must be an array of 2 numbers, not a number\n");
}

TEST_F(Slips, AFaultInThePrefabsOwnFileKeepsItsPlace) {
    folder.write("prefabs/bad.prefab.json", "{\"entities\": [\n{\"id\": 5}]}");
    on_start("Prefab.spawn('prefab://bad')");
    EXPECT_THAT(take_problems(), testing::ContainsRegex(
                                     "bad.prefab.json:2:8: error[^\n]* .in the script of 'me'.\n"));
}

TEST_F(Slips, ACallOfTheWrongShapeIsToldTheRightOne) {
    EXPECT_EQ(error_of("Transform2D.set_position, 1, 2"),
              "Transform2D.set_position: entity 1v0 does not exist; the call is "
              "Transform2D.set_position(entity, x, y)\n");
    EXPECT_THAT(error_of("Entity.destroy, self"), HasSubstr("; pass its entity_id"));
    EXPECT_THAT(error_of("Entity.destroy, Entity, 'me'"), HasSubstr("a dot, not a colon"));
}

TEST_F(Slips, AMisspeltOverrideIsOneWarningHoweverOftenItIsSpawned) {
    play(R"(function on_update()
        Prefab.spawn("prefab://wasp", { overrides = { ["wasp.Sprite.colour"] = { 1, 1, 1, 1 } } })
    end)",
         3);
    EXPECT_EQ(take_problems(), "warning: spawning prefab://wasp: Sprite has no field \"colour\"\n  "
                               "  hint: did you mean \"color\"?\n");
}

TEST_F(Slips, AnIdANameOrALayerThatIsNotUtf8IsRefused) {
    for (const char* call :
         {R"(Entity.spawn, { children = { { id = "a\xff" } } })",
          R"(Prefab.spawn, "prefab://wasp", { id = "a\xc3" })",
          R"(Prefab.spawn, "prefab://wasp", { overrides = { ["a\xff"] = {} } })",
          R"(Entity.set_name, nil, "a\xed\xa0\x80")", R"(Entity.set_layer, nil, "a\x80")"}) {
        EXPECT_THAT(error_of(call), HasSubstr("is not valid UTF-8, at byte 2")) << call;
        EXPECT_EQ(runtime->world().size(), 1U);
    }
    EXPECT_EQ(on_start(R"(print(Entity.spawn({ id = "蜂\u{FFFD}" })))"), "蜂\uFFFD\n");
}

TEST_F(Slips, AFunctionThatIsNearlyAHookIsWarnedOfOnceWhenItIsPlayed) {
    write_scene(R"({"id": "twin", "components": {"LuaScript": {"module": "script://me.lua"}}})");
    const std::pair<const char*, const char*> slips[] = {
        {"function on_udpate() end", "did you mean \"on_update\"?"},
        {"function Update() end", "did you mean \"on_update\"?"},
        {"local M = {}\nfunction M:onStart() end\nreturn M", "did you mean \"on_start\"?"},
        {"local function on_start() end", "a hook cannot be local"},
    };

    for (const auto& [script, advice] : slips) {
        play(script);
        const std::string warnings = take_problems();
        EXPECT_THAT(warnings, HasSubstr(advice));
        EXPECT_EQ(std::ranges::count(warnings, '\n'), 1) << warnings;
        EXPECT_EQ(runtime->failures(), 0U);
    }
}

TEST_F(Slips, HooksHelpersAndCommentsAreLeftAlone) {
    const char* const script = R"(
        local M = {}
        -- function on_udpate() end
        local function on_started() end
        function M.Update() on_started() end
        function M:OnEnable() end
        function M.destroy() end
        function M.on_scored() end
        return M)";

    play(script);
    EXPECT_EQ(check(script), "");
}

TEST_F(Slips, CheckFindsAMisspeltHookAndAUriThatLeadsNowhere) {
    const std::string found = check(R"(function on_strat()
        Prefab.spawn("prefab://wsap", {})
        Scene.load('scene://mian')
        Audio.play_once("asset://buzz")
        Prefab.spawn("prefab://wasp")
        Prefab.spawn("prefab://wasp_" .. 2)
        -- Scene.load("scene://old")
    end)");

    EXPECT_THAT(found, testing::MatchesRegex("1: on_strat [^\n]*\"on_start\"\\?\n"
                                             "2: [^\n]*did you mean \"prefab://wasp\"\\?\n"
                                             "3: [^\n]*did you mean \"scene://main\"\\?\n"
                                             "4: [^\n]*asset://buzz[^\n]*\n"));
}

TEST_F(Slips, ALineThatFailsInEveryInstanceIsShownThreeTimesAndCountedEachTime) {
    folder.write("bad.lua", "function on_start() error('stung') end");
    play(R"(function on_start()
        for _ = 1, 50 do
            Entity.spawn({ components = { LuaScript = { module = "script://bad.lua" } } })
        end
    end)");

    const std::string shown = take_problems();
    EXPECT_EQ(std::ranges::count(shown, '\n'), 4) << shown;
    EXPECT_THAT(shown, HasSubstr("bad.lua:1: note: more scripts have failed here"));
    EXPECT_EQ(runtime->failures(), 50U);

    folder.write("bad.lua", "function on_start() error('stung again') end");
    EXPECT_EQ(runtime->reload_scripts(), 50U);
    EXPECT_THAT(take_problems(), HasSubstr("stung again"));
}

} // namespace slips_test
