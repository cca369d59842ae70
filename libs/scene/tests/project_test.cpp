#include "project_folder.hpp"

#include <troupe/scene/input.hpp>
#include <troupe/scene/project.hpp>

namespace project_test {

namespace fs = std::filesystem;
using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::HasSubstr;

class Projects : public ProjectFolder {
protected:
    Projects() { write_scene("main", ""); }

    /// The path from the root, or else what is wrong.
    std::string resolved(const std::string& uri) {
        const ResolvedFile found = project_of(open()).resolve(uri);
        return found ? found.file.lexically_relative(root).generic_string()
                     : found.problem + " (" + found.hint + ")";
    }
};

TEST_F(Projects, EverySettingHasADefault) {
    const ProjectSettings& settings = project_of(open()).settings();

    EXPECT_EQ(settings.simulation.fixed_timestep, 1.0 / 60);
    EXPECT_EQ(settings.simulation.random_seed, 1U);
    EXPECT_EQ(settings.simulation.maximum_fixed_steps_per_frame, 4U);
    EXPECT_THAT(settings.physics.gravity, ElementsAre(0, -9.81F));
    EXPECT_EQ(settings.scripting.language, "lua54");
}

TEST_F(Projects, EverySettingIsRead) {
    write(project_file, R"({"name": "Moon",
        "simulation": {"fixed_timestep": 0.02, "random_seed": 9007199254740993,
                       "maximum_fixed_steps_per_frame": 8.0, "max_entities": 50},
        "physics": {"gravity": [0, -1.6], "layers": {"hero": ["ground"]}},
        "scripting": {"language": "luajit", "entry": "script://go.lua", "modules": ["a.b"],
                      "time_budget_seconds": 5, "memory_budget_mib": 2}})");
    const ProjectSettings& settings = project_of(open()).settings();

    EXPECT_THAT(reported(), ElementsAre());
    EXPECT_EQ(settings.name, "Moon");
    EXPECT_EQ(settings.simulation.fixed_timestep, 0.02);
    EXPECT_EQ(settings.simulation.random_seed, 9'007'199'254'740'993U);
    EXPECT_EQ(settings.simulation.maximum_fixed_steps_per_frame, 8U);
    EXPECT_EQ(settings.simulation.max_entities, 50U);
    EXPECT_THAT(settings.physics.gravity, ElementsAre(0, -1.6F));
    EXPECT_THAT(settings.physics.layers.at("hero"), ElementsAre("ground"));
    EXPECT_EQ(settings.scripting.language, "luajit");
    EXPECT_THAT(settings.scripting.global_scripts, ElementsAre("a.b", "script://go.lua"));
    EXPECT_EQ(settings.scripting.time_budget_seconds, 5);
    EXPECT_EQ(settings.scripting.memory_budget_bytes, 2U << 20U);
}

TEST_F(Projects, ItsActionsReachTheInput) {
    write(project_file, R"({"input": {"actions": {
        "steer": {"type": "axis1d", "bindings": [{"input": "key:a", "scale": 0.5, "invert": true}]},
        "move": {"type": "vector2", "bindings": [{"input": "key:a", "vector": [0, 1]}]}}}})");
    auto& input = open().resource<Input>();
    input.set_control("key:a", {1, 0});

    EXPECT_EQ(input.value("steer"), -0.5F);
    EXPECT_THAT(input.vector("move"), ElementsAre(0, 1));
}

TEST_F(Projects, ABindingToAnUnknownInputIsWarnedOfButWorks) {
    write(project_file, R"({"input": {"actions": {"go": {"bindings": [{"input": "key:esc"}]}}}})");
    auto& input = open().resource<Input>();
    input.set_control("key:esc", {1, 0});

    EXPECT_THAT(reported(), ElementsAre(HasSubstr(R"(did you mean "key:escape"?)")));
    EXPECT_TRUE(input.down("go"));
}

