#include "stage.hpp"

namespace properties_test {

using lua_tests::as_printed;
using lua_tests::by_dialect;
using lua_tests::mentions;
using troupe::Value;
using LuaProperties = lua_tests::Stage;

constexpr const char* typed = R"(
property_schema = {
    alive = {type = "boolean", default = true},
    speed = {type = "number", default = 6, minimum = 0, maximum = 10},
    lives = {type = "integer", default = 3},
    title = {type = "string"},
    mood = {type = "enum", values = {"calm", "cross"}, default = "calm"},
    size = {type = "vec2", default = {1, 2}},
    home = {type = "vec3"},
    tint = {type = "color"},
    skin = {type = "asset"},
    foe = {type = "entity"},
}
function on_create() print(self.alive, self.speed, self.lives, self.mood, self.size[2]) end)";

TEST_F(LuaProperties, AreOnSelfAndBelongToOneInstance) {
    attach("a", "show.lua", "self.list[1] = self.list[1] + 1 print(self.list[1], self.deep.word)",
           R"({"list": [1], "deep": {"word": "é"}})");
    attach("b", "show.lua", "", R"({"list": [9007199254740], "deep": {}})");
    EXPECT_EQ(start(), "2\t\xC3\xA9\n9007199254741\tnil\n");
}

TEST_F(LuaProperties, OverrideFileLevelLocalsFromTheirDeclarationOn) {
    attach("a", "locals.lua", R"(
        local speed = 6.0
        local twice = speed * 2
        local first, flag, last = 1, true, 3 -- local speed = 0
        local text = [[
            local speed = 1 ]] .. "local speed"
        local function inner() local speed = 1; return speed end
        local unset
        print(speed, twice, first, flag, last, inner(), unset, text:find("PROPERTIES"))
        error("line"))",
           R"({"speed": 12, "flag": false, "unset": "given", "inner": 5})");
    attach("b", "locals.lua");

    EXPECT_EQ(
        start(),
        as_printed("12\t24\t1\tfalse\t3\t1\tgiven\tnil\n6.0\t12.0\t1\ttrue\t3\t1\tnil\tnil\n"));
    EXPECT_EQ(take_errors(), "locals.lua:10: line [a]\nlocals.lua:10: line [b]\n");
}

TEST_F(LuaProperties, OverrideALocalWhateverExpressionItStartsWith) {
    std::string script;
    std::string wanted;
    for (const std::string& expression : std::vector<std::string>{
             "-1e-3", "'a\\'b' .. \"c\"", "{1, {2}}", "math\n.pi", "tostring 'x'", "('x'):rep(2)",
             "function() if x then repeat until x end end", "not nil and #'a' / 2",
             "1 --[==[ ]] ]==] + 2", "...", "nil;",
             by_dialect("0x.8p+1", "0x.8p+1", "if x then 1 elseif y then 2 else 3"),
             by_dialect("1 << 2 >= 3 // 2", "1LL + 2ULL", "`{1} local value {`end`}` :: string")}) {
        script += "local value = " + expression + "\nprint(value)\n";
        wanted += "given\n";
    }

    attach("a", "locals.lua", script, R"({"value": "given"})");
    EXPECT_EQ(start(), wanted);
}

TEST_F(LuaProperties, OverrideConstantsAndLocalsWithTypes) {
    attach("a", "locals.lua",
           by_dialect("local speed <const>, other = 1, 2; (print)(speed, other)",
                      "local speed, other = 1, 2; (print)(speed, other)",
                      "--!strict\r\nexport type Pair<T> = {T}\r\nconst speed: number = 1\r\n"
                      "local other: Pair<(number) -> ()>?; (print)(speed, other)"),
           R"({"speed": 12, "other": 5})");
    EXPECT_EQ(start(), "12\t5\n");
}

