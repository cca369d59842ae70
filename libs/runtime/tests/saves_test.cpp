#include "playing.hpp"

#include <troupe/scene.hpp>
#include <troupe/snapshot.hpp>

namespace saves_test {

using namespace troupe;
using testing::HasSubstr;

class SavedPlay : public playing::Playing {
protected:
    /// Goes on in a new runtime, as a later run of the game would.
    void resume(const std::string& bytes, bool scripts = true) {
        Diagnostics diagnostics;
        runtime =
            Runtime::open(folder.path(), diagnostics,
                          {.scripts = scripts,
                           .on_output = [this](std::string_view text) { output += text; },
                           .on_problem = [this](std::string_view text) { problems += text; }});
        ASSERT_TRUE(runtime->load({bytes, "slot"}, diagnostics)) << diagnostics.to_text();
        runtime->start();
    }

    void step(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            runtime->step();
        }
    }

    /// It keeps nothing in variables, so it can be rewound and resumed.
    void play_a_stateless_game() {
        folder.write("prefabs/crumb.prefab.json",
                     R"({"entities": [{"id": "crumb", "tags": ["food"],
                         "components": {"Transform2D": {}, "Sprite": {}}}]})");
        play(R"(
local Purse = tecs.newComponent({ name = "Purse", fields = { "coins" }, defaults = { {} } })
local Pace = tecs.newFFIComponent({ name = "Pace", fields = { { "x", "float" } } })

function on_start()
    if not Save.was_loaded() then
        world:set("me", Purse())
        world:set("me", Pace(1))
    end
end

function on_update()
    table.insert(world:getMut("me", Purse).coins, math.random(9))
    world:getMut("me", Pace).x = math.random()
    Prefab.spawn("prefab://crumb", { position = { math.random(), 0 } })

    local food = Tags.find_all("food")
    if #food > 4 then Entity.destroy(food[math.random(#food)]) end
end
)");
    }
};

TEST_F(SavedPlay, AResumedGameGoesOnAsAnUnbrokenOneDoes) {
    play_a_stateless_game();
    step(10);
    const std::string saves[] = {save_world(runtime->world()),
                                 save_world(runtime->world(), SaveFormat::json)};
    step(10);
    const std::uint64_t unbroken = state_hash(runtime->world());
    const std::string dump = dump_json(runtime->world());

    for (const std::string& save : saves) {
        resume(save);
        step(10);
        EXPECT_EQ(state_hash(runtime->world()), unbroken);
        EXPECT_EQ(dump_json(runtime->world()), dump);
        EXPECT_EQ(runtime->frames(), 10U);
    }
}

TEST_F(SavedPlay, ATableThatIsNotPlainDataIsRefusedByItsComponentsName) {
    play(R"(world:spawn(tecs.newComponent({ name = "Plan", fields = { "act" } })(print)))");

    const auto names_it = testing::ThrowsMessage<Error>(HasSubstr("Plan: expected plain data"));
    EXPECT_THAT([&] { state_hash(runtime->world()); }, names_it);
    EXPECT_THAT([&] { save_world(runtime->world()); }, names_it);
}

TEST_F(SavedPlay, ARequirementThatIsDefinedLaterReachesTheEntitiesOfASave) {
    play(R"(
local Cache = {}
local Map = tecs.newTagComponent({ name = "Map", requires = { Cache } })
tecs.newTagComponent({ name = "Cache", container = Cache, transient = true })

function on_start()
    print(world:has(nil, Cache))
    world:set(nil, Map)
end)");

    output.clear();
    resume(save_world(runtime->world()));
    EXPECT_EQ(output, "true\n");
}

TEST_F(SavedPlay, ARewoundGameReplaysTheSame) {
    play_a_stateless_game();
    History history(runtime->world(), 20);
    for (int frame = 0; frame < 20; ++frame) {
        step(1);
        history.record();
    }

    history.rewind(5);
    step(15);
    EXPECT_EQ(state_hash(runtime->world()), state_hash(*history.find(20)));
}

