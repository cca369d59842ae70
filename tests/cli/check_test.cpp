#include "command.hpp"

namespace check_test {

using namespace command;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using troupe::Value;
using CheckCommand = Command;

TEST_F(CheckCommand, ASoundSceneIsPassedWithoutBeingPlayed) {
    write_game("property_schema = {} print('top level') function on_start() error('ran') end");
    const Outcome outcome = troupe({"check", "main.scene.json", "--strict"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.err, "troupe: no problems found\n");
}

TEST_F(CheckCommand, EveryPathIsCheckedAndEveryProblemCounted) {
    folder.write("a.scene.json", "{\"entities\": [{\"id\": 1},\n{\"id\": \"x\", \"nmae\": \"\"}]}");
    folder.write("b.prefab.json", R"({"entities": {}})");
    const Outcome outcome = troupe({"check", "a.scene.json", "absent", "b.prefab.json"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("a.scene.json:1:22: error: "));
    EXPECT_THAT(outcome.err, HasSubstr("a.scene.json:2:13: warning: "));
    EXPECT_THAT(outcome.err, HasSubstr("absent: error: "));
    EXPECT_THAT(outcome.err, HasSubstr("b.prefab.json:1:14: error: "));
    EXPECT_THAT(outcome.err, EndsWith("troupe: 3 errors, 1 warning\n"));
}

TEST_F(CheckCommand, AnInputFileIsCheckedAsOne) {
    folder.write("good.input.json", R"([{"frame": 0, "down": ["key:w"]}])");
    folder.write("bad.input.json", R"([{"down": ["key:w"]}])");

    EXPECT_EQ(troupe({"check", "--strict", "good.input.json"}).status, 0);
    EXPECT_THAT(troupe({"check", "bad.input.json"}).err,
                StartsWith(R"(bad.input.json:1:2: error: this input entry has no "frame")"));
}

TEST_F(CheckCommand, StrictTurnsWarningsIntoErrors) {
    folder.write("a.scene.json", R"({"entities": [{"id": "a", "components": {"Sprit": {}}}]})");

    EXPECT_EQ(troupe({"check", "a.scene.json"}).status, 0);

    const Outcome outcome = troupe({"check", "--strict", "a.scene.json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("a.scene.json:1:42: error: "));
}

TEST_F(CheckCommand, JsonIsAllThatItWritesWithOrWithoutProblems) {
    write_game("local a = 1\r\n\r\n  local = 2\r\n");
    Outcome outcome = troupe({"check", "main.scene.json", "--json"});

    Value report = parse_json(outcome.out);
    Value& problem = report["diagnostics"].as_array().at(0);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(report["errors"], 1);
    EXPECT_EQ(problem["file"], "actor.lua");
    EXPECT_EQ(problem["line"], 3);
    EXPECT_EQ(problem["column"], 3);
    EXPECT_EQ(problem["source_line"], "  local = 2");

    outcome = troupe({"check", "main.scene.json", "--json", "--no-scripts"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(parse_json(outcome.out)["diagnostics"], parse_json("[]"));
}

TEST_F(CheckCommand, APropertyThatBreaksItsSchemaIsReportedAtEachUse) {
    folder.write("door.lua", R"(property_schema = {width = {type = "number", minimum = 1}})");
    folder.write("main.scene.json", R"({"entities": [
{"id": "a", "components": {"LuaScript": {"module": "script://door.lua", "properties": {"width": 0}}}},
{"id": "b", "components": {"LuaScript": {"module": "script://door.lua", "properties": {"width": 2}}}},
{"id": "c", "components": {"Script": {"module": "script://door.lua", "properties": {"width": 0}}}},
{"id": "d", "components": {"Script": {"module": "script://door.lua", "properties": {"widht": 2}}}}]})");

    Value report = parse_json(troupe({"check", "main.scene.json", "--json"}).out);
    std::string places;
    for (Value& problem : report["diagnostics"].as_array()) {
        places += problem["file"].as_string() + ":" + std::to_string(problem["line"].as_integer()) +
                  " " + problem["severity"].as_string() + "\n";
    }
    EXPECT_EQ(places,
              "main.scene.json:2 error\nmain.scene.json:4 error\nmain.scene.json:5 warning\n");
}

TEST_F(CheckCommand, AProjectsGlobalScriptsAndUnusedPrefabsAreChecked) {
    folder.write("troupe.project.json", R"({"scripting": {"modules": ["rules"]}})");
    folder.write("scripts/rules.lua", "if then");
    folder.write("scenes/main.scene.json", R"({"entities": []})");
    folder.write("prefabs/spare.prefab.json", R"({"entities": [{}]})");
    const Outcome outcome = troupe({"check", "."});

    EXPECT_THAT(outcome.err, HasSubstr("scripts/rules.lua:1:1: error: "));
    EXPECT_THAT(outcome.err, HasSubstr("prefabs/spare.prefab.json:1:"));
}

TEST_F(CheckCommand, AProjectsModulesAreCompiledThoughNoSceneAttachesThem) {
    folder.write("troupe.project.json", R"({"scripting": {"modules": ["rules"]}})");
    folder.write("scenes/main.scene.json", R"({"entities": []})");
    folder.write("scripts/rules.lua", "if then");
    folder.write("scripts/maths/easing.lua", "local easing = {}\nreturn easing end");
    folder.write("scripts/door.lua", R"(property_schema = {key = {type = "entity"}})");
    folder.write("scripts/.backup/rules.lua", "if then");
    folder.write("scripts/notes.txt", "if then");

    const Outcome outcome = troupe({"check", "."});
    EXPECT_THAT(outcome.err, HasSubstr("scripts/maths/easing.lua:2:1: error: "));
    EXPECT_THAT(outcome.err, EndsWith("troupe: 2 errors\n"));
    EXPECT_EQ(troupe({"check", ".", "--no-scripts"}).status, 0);
}

TEST_F(CheckCommand, AScriptCanBeCheckedAloneButNotPlayed) {
    folder.write("good.lua", "function on_start() end");
    folder.write("bad.lua", "\nfunction on_start( end");

    EXPECT_EQ(troupe({"check", "good.lua"}).status, 0);
    EXPECT_THAT(troupe({"check", "bad.lua"}).err, StartsWith("bad.lua:2:1: error: "));

    const Outcome outcome = troupe({"run", "good.lua", "--frames", "1"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("a scene that attaches it"));
}

} // namespace check_test
