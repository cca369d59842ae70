// What is reported about a scene that is wrong, and what a load does about it.
#include "project_folder.hpp"

#include <troupe/scene/checking.hpp>
#include <troupe/scene/component_data.hpp>

namespace checking_test {

using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Checking : public ProjectFolder {
protected:
    /// Each is tried between `before` and `after`, by a check and by a load, which must agree.
    void expect_each(const std::string& before, const std::vector<Mistake>& mistakes,
                     const std::string& after) {
        for (const auto& [part, words] : mistakes) {
            const Mistake mistake{std::string(before).append(part).append(after), words};
            write(main_scene, mistake.text());
            expect_only(mistake, check(main_scene));

            const bool has_loaded = load_start_scene(open(main_scene), diagnostics).has_value();
            expect_only(mistake, reported());
            EXPECT_EQ(has_loaded, !diagnostics.has_errors()) << part;
            EXPECT_EQ(world().size() != 0, has_loaded) << part;
        }
    }
};

TEST_F(Checking, EachMistakeInTheDocumentIsReportedWhereItIs) {
    const std::vector<Mistake> mistakes = {
        {R"(^[])", "error: a scene or prefab must be an object"},
        {R"(^{"name": "x"})", R"(error: this file has no "entities")"},
        {R"({"entities": ^{}})", "error: entities must be an array"},
        {R"({"format_version": ^2, "entities": 7})", "error: format_version 2 is newer"},
        {R"({"format_version": ^0, "entities": []})", "error: format_version must be 1"},
        {R"({"entities": [{"id": "a"}], ^"instnces": []})", R"(did you mean "instances"?)"},
        {R"({"entities": [], "instances": [^{"id": "a"}]})", R"(has no "prefab")"},
    };
    expect_each("", mistakes, "");
}

TEST_F(Checking, EachMistakeInAnEntityIsReportedWhereItIs) {
    const std::vector<Mistake> mistakes = {
        {R"(^"a")", "error: an entity must be an object"},
        {R"(^{"name": "a"})", R"(error: this entity has no "id")"},
        {R"({"id": ^7})", "error: id must be a string, not a number (put it in double quotes)"},
        {R"({"id": ^""})", "error: an id cannot be empty"},
        {R"({"id": ^")" + std::string(max_id_bytes + 1, 'a') + "\"}", "at most 4096 bytes"},
        {R"({"id": "a"}, {"id": ^"a"})", R"(error: duplicate id "a" (it is first used at)"},
        {R"({"id": "a", "children": [{"id": ^"a"}]})", "error: duplicate id"},
        {R"({"id": "a", "children": [{"id": "x"}]}, {"id": "b", "children": [{"id": ^"x"}]})",
         "error: duplicate id"},
        {R"({"id": "a", "name": ^[]})", "error: name must be a string"},
        {R"({"id": "a", "enabled": ^"false"})", "must be a boolean, not a string (remove the"},
        {R"({"id": "a", "persistent": ^1})", "error: persistent must be a boolean"},
        {R"({"id": "a", "tags": ^"hero"})", "error: tags must be an array"},
        {R"({"id": "a", "tags": ["x", ^3]})", "error: tags[1] must be a string"},
        {R"({"id": "a", "tags": [^" "]})", "error: this tag is blank"},
        {R"({"id": "a", "layer": ^2})", "error: layer must be a string"},
        {R"({"id": "a", "components": ^[]})", "error: components must be an object"},
        {R"({"id": "a", "children": ^{}})", "error: children must be an array"},
        {R"({"id": "a", ^"chidren": []})", R"(warning: unknown key "chidren" in an entity (did)"},
        {R"({"id": "a", ^"Sprite": {}})", R"(move it into "components")"},
        {R"({"id": "a", ^"parent": "b"})", "a field of the entity's transform"},
    };
    expect_each(R"({"entities": [)", mistakes, "]}");
}

TEST_F(Checking, AnEntityMayHave128TagsAndNoMore) {
    std::string tags;
    for (int number = 0; number < 128; ++number) {
        tags += '"' + std::to_string(number) + "\", ";
    }

    expect_each(R"({"entities": [{"id": "a", "tags": [)" + tags,
                {{R"("0", ^"more")", "error: an entity has at most 128 tags"}}, "]}]}");
}