TEST_F(SavedPlay, ACheckpointOfScriptsValuesCanBeDroppedAfterItsRuntime) {
    play_a_stateless_game();
    step(2);
    const Checkpoint checkpoint(runtime->world());
    runtime = nullptr;

    EXPECT_EQ(checkpoint.frame(), 2U);
    EXPECT_THROW(state_hash(checkpoint), Error);
}

TEST_F(SavedPlay, WithoutScriptsTheirComponentsAreWarnedOfAndKept) {
    play_a_stateless_game();
    step(3);
    const std::uint64_t hash = state_hash(runtime->world());

    resume(save_world(runtime->world()), false);
    EXPECT_THAT(take_problems(),
                HasSubstr(R"(slot: warning: nothing in the project stands for "Purse")"));

    resume(save_world(runtime->world()));
    EXPECT_EQ(state_hash(runtime->world()), hash);
}

TEST_F(SavedPlay, ACheckpointHoldsTagsGroupsAndDeadlinesAndASaveDoesNot) {
    write_scene(R"({"id": "crate", "tags": ["kept", "struck"]}, {"id": "boss"})");
    on_start(R"(if Save.was_loaded() then return end
        Tags.add("crate", "fleeting")
        Tags.remove("crate", "struck")
        Groups.create("squad")
        Entity.destroy_after("crate", 0.05)
        Entity.destroy("boss"))");
    World& world = runtime->world();
    const Entity crate = resolve_entity(world, "crate");
    const Checkpoint checkpoint(world);
    const SaveData save{save_world(world)};

    step(5);
    checkpoint.restore(world);
    EXPECT_THAT(tags_of(world, crate), testing::ElementsAre("fleeting", "kept"));
    step(5);
    EXPECT_FALSE(find_by_id(world, "crate"));

    checkpoint.restore(world);
    Diagnostics diagnostics;
    ASSERT_TRUE(runtime->load(save, diagnostics));
    step(5);
    EXPECT_THAT(tags_of(world, crate), testing::ElementsAre("kept"));
    EXPECT_TRUE(create_group(world, "squad"));

    resume(save.bytes);
    EXPECT_FALSE(is_valid(runtime->world(), "boss"));
    EXPECT_TRUE(unload_scene(runtime->world(), "scene://main"));
    EXPECT_EQ(runtime->world().size(), 0U);
}

TEST_F(SavedPlay, TheManualsQuickSaveMakesItsTreasureOnce) {
    folder.write("troupe.project.json", R"({"input": {"actions": {
        "save": {"type": "button", "bindings": [{"input": "key:f5"}]},
        "load": {"type": "button", "bindings": [{"input": "key:f9"}]}}}})");
    folder.write("prefabs/treasure.prefab.json", R"({"entities": [{"id": "gold"}]})");
    folder.write("keys.json", R"([{"frame": 0, "down": ["key:f9"], "up": ["key:f9"]},
        {"frame": 2, "down": ["key:f5"]}, {"frame": 6, "down": ["key:f9"]}])");
    play(R"(
function on_start()
    if not Save.was_loaded() then
        Prefab.spawn("prefab://treasure")
    end
end

function on_update()
    if Input.pressed("save") then
        Save.write("quick")
    elseif Input.pressed("load") and Save.exists("quick") then
        Save.load("quick")
    end
end
)");

    Diagnostics diagnostics;
    runtime->replay(*InputReplay::read(folder.path() / "keys.json", diagnostics));
    step(7);

    EXPECT_TRUE(folder.has("saves/quick.save"));
    EXPECT_EQ(runtime->world().clock().frames(), 3U);
    EXPECT_EQ(runtime->world().size(), 2U);
}

TEST_F(SavedPlay, ALoadEndsScriptsInTheOldWorldAndStartsThemInTheNew) {
    EXPECT_EQ(play(R"(
local updates = 0
function on_start() say("start", Save.was_loaded(), Clock.frames()) end
function on_destroy() say("destroy", updates, Clock.frames()) end
function on_update()
    updates = updates + 1
    if Save.was_loaded() then return say("update", updates) end
    if updates == 1 then Save.write("a") end
    if updates == 3 then Save.load("a") end
end)",
                   4),
              "start false 0\ndestroy 3 3\nstart true 1\nupdate 1\n");
}