TEST_F(LuaProperties, ASchemaSuppliesDefaults) {
    attach("a", "typed.lua", typed, R"({"alive": false, "lives": 5.0})");
    attach("b", "table.lua", R"(
        local Script = {property_schema = {speed = {type = "number", default = 2}}}
        function Script:on_create() print(self.speed) end
        return Script)");
    EXPECT_EQ(start(), "false\t6\t5\tcalm\t2\n2\n");
}

TEST_F(LuaProperties, AWrongValueStopsThatInstanceBeforeAnyHook) {
    attach("a", "typed.lua", typed, R"({"speed": 11})");
    EXPECT_EQ(start(), "");
    EXPECT_TRUE(mentions(take_errors(), "the property 'speed' must be at most 10"));
}

TEST_F(LuaProperties, CheckingFindsEveryWrongValueWithoutPlaying) {
    write("typed.lua", std::string("print('ran') Entity.spawn({id = 'stray'})") + typed);
    const Value wrong = Value::Object{{"alive", 1},     {"speed", -1},
                                      {"lives", 1.5},   {"title", false},
                                      {"mood", "glad"}, {"size", Value::Array{1}},
                                      {"home", "here"}, {"tint", Value::Array{1, 1}},
                                      {"skin", 3},      {"foe", true},
                                      {"sped", 1}};

    const auto problems = check_script(world(), for_dialect("script://typed.lua"), wrong);
    ASSERT_EQ(problems.size(), 11U);
    EXPECT_TRUE(problems.back().warning);
    EXPECT_TRUE(mentions(problems.back().message, "\"speed\""));
    EXPECT_EQ(take_output(), "");
    EXPECT_EQ(world().size(), 0U);
    EXPECT_TRUE(check_script(world(), "typed").empty());
}

TEST_F(LuaProperties, CheckingWarnsOfAMissingAssetAndRefusesOneOutsideTheProject) {
    write("typed.lua", typed);
    write("assets/fur.png", "");
    const auto problems_of = [&](const char* uri) {
        return check_script(world(), "typed", Value::Object{{"skin", uri}});
    };

    EXPECT_TRUE(problems_of("asset://fur").empty());
    EXPECT_TRUE(problems_of("").empty());
    EXPECT_TRUE(problems_of("asset://scales").at(0).warning);
    EXPECT_TRUE(mentions(problems_of("asset://scales").at(0).message, "asset://scales"));
    EXPECT_FALSE(problems_of("asset://../../fur").at(0).warning);
}

TEST_F(LuaProperties, AMalformedSchemaIsTheScriptsFault) {
    const auto problem_of = [&](const std::string& name, const std::string& schema) {
        write(name + ".lua", "\nproperty_schema = " + schema);
        const auto problems = check_script(world(), name);
        return problems.size() == 1 && problems[0].line == 2 ? problems[0].message : "";
    };

    EXPECT_TRUE(mentions(problem_of("a", "5"), "must map each property's name"));
    EXPECT_TRUE(mentions(problem_of("b", "{x = {type = 'nubmer'}}"), "\"number\""));
    EXPECT_TRUE(mentions(problem_of("c", "{x = {type = 'enum'}}"), "needs a list of values"));
    EXPECT_TRUE(mentions(problem_of("d", "{x = {type = 'vec2', default = 1}}"), "x.default"));
    EXPECT_TRUE(mentions(problem_of("e", "{x = }"),
                         by_dialect("unexpected symbol", "unexpected symbol", "Expected")));
}

TEST_F(LuaProperties, AnEntityPropertyFollowsItsPrefabPlacement) {
    write("turret.lua", R"(
        local barrel
        property_schema = {barrel = {type = "entity"}}
        function on_create() print(barrel, self.barrel) end)");
    write("prefabs/turret.prefab.json", R"({"entities": [{"id": "gun"}, {"id": "base", "components":
        {"LuaScript": {"module": "script://turret.lua", "properties": {"barrel": "gun"}}}}]})");
    add_entity(R"({"id": "left", "prefab": "prefab://turret"})");

    EXPECT_EQ(start(), "left/gun\tleft/gun\n");
}

} // namespace properties_test