TEST_F(Checking, EachMistakeInAComponentIsReportedWhereItIs) {
    write("a.lua", "");
    const std::vector<Mistake> mistakes = {
        {R"(^"Spirte": {})", R"(warning: unknown component "Spirte" (did you mean "Sprite"?))"},
        {R"(^"troupe.StableId": {})", "warning: unknown component"},
        {R"("Sprite": {^"colour": 1})", R"(warning: Sprite has no field "colour" (did you mean)"},
        {R"("Sprite": ^7)", "error: Sprite must be an object"},
        {R"("Sprite": {}, ^"Sprite": {})", R"(error: the key "Sprite" is repeated)"},
        {R"("Sprite": {"size": ^[1]})", "Sprite.size must be an array of 2 numbers, not an array"},
        {R"("Sprite": {"size": [1, ^"2"]})", "error: Sprite.size[1] must be a number"},
        {R"("Sprite": {"size": [1, ^null]})", "must be a number, not null"},
        {R"("Sprite": {"size": [^3.5e38, 1]})", "error: Sprite.size[0] is not a finite 32-bit"},
        {R"("Sprite": {"size": [^-1e999, 1]})", "is not a finite 32-bit float"},
        {R"("Sprite": {"color": ^"#ff0000"})", "a color is [red, green, blue, alpha]"},
        {R"("Sprite": {"color": ^[255, 128, 0, 1]})", "warning: Sprite.color is far too bright"},
        {R"("Sprite": {"flip_x": ^0})", "error: Sprite.flip_x must be a boolean"},
        {R"("Sprite": {"sorting_order": ^0.5})", "must be a whole number"},
        {R"("Sprite": {"sorting_order": ^3e9})", "must be from -2147483648 to 2147483647"},
        {R"("Sprite": {"shape": ^"cirle"})", R"(not "cirle" (did you mean "circle"?))"},
        {R"("Sprite": {"texture": ^"asset://gone"})", R"(warning: cannot find "asset://gone")"},
        {R"("Sprite": {"texture": ^"asset://../../x"})", "leads outside the project"},
        {R"("IsoGrid": {"width": ^-1})", "error: IsoGrid.width must be at least 0"},
        {R"("SpriteAnimator2D": {"clips": {"run": {"events": [{"frame": ^true}]}}})",
         "error: SpriteAnimator2D.clips.run.events[0].frame must be a number"},
        {R"("Camera2D": {"target": ^"nobody"})", R"(warning: the entity "nobody" does not exist)"},
        {R"("LuaScript": ^{})", "error: LuaScript names no script"},
        {R"("LuaScript": {"module": ^"script://b.lua"})", R"(error: cannot find "script://b.lua")"},
        {R"("LuaScript": {"module": ^"a.lua"})", "does not start with script://"},
        {R"("LuaScript": {"module": "script://a.lua", "properties": ^3})", "must be an object"},
        {R"("LuaScript": {"module": "script://a.lua", "properties": {"x": ^1e39}})",
         "not a finite"},
        {R"("Script": [{"module": "script://a.lua"}, {"module": ^"script://../a.lua"}])",
         "leads outside the project"},
        {R"("Transform2D": {}, ^"Transform3D": {})", "error: mixed transform domains"},
    };
    expect_each(R"({"entities": [{"id": "a", "components": {)", mistakes, "}}]}");
}

TEST_F(Checking, EachMistakeInTheHierarchyIsReportedWhereItIs) {
    const std::vector<Mistake> mistakes = {
        {R"({"id": "a", "components": {"Transform2D": {"parent": ^"falt"}}})",
         R"(error: the parent "falt" does not exist (did you mean "flat"?))"},
        {R"({"id": "a", "components": {"Transform2D": {"parent": ^0}}})", "must be a string"},
        {R"({"id": "a", "components": {"Transform2D": {"parent": ^"a"}}})",
         R"(error: parent cycle: "a" -> "a")"},
        {R"({"id": "a", "components": {"Transform2D": {"parent": ^"b"}}, "children": [{"id": "b"}]})",
         R"(error: parent cycle: "a" -> "b" -> "a")"},
        {R"({"id": "a", "components": {"Transform3D": {"parent": ^"flat"}}})",
         R"(error: mixed transform domains: "a" has Transform3D, but its parent "flat" has)"},
        {R"({"id": "a", "components": {"IsoTransform": {}}, "children": [
              {"id": ^"b", "components": {"Transform2D": {}}}]})",
         "error: mixed transform domains"},
        {R"({"id": "a", "components": {"Transform3D": {}}, "children": [{"id": "b", "children": [
              {"id": ^"c", "components": {"Transform2D": {}}}]}]})",
         "error: mixed transform domains"},
        {R"({"id": "a", "children": [{"id": "b", "components": {"Transform2D": {"parent": ^"flat"}}}]})",
         R"(error: this entity is already among the children of "a")"},
    };
    expect_each(R"({"entities": [{"id": "flat", "components": {"Transform2D": {}}}, )", mistakes,
                "]}");
}