TEST_F(SavedPlay, TheProjectsMigrationsBringAnOldSaveUpToDateOnce) {
    folder.write("troupe.project.json", R"({"components": {
        "Hp": {"fields": {"value": {"type": "integer"}}}, "Mana": {}}})");
    on_start(R"(Components.set("me", "Hp", { value = 7 }); Components.set("me", "Mana"))");
    const std::string old_save = save_world(runtime->world());

    folder.write("troupe.project.json", R"({
  "components": {"Health": {"fields": {"points": {"type": "number"}, "value": {"type": "number"}}}},
  "migrations": [
    {"version": 1, "rename_component": "Hp", "to": "Health"},
    {"version": 1, "rename_field": "Health.value", "to": "points"},
    {"version": 2, "remove_component": "Mana"}
  ]
})");
    folder.write("me.lua", R"(function on_start()
        local health = Components.get("me", "Health")
        print(("%g %g"):format(health.points, health.value))
        Components.set("me", "Health", { value = 2 })
    end)");

    resume(old_save);
    resume(save_world(runtime->world()));
    EXPECT_EQ(output, "7 0\n7 2\n");
}

TEST_F(SavedPlay, MigrationsReachTheComponentsThatScriptsDefine) {
    on_start(R"(
        local Bag = tecs.newFFIComponent({ name = "Bag", fields = { { "gold", "float" } } })
        world:set("me", Bag(30)))");
    const std::string old_save = save_world(runtime->world());

    folder.write("troupe.project.json", R"({"migrations": [
        {"version": 2, "rename_component": "Bag", "to": "Purse"},
        {"version": 1, "rename_field": "Bag.gold", "to": "coins"}]})");
    folder.write("me.lua", R"(
        local Purse = tecs.newFFIComponent({ name = "Purse", fields = { { "coins", "int32_t" } } })
        function on_start() print(world:get("me", Purse).coins) end)");

    resume(old_save);
    EXPECT_EQ(output, "30\n");
}

TEST_F(SavedPlay, ADamagedSlotIsReportedAndTheGamePlaysOnUndisturbed) {
    folder.write("saves/bad.save", "\x89TROUPE");

    EXPECT_EQ(play(R"(
local updates = 0
function on_start() Save.load("bad") end
function on_destroy() say("destroyed") end
function on_update() updates = updates + 1; say(updates) end)",
                   2),
              "1\n2\n");
    EXPECT_THAT(take_problems(), HasSubstr("bad.save: error: it is cut short"));
    EXPECT_EQ(runtime->failures(), 1U);
}

TEST_F(SavedPlay, SlotsAreListedDeletedAndWrittenAsPlayStops) {
    folder.write("saves/b.save", "");
    folder.write("saves/a.save", "");
    folder.write("saves/notes.txt", "");

    EXPECT_EQ(play(R"(
function on_start()
    say(Save.get_slots(), Save.delete("a"), Save.delete("a"), Save.exists("b"))
    say(fails("nothing is saved", Save.load, "a"))
end
function on_destroy() Save.write("last") end)"),
              "[a b] true false true\ntrue\n");

    runtime->stop();
    EXPECT_TRUE(folder.has("saves/last.save"));
}

TEST_F(SavedPlay, ScriptsCannotNameAFileOrFillTheFolder) {
    EXPECT_EQ(on_start(R"(
        for _, name in ipairs({ "../me", "/tmp/x", "", "a.json", "a\0b", ("x"):rep(65) }) do
            assert(fails("letters, digits", Save.write, name) == true)
            assert(fails("letters, digits", Save.delete, name) == true)
        end
        for slot = 1, 1000 do Save.write("slot" .. slot) end
        say(fails("1,000 slots", Save.write, "another"), pcall(Save.write, "slot1")))"),
              "true true\n");
}

} // namespace saves_test