TEST_F(Projects, EachMistakeInTheProjectFileIsReportedWhereItIs) {
    const Mistake mistakes[] = {
        {R"(^[])", "error: a project must be an object"},
        {R"({"format_version": ^2})", "error: format_version 2 is newer"},
        {R"({"format_version": ^"1"})", "remove the quotes"},
        {R"({^"main_sceen": "x"})", R"(warning: unknown key "main_sceen" in a project (did you)"},
        {R"({"main_scene": ^"scene://mian"})", R"(did you mean "scene://main"?)"},
        {R"({"scenes": [^{"id": "scene://a"}]})", R"(has no "path")"},
        {R"({"scenes": [{"id": "scene://a", "path": ^"a.json"}]})", "error: there is no file"},
        {R"({"scenes": [{"id": "scene://a", "path": ^"../a.json"}]})", "outside the project"},
        {R"({"simulation": {"fixed_timestep": ^0}})", "error: simulation.fixed_timestep must be"},
        {R"({"simulation": {"random_seed": ^1.5}})", "must be a whole number"},
        {R"({"simulation": {"max_entities": ^0}})", "must be from 1 to"},
        {R"({"physics": {"gravity": ^[0, 1, 2]}})", "must have 2 numbers, not 3"},
        {R"({"scripting": {"language": ^"lua53"}})", R"(did you mean "lua54"?)"},
        {R"({"scripting": {"entry": ^"script://go.lua"}})", "error: cannot find"},
        {R"({"scripting": {"modules": [^"a.b"]}})", R"(no file "scripts/a/b.lua")"},
        {R"({"input": {"actions": {"a": {"type": ^"buton"}}}})", R"(did you mean "button"?)"},
        {R"({"input": {"actions": {"a": {"bindings": [^{}]}}}})", R"(has no "input")"},
        {R"({"input": {"actions": {"a": {"bindings": [{"input": ^"key:spcae"}]}}}})",
         R"(warning: unknown input "key:spcae" (did you mean "key:space"?))"},
        {R"({"migrations": ^{}})", "error: migrations must be an array"},
        {R"({"migrations": [^"Hp"]})", "error: each of migrations must be an object"},
        {R"({"migrations": [^{"remove_component": "A"}]})", R"(has no "version")"},
        {R"({"migrations": [{"version": ^0, "remove_component": "A"}]})", "must be from 1 to"},
        {R"({"migrations": [^{"version": 1}]})", "error: a migration does exactly one thing"},
        {R"({"migrations": [^{"version": 1, "remove_component": "A", "rename_field": "A.b"}]})",
         "error: a migration does exactly one thing"},
        {R"({"migrations": [^{"version": 1, "rename_component": "A"}]})", R"(has no "to")"},
        {R"({"migrations": [{"version": 1, "rename_component": "A", "to": ^""}]})",
         "error: to cannot be empty"},
        {R"({"migrations": [{"version": 1, "remove_component": "A", "to": ^"B"}]})",
         R"(takes no "to")"},
        {R"({"migrations": [{"version": 1, "rename_field": ^"b", "to": "c"}]})",
         "needs a component and a field"},
        {R"({"migrations": [{"version": 1, "rename_field": "A.b", "to": ^"A.c"}]})",
         "give its new name alone"},
    };

    for (const Mistake& mistake : mistakes) {
        write(project_file, mistake.text());
        expect_only(mistake, check());
    }
}

TEST_F(Projects, AProjectOpensByItsFolderItsFileOrASceneBelowIt) {
    fs::remove(root / project_file);
    write("demi.project.json", R"({"name": "Ported"})");
    write("levels/deep/cave.scene.json", R"({"entities": []})");

    for (const char* path : {".", "demi.project.json", "levels/deep/cave.scene.json"}) {
        EXPECT_EQ(project_of(open(path)).settings().name, "Ported") << path;
        EXPECT_EQ(project_of(world()).root(), root) << path;
    }
    EXPECT_EQ(project_of(world()).start_scene().file, root / "levels/deep/cave.scene.json");
}

TEST_F(Projects, ASceneWithNoProjectHasItsOwnFolderForRoot) {
    fs::remove(root / project_file);

    EXPECT_EQ(project_of(open(main_scene)).root(), root / "scenes");
    EXPECT_THAT(reported(), ElementsAre());

    open(".");
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("has no troupe.project.json")));
}

TEST_F(Projects, ScenesAreFoundByTheirIdsUnlessTheProjectListsThem) {
    write("scenes/caves/one.scene.json", R"({"id": "scene://game/cave", "entities": []})");
    write("scenes/._one.scene.json", "a hidden file that is not JSON");
    EXPECT_EQ(resolved("scene://game/cave"), "scenes/caves/one.scene.json");
    EXPECT_THAT(check(), ElementsAre());

    write(project_file, R"({"scenes": [{"id": "scene://a", "path": "scenes/main.scene.json"}]})");
    EXPECT_EQ(resolved("scene://a"), main_scene);
    EXPECT_THAT(resolved("scene://game/cave"), HasSubstr("no scene has the id"));
}

TEST_F(Projects, AScenesIdIsFoundWhereverItStandsInTheFile) {
    for (const std::string& text : std::vector<std::string>{
             R"({"entities": [{"id": "scene://other"}], "id": "scene://it"})",
             R"({"old": {"id": "scene://other", "entities": []}, "id": "scene://it"})",
             "{// \"id\": \"scene://other\", \"entities\"\n\"id\": \"scene://it\"}",
             '{' + std::string(5000, ' ') + R"("id": "scene://it", "entities": []})",
             R"({"id": "scene://it", "entities": [oops)"}) {
        write("scenes/it.scene.json", text);
        EXPECT_EQ(resolved("scene://it"), "scenes/it.scene.json") << text;
    }
}

TEST_F(Projects, TwoScenesCannotShareAnId) {
    write("scenes/twin.scene.json", R"({"id": "scene://main", "entities": []})");
    EXPECT_THAT(check(), ElementsAre(HasSubstr("twin.scene.json:1:8: error: two scenes have")));
}

TEST_F(Projects, AMainSceneThatIsNotJsonIsReportedAtItsFault) {
    write(project_file, R"({"main_scene": "scene://main"})");
    write(main_scene, "{\"id\": \"scene://main\"\n \"entities\": []}");

    EXPECT_FALSE(load_start_scene(open(), diagnostics));
    EXPECT_THAT(reported(), testing::Contains(testing::StartsWith("main.scene.json:2:2: error")));
}

TEST_F(Projects, EachKindOfUriLeadsToItsFile) {
    write("prefabs/a/b.prefab.json", "");
    write("scripts/x.lua", "");
    write("assets/sprites/hero.png", "");
    write("assets/art/big.png", "");
    write("assets/art/meta/boss.asset.json", R"({"id": "asset://boss", "source": "../big.png"})");

    EXPECT_EQ(resolved("prefab://a/b"), "prefabs/a/b.prefab.json");
    EXPECT_EQ(resolved("script://scripts/x.lua"), "scripts/x.lua");
    EXPECT_EQ(resolved("asset://sprites/hero"), "assets/sprites/hero.png");
    EXPECT_EQ(resolved("asset://boss"), "assets/art/big.png");

    EXPECT_THAT(resolved("prefab://a/c"), HasSubstr(R"(did you mean "prefab://a/b"?)"));
    EXPECT_THAT(resolved("script://x.lua"), HasSubstr(R"(did you mean "scripts/x.lua"?)"));
    EXPECT_THAT(resolved("asset://sprites/heor"), HasSubstr(R"("asset://sprites/hero"?)"));
    EXPECT_THAT(resolved("script://scripts\\x.lua"), HasSubstr("separate folders with /"));
}

TEST_F(Projects, AModuleNameIsLookedForUnderScriptsAndThenAtTheRoot) {
    write("a/b.lua", "");
    EXPECT_EQ(project_of(open()).resolve_script("a.b").file, root / "a/b.lua");

    write("scripts/a/b.lua", "");
    EXPECT_EQ(project_of(open()).resolve_script("a.b").file, root / "scripts/a/b.lua");
}

TEST_F(Projects, AUriNeverLeavesTheProjectFolder) {
    write("../out.lua", "");
    write("../out.prefab.json", "");
    write("assets/out.asset.json", R"({"id": "asset://listed", "source": "../../out.lua"})");
    fs::create_symlink(root / "../out.lua", root / "assets/linked.png");
    fs::create_directory_symlink(root.parent_path(), root / "up");

    for (const std::string& uri : std::vector<std::string>{
             "script://../out.lua", "script://scenes/../../out.lua", "script://up/out.lua",
             "script://" + (root.parent_path() / "out.lua").string(), "prefab://../../out",
             "asset://../../out", "asset://listed", "asset://linked"}) {
        EXPECT_THAT(resolved(uri), HasSubstr("leads outside the project folder")) << uri;
    }
}

TEST_F(Projects, EachMistakeInAManifestIsReportedWhereItIs) {
    const Mistake mistakes[] = {
        {R"(^{"id": "asset://a"})", R"(error: the manifest has no "source")"},
        {R"({"id": ^7, "source": "a.png"})", "error: id must be a string"},
        {R"({"id": "asset://a", "source": ^"a.png"})", "warning: there is no file"},
        {R"({"format_version": ^3})", "is newer"},
    };

    for (const Mistake& mistake : mistakes) {
        write("assets/a.asset.json", mistake.text());
        expect_only(mistake, check());
    }
}

} // namespace project_test
