// A project's own components, and any component by its name.
#include "project_folder.hpp"

#include <troupe/scene.hpp>
#include <troupe/space.hpp>

namespace component_data_test {

using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::HasSubstr;

class ComponentData : public ProjectFolder {
protected:
    ComponentData() {
        write_scene("main", "");
        write(project_file, R"({"components": {
            "Beast": {"requires": ["Health", "Transform3D"], "fields": {
                "tame": {"type": "boolean"},
                "legs": {"type": "integer", "minimum": 2},
                "call": {"type": "string", "default": "moo"},
                "mood": {"type": "enum", "values": ["calm", "wild"], "default": "wild"},
                "den": {"type": "vec2"},
                "size": {"type": "vec3", "default": [1, 2, 3]},
                "coat": {"type": "color"},
                "voice": {"type": "asset"},
                "mate": {"type": "entity"}}},
            "Health": {"fields": {"hp": {"type": "number", "default": 10, "maximum": 99}}},
            "Seen": {"transient": true}}})");
    }

    std::string failure_to_set(const std::string& id, const char* name, const char* fields) {
        return failure_of([&] { set_component(world(), entity(id), name, parse_value(fields)); });
    }
};

TEST_F(ComponentData, AProjectsComponentHasItsDefaultsAndBringsWhatItRequires) {
    load(R"({"id": "cow", "components": {"Beast": {}, "Seen": {}}})");

    EXPECT_THAT(reported(), ElementsAre());
    EXPECT_EQ(
        parse_value(json_of("cow", "Beast")),
        parse_value(R"({"tame": false, "legs": 2, "call": "moo", "mood": "wild", "den": [0, 0],
                              "size": [1, 2, 3], "coat": [1, 1, 1, 1], "voice": "", "mate": null})"));
    EXPECT_EQ(json_of("cow", "Health.hp"), "10.0");
    EXPECT_EQ(json_of("cow", "Seen"), "{}");
    EXPECT_TRUE(world().has<Transform3D>(entity("cow")));
    EXPECT_TRUE(world().find_type("Seen")->description().transient);
}

TEST_F(ComponentData, AnAuthoredValueBeatsTheDefaultOfARequirement) {
    load(R"({"id": "cow", "components": {"Beast": {"mate": "bull", "legs": 4.0},
                                         "Health": {"hp": 0.1}}}, {"id": "bull"})");

    EXPECT_EQ(json_of("cow", "Health.hp"), "0.1");
    EXPECT_EQ(json_of("cow", "Beast.legs"), "4");
    EXPECT_EQ(json_of("cow", "Beast.mate"), R"("bull")");
}

TEST_F(ComponentData, AProjectsComponentIsCheckedLikeABuiltInOne) {
    const Mistake mistakes[] = {
        {R"(^"Helth": {})", R"(did you mean "Health"?)"},
        {R"("Health": {"hp": ^100})", "error: Health.hp must be at most 99"},
        {R"("Beast": {"mood": ^"sad"})", R"(must be one of "calm", "wild")"},
        {R"("Transform2D": {}, ^"Beast": {})", "error: this component requires Transform3D"},
    };

    for (const auto& [components, words] : mistakes) {
        const Mistake mistake{R"({"entities": [{"id": "a", "components": {)" + components + "}}]}",
                              words};
        write(main_scene, mistake.text());
        expect_only(mistake, check());
    }
}

TEST_F(ComponentData, EachMistakeInADefinitionIsReportedWhereItIs) {
    const Mistake mistakes[] = {
        {R"(^"Sprite": {})", "error: there is already a component"},
        {R"(^"a.b": {})", "error: a name cannot be empty or have a dot"},
        {R"("A": {^"feilds": {}})", R"(did you mean "fields"?)"},
        {R"("A": {"requires": [^"Spirte"]})", R"(error: unknown component "Spirte" (did you)"},
        {R"("A": {"fields": {"x": ^"number"}})", "must be an object"},
        {R"("A": {"fields": {"x": ^{}}})", R"(has no "type")"},
        {R"("A": {"fields": {"x": {"type": ^"float"}}})", R"(must be one of "boolean", "number")"},
        {R"("A": {"fields": {"x": ^{"type": "enum"}}})", "values"},
        {R"("A": {"fields": {"x": {"type": "vec2", "default": ^1}}})", "A.x must be an array of 2"},
        {R"("A": {"fields": {"x": {"type": "number", "minimum": 1, "default": ^0}}})",
         "at least 1"},
        {R"("A": {"fields": {"x": {"type": "number", "minimum": 1, "maximum": ^0}}})", "below"},
        {R"("A": {"fields": {"x": ^{"type": "integer", "minimum": 0.2, "maximum": 0.4}}})",
         "no value of this type"},
        {R"("A": {"fields": {"x": {"type": "entity", "default": ^"a"}}})", "can only be null"},
    };

    for (const auto& [components, words] : mistakes) {
        const Mistake mistake{R"({"components": {)" + components + "}}", words};
        write(project_file, mistake.text());
        expect_only(mistake, check());
    }
}

