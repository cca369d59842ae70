// What Luau alone has.

#include "stage.hpp"

#include <troupe/script/language_sdk.hpp>

namespace luau_test {

using lua_tests::mentions;

class LuaLuau : public lua_tests::Stage {
protected:
    void SetUp() override { TROUPE_ONLY_IN("luau", "it is about Luau"); }
};

TEST_F(LuaLuau, RequireTakesRelativePathsAndPlainLua) {
    write("game/parts/wheel.lua", "return require('../engine') .. require('./hub')");
    write("game/parts/hub.lua", "return 'hub'");
    write("game/engine/init.lua", "return 'engine '");
    folder.write("scripts/plain.lua", "return 'plain'");
    check(R"(
        same({require("./game/parts/wheel"), require("plain")}, {"engine hub", "plain"})
        raises("lies outside the project", require, "../me")
        raises("is not a module name", require, "./game/../../me")
        raises("has no game/none", require, "./game/none"))");
}

TEST_F(LuaLuau, AGlobalThatAModuleSetsIsNeverTakenForAConstant) {
    write("state.lua", "State = {count = 0}");
    attach("first", "first.lua", "require('state') function on_update() State.count += 1 end");
    EXPECT_EQ(play("function on_update() print(State.count) end", 2), "1\n2\n");
}

TEST_F(LuaLuau, ItsOwnValuesAndLoopsWorkWithTheWorld) {
    check(R"(
        same(World.find_in_radius(vector.create(0, 0, 1), 2), {"me"})
        world:setMetadata(nil, "wide", {9007199254740993i})
        same(world:getMetadata(nil, "wide"), {9007199254740993i})

        local Transform = tecs.componentByName("Transform2D")
        local view, seen = world:get(world:spawn(Transform({3, 4})), Transform), {}
        for index, number in view.position do seen[index] = number end
        same(seen, {3, 4}))");
}

TEST_F(LuaLuau, TheGuardedFunctionsStillDoTheirJobs) {
    check(R"lua(
        same({("a--b----"):split("--"), ("a,b"):split(), ("x"):split("long")},
             {{"a", "b", "", ""}, {"a", "b"}, {"x"}})
        same({("a.b"):find(".", 1, true)}, {2, 2})
        same({("abab"):find("b", -2), ("ab"):find("(b+)")}, {4, 2, 2, "b"})

        local list = {3, 1, 2}
        table.sort(list)
        table.insert(list, 1, table.remove(list))
        same(table.move(list, 1, 2, 2), {3, 3, 1})
        raises("too many elements", table.move, {}, 1, 2 ^ 31 - 2, 2)
        raises("readonly", function() math.floor = print end))lua");
}

/// The definitions are made into code that Luau's own parser takes, and that lists their members.
TEST_F(LuaLuau, TheDefinitionsParseAndDeclareExactlyTheFunctionsThatExist) {
    write("troupe.project.json",
          R"({"components": {"Hit \"Points": {"help": "One\nline", "fields": {
        "end": {"type": "enum", "values": ["a\\", "b"]}}}}})");
    attach("me", "me.lua", R"lua(
        require("definitions")
        local text, compared = Files.text(), 0
        local function compare(real, ...)
            local written = {}
            for _, head in {...} do
                local body = assert(text:match(head .. " (%b{})"), head)
                for name, type in body:gmatch('\n    %[?"?([%w_]+)"?%]?: (.)') do
                    written[name] = type == "(" or nil
                end
            end
            for name, value in real do
                if type(value) == "function" and not written[name] then print("undeclared", name) end
            end
            for name in written do
                compared += 1
                if not real[name] then print("missing", name) end
            end
        end

        compare(troupe, "declare troupe:")
        for name, group in troupe do
            if type(group) == "table" and name ~= "ecs" then compare(group, `declare {name}:`) end
        end
        compare(tecs, "type Ecs =")
        compare(world, "type Commands =", "type EcsWorld = Commands &")
        compare(getmetatable(world:query({})), "type Query =")
        for archetype in world:query({}):iter() do compare(getmetatable(archetype), "type Archetype =") end
        print(compared > 100))lua");

    std::string text;
    troupe::ServiceTable& table = service_table(world());
    table.add("Files.text()", "", [&](troupe::World&) { return text; });
    table.add("Files.end(until)", "Named as no function can be.", [](troupe::World&, int) {});
    table.add_hook("on_opened(by)", "");

    text = language_sdk(world(), "luau").at(0).text;
    std::string code = text;
    for (std::size_t at = 0; (at = code.find("\ndeclare ", at)) != std::string::npos;) {
        code.replace(at, 8, "\nlocal");
    }
    write("definitions.lua", code);

    EXPECT_EQ(start(), "true\n");
    EXPECT_TRUE(mentions(text, "get_parent: (entity: EntityName?) -> (string?),\n"));
    EXPECT_TRUE(mentions(text, "on_opened: ((self: ScriptInstance, by: string) -> ())?,\n"));
    EXPECT_TRUE(mentions(text, R"(["end"]: "a\092" | "b",)"));
}

} // namespace luau_test
