// What LuaJIT alone has. The loops are long enough to be compiled.

#include "stage.hpp"

namespace luajit_test {

using lua_tests::mentions;
using troupe::World;

class LuaJit : public lua_tests::Stage {
protected:
    void SetUp() override {
        TROUPE_ONLY_IN("luajit", "it is about LuaJIT");
        write("crowd.lua", R"(
            Point = tecs.newFFIComponent({name = "Point", fields = {{"x", "float"}, {"y", "double"}}})
            Heat = tecs.newScalarComponent({name = "Heat", kind = "uint8_t", default = 0})
            crowd = {}
            for n = 1, 500 do crowd[n] = world:spawn(Point(n, 0), Heat) end
            points = world:query({include = {Point}}))");
    }

    void check(const std::string& statements) { Stage::check("require('crowd') " + statements); }
};

TEST_F(LuaJit, ALoopOverColumnsIsCompiledAndAllocatesNothingForItsRows) {
    check(R"(
        local function move()
            for archetype, length in points:iter() do
                local column = archetype:getMut(Point)
                for row = 1, length do column[row].y = column[row].y + column[row].x end
            end
        end
        for _ = 1, 20000 do world:spawn(Point(1, 0), Heat) end
        for _ = 1, 20 do move() end

        collectgarbage("stop")
        local before = collectgarbage("count")
        move()
        same({collectgarbage("count") - before < 20, world:get(crowd[9], Point).y}, {true, 9 * 21}))");
}

TEST_F(LuaJit, NoRowOutOfRangeReachesMemory) {
    check(R"(
        for archetype, length in points:iter() do
            local column, heats = archetype:getMut(Point), archetype:getMut(Heat)
            raises("attempt to index", function()
                for row = 1, length + 1 do column[row].y = 1 end
            end)
            raises("no row 0", function() for row = length, 0, -1 do heats[row] = 1 end end)

            for _, row in ipairs({0, -1, length + 1, 1.5, 2 ^ 32 + 1, 0 / 0, math.huge, "1", 1LL}) do
                same({column[row], heats[row]}, {})
                raises("no row", function() column[row] = Point() end)
            end
            raises("Point has no field", function() column[1][2] = 9 end)
        end
        same({world:get(crowd[500], Point).y, world:get(crowd[1], Heat)}, {1, 1}))");
}

TEST_F(LuaJit, ACellBehavesAsAView) {
    check(R"(
        local Mixed = tecs.newFFIComponent({name = "Mixed", fields = {{"on", "bool"},
            {"foe", "entity"}, {"odd name", "int16_t"}, {"serial", "int64_t"}}})
        function Mixed:doubled() return 2 * self["odd name"] end
        local e, other = world:spawn(Mixed), world:spawn()

        for archetype in world:query({include = {Mixed}}):iter() do
            local column = archetype:getMut(Mixed)
            local cell = column[1]
            cell.serial, cell.foe = -2 ^ 53, "me"
            same({cell.serial, cell.foe}, {-2 ^ 53, Entity.get_handle(nil)})
            cell.foe = nil
            same(cell.foe, nil)

            cell.on, cell.foe, cell["odd name"], cell.serial = true, other, -7, LARGEST
            raises("is below the minimum", function() cell["odd name"] = -40000 end)
            raises("expected a whole number", function() cell["odd name"] = 0.5 end)
            raises("expected true or false", function() cell.on = 1 end)
            raises('did you mean "serial"', function() return cell.seral end)

            local copied = {}
            for key, value in pairs(cell) do copied[key] = value end
            same({copied, cell:doubled(), cell == column[1], #column}, {tecs.toTable(cell), -14, true, 1})
            same({cell.serial, cell.foe}, {LARGEST, other})
            world:set(other, cell)
        end
        same(tecs.toTable(world:get(other, Mixed)),
             {on = true, foe = other, ["odd name"] = -7, serial = LARGEST}))");
}

TEST_F(LuaJit, AProjectsComponentKeepsItsBounds) {
    write("troupe.project.json", R"({"components": {"Fuel": {"fields": {
        "left": {"type": "number", "default": 1, "minimum": 0}}}}})");
    check(R"(
        local Fuel = tecs.componentByName("Fuel")
        world:batchSet(points, Fuel)
        for archetype, length in points:iter() do
            local tanks = archetype:getMut(Fuel)
            raises("below the minimum", function()
                for row = 1, length do tanks[row].left = 400 - row end
            end)
            raises("finite", function() tanks[1].left = 0 / 0 end)
            same({tanks[400].left, tanks[401].left}, {0, 1})
        end)");
}

TEST_F(LuaJit, AWriteToAColumnGotForReadingStillMarksIt) {
    check(R"(
        local changed = world:query({changed = {Point}})
        local function count()
            local total = 0
            for _, length in changed:iter() do total = total + length end
            return total
        end

        same({count(), count()}, {500, 0})
        for archetype in points:iter() do archetype:get(Point)[1].x = 0 end
        same(count(), 500))");
}

