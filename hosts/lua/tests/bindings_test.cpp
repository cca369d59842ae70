#include "stage.hpp"

#include <troupe/script/language_sdk.hpp>

namespace bindings_test {

using lua_tests::mentions;
using troupe::World;
using LuaBindings = lua_tests::Stage;

TEST_F(LuaBindings, EveryAliasIsTheSameTable) {
    check(R"(
        for _, prefix in ipairs({"troupe", "demi", "rustic"}) do
            assert(_G[prefix] == troupe and require(prefix) == troupe)
            assert(require(prefix .. ".input") == Input and troupe.Input == Input)
            assert(require(prefix .. ".transform2d") == Transform2D)
            assert(require(prefix .. ".ecs") == tecs and troupe.ecs == tecs)
        end
        assert(require("tecs") == tecs and tecs.world == world and rustic.entity_id() == "me"))");
}

TEST_F(LuaBindings, APathHandleIsResolvedAtEachUse) {
    add_entity(R"({"id": "r", "name": "Room", "children": [{"id": "t", "name": "Table"}]})");
    check(R"(
        local place = Game.scene.Room.Table
        same({Entity.find(place), tostring(place), place == Game.scene.Room["Table"]},
             {"t", "Room/Table", true})

        Entity.destroy(place)
        raises("no entity at the path 'Room/Table'", Entity.get_name, place)
        world:spawn(tecs.builtins.Name("Table"), tecs.builtins.ChildOf(Game.scene.Room))
        same(Entity.is_valid(place), true))");
}

TEST_F(LuaBindings, AGamesOwnServiceIsBoundAndItsValuesCrossExactly) {
    attach("me", "me.lua", R"(
        local data = Probe.echo({big = Probe.largest(), list = {1.5, "\0\u{e9}", false}, none = {}})
        print(data.big == Probe.largest(), data.list[1], #data.list[2], data.list[3], #data.none)
        print(require("troupe.probe").pair())
        local loop = {}
        loop[1] = loop
        print(pcall(Probe.echo, loop))
        print(pcall(Probe.echo, {print}))
        print(pcall(Probe.pair, "x")))");

    service_table(world()).add("Probe.echo(data)", "",
                               [](World&, const troupe::Value& data) { return data; });
    service_table(world()).add("Probe.largest()", "", [](World&) { return INT64_MAX; });
    service_table(world()).add("Probe.pair(count = 2)", "",
                               [](World&, int count) { return std::tuple(count, count > 1); });

    EXPECT_EQ(start(), "true\t1.5\t3\tfalse\t0\n2\ttrue\n"
                       "false\tme.lua:7: a table contains itself, or is nested more than 64 deep\n"
                       "false\tme.lua:8: Probe.echo: in 'data': expected plain data, but found a "
                       "function\n"
                       "false\tme.lua:9: Probe.pair: 'count' must be a whole number, not \"x\"\n");
}

TEST_F(LuaBindings, IntegersOfEverySizeCrossExactlyAndHandlesPrintApart) {
    attach("me", "me.lua", R"(
        local largest, before = Probe.plus(2 ^ 53 - 2, 1), Probe.plus(2 ^ 53 - 2, 0)
        print(largest, tostring(before), ("%d"):format(largest), type(largest))

        local wide = Probe.plus(largest, 2)
        print(tostring(wide):match("%d+"), Probe.plus(wide, -2) == largest)
        print(tostring(Probe.plus(-largest, -1024)):match("-%d+"), Probe.kinds(3, 0.5, {4})))");

    troupe::ServiceTable& table = service_table(world());
    table.add("Probe.plus(left, right)", "",
              [](const World&, std::int64_t left, std::int64_t right) { return left + right; });
    table.add("Probe.kinds(whole, fraction, list)", "",
              [](World&, const troupe::Value& whole, const troupe::Value& fraction,
                 const troupe::Value& list) {
                  return whole.kind() == troupe::Value::Kind::integer &&
                         fraction.kind() == troupe::Value::Kind::real &&
                         list.as_array()[0].kind() == troupe::Value::Kind::integer;
              });

    EXPECT_EQ(start(), "9007199254740991\t9007199254740990\t9007199254740991\tnumber\n"
                       "9007199254740993\ttrue\n-9007199254742015\ttrue\n");
}

TEST_F(LuaBindings, ThousandsOfInstancesLeaveNothingBehind) {
    write("brief.lua", R"(
        local Bag = {ballast = ("x"):rep(1000) .. self.entity_id}
        tecs.newComponent({name = "Bag", container = Bag, init = function() return Bag end})
        function on_start() Entity.destroy(nil) end)");
    const std::string output = play(R"(
        local frames, settled = 0, nil
        function on_update()
            for _ = 1, 100 do
                Entity.spawn({components = {LuaScript = {module = "script://brief.lua"}}})
            end
            collectgarbage() collectgarbage()
            frames = frames + 1
            settled = frames == 5 and collectgarbage("count") or settled
            if frames == 25 then print(collectgarbage("count") - settled < 500) end
        end)",
                                    25);
    EXPECT_EQ(output, "true\n");
}

TEST_F(LuaBindings, AnErrorRunsEveryDestructorAndKeepsItsMessage) {
    attach("me", "me.lua", R"(
        local watched = setmetatable({}, {__mode = "v"})
        local function pass_then_fail()
            watched[1] = function() return watched end
            local loop = {}
            loop[1] = loop
            Events.emit("x", watched[1], loop)
        end
        pcall(pass_then_fail)
        collectgarbage()
        print(watched[1], pcall(Probe.fail)))");

    const auto counted = std::make_shared<int>();
    service_table(world()).add("Probe.fail()", "", [&](World& failing) {
        const troupe::DeferScope scope(failing);
        const std::vector<std::shared_ptr<int>> held{counted};
        throw std::out_of_range("too far");
    });

    EXPECT_EQ(start(), "nil\tfalse\tme.lua:11: Probe.fail: too far\n");
    EXPECT_EQ(counted.use_count(), 1);
    EXPECT_FALSE(world().deferring());
}

TEST_F(LuaBindings, TheAnnotationsAreLuaAndDeclareExactlyTheFunctionsThatExist) {
    TROUPE_ONLY_IN("lua54", "one dialect is enough");
    attach("me", "me.lua", R"(
        local declared = {}
        local function declare(name) assert(load(Files.text(name), name, "t", declared))() end
        for _, name in ipairs(Files.names()) do
            if name:find("^troupe/") or name == "scripts.lua" then declare(name) end
        end
        for _, name in ipairs(Files.names()) do declare(name) end

        local compared = 0
        local function compare(label, left, right)
            for key, value in pairs(left) do
                if type(value) == "function" then
                    compared = compared + 1
                    if not right[key] then print(label, key) end
                end
            end
        end
        local function both_ways(real, written)
            compare("undeclared", real, written)
            compare("missing", written, real)
        end

        both_ways(troupe, declared.troupe)
        for name, group in pairs(troupe) do
            if type(group) == "table" then both_ways(group, declared.troupe[name]) end
        end

        local ecs = Files.text("troupe/ecs.lua")
        local function class(name)
            local methods = {}
            for method in ecs:gmatch("function " .. name .. ':(%w+)') do
                methods[method] = print
            end
            return methods
        end
        for name, method in pairs(class("Commands")) do declared.world[name] = method end
        both_ways(world, declared.world)
        both_ways(world:commands(), class("Commands"))
        both_ways(getmetatable(world:query({})), class("Query"))
        for archetype in world:query({}):iter() do
            both_ways(getmetatable(archetype), class("Archetype"))
        end
        print(compared > 200))");

    std::map<std::string, std::string, std::less<>> files;
    troupe::ServiceTable& table = service_table(world());
    table.add("Files.text(name)", "", [&](World&, const std::string& name) { return files[name]; });
    table.add("Files.end(until)", "Named as no Lua function can be.", [](World&, int) {});
    table.add("Files.names()", "", [&](World&) {
        std::vector<std::string> names;
        names.reserve(files.size());
        for (const auto& [name, text] : files) {
            names.push_back(name);
        }
        return names;
    });

    for (const troupe::GeneratedFile& file : language_sdk(world(), "lua")) {
        files[file.path] = file.text;
    }
    EXPECT_EQ(start(), "true\n");
}

TEST_F(LuaBindings, TheAnnotationsGiveTypesAndAProjectsOwnComponents) {
    write("troupe.project.json", R"({"components": {"Hit Points": {"help": "One\nline", "fields": {
        "now": {"type": "integer", "help": "Left."}, "end": {"type": "enum", "values": ["a", "b"]}}}}})");

    service_table(world()).add_hook("on_opened(by)", "Ajar.");

    std::string all;
    for (const troupe::GeneratedFile& file : language_sdk(world(), "lua")) {
        all += file.text;
    }

    EXPECT_TRUE(mentions(all, "---@param entity troupe.Entity?\n---@return string?\n"
                              "function Hierarchy.get_parent(entity) end\n"));
    EXPECT_TRUE(mentions(all, "---@return string[]\nfunction Tags.find_all(name) end\n"));
    EXPECT_TRUE(mentions(all, "---One line\n---@class troupe.components._Hit_32Points: "
                              "tecs.Component\n---@field now integer # Left.\n"
                              "---@field [\"end\"] \"a\" | \"b\"\n"));
    EXPECT_TRUE(
        mentions(all, "---@field on_opened? fun(self: troupe.Script, by: string) # Ajar.\n"));
    EXPECT_TRUE(mentions(all, "fun(name: \"Sprite\"): troupe.components.Sprite\n"));
}

} // namespace bindings_test