TEST_F(ComponentData, TooManyComponentsFieldsOrValuesAreRefused) {
    std::string members;
    std::string values;
    for (int number = 0; number <= 1024; ++number) {
        members += '"' + std::to_string(number) + "\": {},";
        values += '"' + std::to_string(number) + "\",";
    }

    const Mistake mistakes[] = {
        {"^{" + members + '}', "a project has at most 1024 components"},
        {R"({"A": {"fields": ^{)" + members + "}}}", "a component has at most 1024 fields"},
        {R"({"A": {"fields": {"x": {"type": "enum", "values": ^[)" + values + "]}}}}",
         "an enum has at most 1024 values"},
    };
    for (const auto& [components, words] : mistakes) {
        const Mistake mistake{R"({"components": )" + components + '}', words};
        write(project_file, mistake.text());
        expect_only(mistake, check());
    }
}

TEST_F(ComponentData, ComponentsMayRequireEachOther) {
    write(project_file,
          R"({"components": {"A": {"requires": ["B", "A"]}, "B": {"requires": ["A"]}}})");
    load(R"({"id": "a", "components": {"B": {}}})");

    EXPECT_EQ(to_json(components_of(world(), entity("a"))), R"({"A": {}, "B": {}})");
}

TEST_F(ComponentData, SettingMergesFieldsAndNullRestoresADefault) {
    load(R"({"id": "a", "components": {"Beast": {"call": "baa", "legs": 4}}}, {"id": "b"})");
    set_component(world(), entity("a"), "Beast", Value::Object{{"call", {}}, {"mate", "b"}});
    set_component(world(), entity("b"), "Health", {});

    EXPECT_EQ(json_of("a", "Beast.call"), R"("moo")");
    EXPECT_EQ(json_of("a", "Beast.legs"), "4");
    EXPECT_EQ(json_of("a", "Beast.mate"), R"("b")");
    EXPECT_EQ(to_json(component_of(world(), entity("b"), "Health")), R"({"hp": 10.0})");
    EXPECT_TRUE(component_of(world(), entity("b"), "Sprite").is_null());
}

TEST_F(ComponentData, AWrongSettingSaysWhyAndChangesNothing) {
    load(
        R"({"id": "a", "components": {"Transform2D": {}, "Health": {}}, "children": [{"id": "b"}]})");
    const Value before = components_of(world(), entity("a"));
    const std::array<const char*, 3> attempts[] = {
        {"Helth", "{}", R"(did you mean "Health"?)"},
        {"Health", R"({"hp": 100})", "above the maximum"},
        {"Health", R"({"hp": 1, "mp": 1})", R"(no field "mp")"},
        {"Health", R"({"mp": null})", R"(no field "mp")"},
        {"Camera2D", R"({"target": "nobody"})", "no entity has the id"},
        {"Transform3D", "{}", "mixed transform domains"},
        {"Beast", "{}", "mixed transform domains"},
        {"Transform2D", R"({"parent": "b"})", "only exists in files"},
    };

    for (const auto& [name, fields, words] : attempts) {
        EXPECT_THAT(failure_to_set("a", name, fields), HasSubstr(words));
        EXPECT_EQ(components_of(world(), entity("a")), before);
    }
}

TEST_F(ComponentData, DeferredSettingsOfOneComponentAddUp) {
    load(R"({"id": "a"})");
    {
        const DeferScope scope = world().defer();
        set_component(world(), entity("a"), "Sprite", parse_value(R"({"flip_x": true})"));
        set_component(world(), entity("a"), "Sprite", parse_value(R"({"flip_y": true})"));
    }

    const auto& sprite = world().get<Sprite>(entity("a"));
    EXPECT_TRUE(sprite.flip_x && sprite.flip_y);
}

TEST_F(ComponentData, CodeSpawnsAnEntityFromADefinitionWithHandlesForIds) {
    const Entity base = world().spawn(Transform2D{.position = {1, 2}});
    Value definition = parse_value(R"({"tags": {}, "children": [{"id": "child"}]})");
    definition["components"]["Transform2D"]["parent"] = base;
    const Entity spawned = spawn_entity(world(), definition);

    EXPECT_EQ(world().parent(spawned), base);
    EXPECT_TRUE(is_uuid(stable_id(world(), spawned)));
    EXPECT_EQ(position_of("child"), "1 2 0");
}

TEST_F(ComponentData, UnknownDataFromCodeIsAnErrorSinceNoFileWillKeepIt) {
    const Value definition = parse_value(R"({"components": {"Sprite": {"sise": [1, 1]}}})");

    EXPECT_THAT(failure_of([&] { spawn_entity(world(), definition); }),
                HasSubstr(R"(did you mean "size"?)"));
    EXPECT_EQ(world().size(), 0U);
}

} // namespace component_data_test