TEST_F(LuaJit, WhatIsKeptPastItsBatchRaisesAndTouchesNoOtherEntity) {
    EXPECT_EQ(play(R"(require("crowd")
        local kept = {}
        local function keep(archetype, entities)
            local column = archetype:getMut(Point)
            for _ = 1, 500 do column[1].y = 0 end
            kept[#kept + 1] = {column, column[1], archetype:getMut(Heat), entities}
        end

        for archetype, _, entities in points:iter() do keep(archetype, entities) end
        for archetype, _, entities in points:iter() do keep(archetype, entities) archetype:endLoop() end
        for archetype, _, entities in points:iter() do keep(archetype, entities) break end

        function on_start()
            world:despawn(crowd[1])
            local refused = 0
            for _, held in ipairs(kept) do
                for _, use in ipairs({
                    function() held[1][1].y = 7 end, function() held[2].y = 7 end,
                    function() return held[2].x end, function() held[3][1] = 7 end,
                    function() return held[3][1] end, function() return held[4][1] end,
                }) do
                    local _, problem = pcall(use)
                    refused = refused + (tostring(problem):find("has ended") and 1 or 0)
                end
            end
            print(refused, world:get(crowd[500], Point).y, world:get(crowd[500], Heat))
        end)"),
              "18\t0\t0\n");
}

TEST_F(LuaJit, NothingMovesAColumnWhileItsLoopIsOpen) {
    write("troupe.project.json",
          R"({"components": {"Fuel": {"fields": {"left": {"type": "number"}}}}})");
    write("prefabs/can.prefab.json", R"({"entities": [{"id": "a", "components": {"Fuel": {}}}]})");
    write("scenes/more.scene.json",
          R"({"id": "scene://more", "entities": [{"id": "b", "components": {"Fuel": {}}}]})");
    check(R"(
        local Fuel = tecs.componentByName("Fuel")
        local first = Entity.spawn({components = {Fuel = {left = 1}}})
        local second = Entity.spawn({components = {Fuel = {left = 2}}})

        for archetype in world:query({include = {Fuel}}):iter() do
            local tanks = archetype:getMut(Fuel)
            pcall(Scene.load_additive, "scene://more")
            for _ = 1, 3000 do
                pcall(Prefab.spawn, "prefab://can")
                pcall(Entity.spawn, {components = {Fuel = {}}})
            end
            Entity.destroy(first)
            tanks[1].left, tanks[2].left = 10, 20
        end
        same(world:get(second, Fuel).left, 20))");
}

TEST_F(LuaJit, ServicesThatOnlyReadAreCalledFromCompiledLoops) {
    attach("me", "me.lua", R"(
        local stitched = false
        jit.attach(function(what, trace)
            stitched = stitched or what == "stop" and require("jit.util").traceinfo(trace).linktype == "stitch"
        end, "trace")

        local total = 0
        for n = 1, 1000 do
            local number, text, flag, missing = Probe.mirror(n, "a\0b", n > 2)
            total = total + number + #text + (flag and 1 or 0) + (missing or 0)
        end
        print(total, stitched)
        print(pcall(function() for n = 1, 1000 do Probe.mirror(n < 999 and n or "x", "") end end))
        print(pcall(Probe.mirror, 1))
        print(Entity.get_handle(nil) == Entity.get_handle("me"), Entity.exists(Game.scene.Nobody)))");

    service_table(world()).add("Probe.mirror(number, text, flag = true)", "",
                               [](const World&, int number, std::string_view text, bool flag) {
                                   return std::tuple(number, text, flag, std::optional<int>());
                               });

    const std::string output = start();
    EXPECT_TRUE(mentions(output, "504498\tfalse\n"));
    EXPECT_TRUE(mentions(output, "me.lua:13: Probe.mirror: 'number' must be a whole number"));
    EXPECT_TRUE(mentions(output, "me.lua:14: Probe.mirror: "));
    EXPECT_TRUE(mentions(output, "true\tfalse\n"));
}

TEST_F(LuaJit, SuchAServiceMayStillRunASerializer) {
    attach("me", "me.lua", R"(
        local Note = tecs.newComponent({name = "Note", serialize = function() return {n = 3} end})
        world:set(nil, Note)
        local total = 0
        for n = 1, 1000 do total = total + Probe.saved(nil, n > 900) end
        print(total))");

    service_table(world()).add(
        "Probe.saved(entity, look)", "", [](const World& game, troupe::Entity owner, bool look) {
            const troupe::Type& type = *game.find_type("Note");
            return look ? to_value(type, game.try_get(owner, type))["n"].as_integer() : 0;
        });
    EXPECT_EQ(start(), "300\n");
}

TEST_F(LuaJit, ItsWholeLibraryIsThereAndItsOutputIsTheGames) {
    EXPECT_EQ(play(R"(
        io.write("a", 1, "\0"):write("b")
        print(require("ffi").sizeof("int32_t"), require("bit").bor(1, 2), #require("table.new")(4, 0))
        io.stdout:write(2 ^ 53 - 1, "\n")

        local file = io.tmpfile()
        file:write("kept")
        file:seek("set")
        print(file:read("*a"))

        kept = newproxy(true)
        getmetatable(kept).__gc = function() pcall(Entity.spawn) end)"),
              std::string("a1") + '\0' + "b4\t3\t0\n9007199254740991\nkept\n");
}

} // namespace luajit_test