TEST_F(Checking, OnePassReportsEveryFaultOfEveryFile) {
    write(project_file, R"({"name": 1})");
    write_scene("main", R"(
        {"id": "a", "id": "a", "tags": 1},
        {"id": "a", "components": {"Transform3D": {"parent": "b", "scale": 2}}},
        {"id": "c", "prefab": "prefab://gone"},
        {"name": "d", "components": {"Sprite": {"size": 1}}})");
    write("scenes/other.scene.json", "{\n,}");
    write_prefab("unused", "\n{}");

    EXPECT_THAT(check(),
                ElementsAre(StartsWith("troupe.project.json:1:10"), HasSubstr(":2:21: error"),
                            HasSubstr(":2:40: error"), HasSubstr(":3:16: error"),
                            HasSubstr(":3:62: error"), HasSubstr(":3:76: error"),
                            HasSubstr(":4:31: error"), HasSubstr(":5:9: error"),
                            HasSubstr(":5:57: error"), StartsWith("other.scene.json:2:1"),
                            StartsWith("unused.prefab.json:2:1")));
    EXPECT_EQ(world().size(), 0U);
}

TEST_F(Checking, ALoadOrACheckOfOneSceneIgnoresTheOthers) {
    write_scene("broken", "{}");
    load(R"({"id": "a"})");

    EXPECT_THAT(reported(), ElementsAre());
    EXPECT_THAT(check(main_scene), ElementsAre());
}

TEST_F(Checking, ACheckAcceptsAParentThatAnySceneDeclaresIfItsDomainFits) {
    write_scene("main", R"({"id": "ship", "components": {"Transform3D": {}}})");
    write_scene("crew", R"({"id": "a", "components": {"Transform3D": {"parent": "ship"}}})");
    EXPECT_THAT(check(), ElementsAre());
    EXPECT_THAT(check("scenes/crew.scene.json"), ElementsAre());

    write_scene("crew", R"({"id": "a", "components": {"Transform2D": {"parent": "ship"}}})");
    EXPECT_THAT(check(), ElementsAre(HasSubstr("mixed transform domains")));
}

TEST_F(Checking, EachUseOfAScriptIsHandedOverOnce) {
    write("a.lua", "");
    write(project_file, R"({"scripting": {"modules": ["a"]}})");
    write_prefab("p", R"({"id": "e", "components": {"LuaScript": {"module": "script://a.lua"}}})");
    write_scene("main", R"({"id": "1", "prefab": "prefab://p"}, {"id": "2", "prefab": "prefab://p"},
        {"id": "3", "prefab": "prefab://p", "overrides": {"e.LuaScript.properties.n": 3}})");

    std::vector<std::string> uses;
    check_project(world(), diagnostics, [&](const ScriptUse& use) {
        uses.push_back(std::string(use.module) + ' ' + to_json(use.properties));
    });
    EXPECT_THAT(uses, ElementsAre("a null", "script://a.lua null", R"(script://a.lua {"n": 3})"));
}

TEST_F(Checking, WithScriptsOffNoneIsLookedFor) {
    write(project_file, R"({"scripting": {"entry": "script://gone.lua"}})");
    write_scene("main",
                R"({"id": "a", "components": {"Script": {"module": "script://gone.lua"}}})");

    World quiet;
    install_scene(quiet, Project::open(root, diagnostics).value(), diagnostics,
                  {.require_scripts = false});
    check_project(quiet, diagnostics);

    EXPECT_TRUE(load_start_scene(quiet, diagnostics));
    EXPECT_THAT(reported(), ElementsAre());
}

} // namespace checking_test
