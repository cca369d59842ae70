#include "live_world.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/entity_services.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/script_components.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/space/pose.hpp>
#include <troupe/space/rotation.hpp>

#include <cmath>

namespace entity_services_test {

using namespace troupe;
using testing::ElementsAre;
using HierarchyService = live_world::LiveWorld;
using ComponentService = live_world::LiveWorld;
using RadiusService = live_world::LiveWorld;

struct Undescribed {
    int number = 0;
};

Transform3D at(float x, float y = 0, float z = 0) {
    return {.position = {x, y, z}};
}

TEST_F(HierarchyService, ChildrenAreTheDirectOnesInIdOrder) {
    const Entity root = spawn("root");
    spawn_under(spawn_under(root, "z"), "deep");
    spawn_under(root, "a", Disabled{});

    EXPECT_EQ(ids(children_of(world, root)), "a z");
}

TEST_F(HierarchyService, ReparentingKeepsTheWorldPoseOfTheWholeSubtreeUnlessToldNotTo) {
    const Entity cart = spawn("cart", at(10));
    const Entity box = spawn("box", at(1));
    const Entity lid = spawn_under(box, "lid", at(0, 2));

    reparent_now(world, box, cart);
    EXPECT_EQ(world_position(world, lid), glm::vec3(1, 2, 0));

    reparent_now(world, box, {}, Keep::local_transform);
    EXPECT_EQ(world_position(world, lid), glm::vec3(-9, 2, 0));
}

TEST_F(HierarchyService, ARefusedMoveChangesNothing) {
    const Transform3D turned{.rotation = from_euler({0, 0, 0.7F})};
    const Entity home = spawn("home", at(0));
    const Entity entity = spawn_under(home, "entity", turned);
    const Entity dead = spawn("dead");
    world.destroy(dead);

    for (const Entity parent :
         {entity, spawn_under(entity, "child", at(0)), dead, spawn("plane", Transform2D{}),
          spawn("wide", Transform3D{.scale = {3, 1, 1}}),
          spawn("flat", Transform3D{.scale = {1, 0, 1}})}) {
        EXPECT_THROW(reparent_now(world, entity, parent), Error) << world.label(parent);
        EXPECT_EQ(world.parent(entity), home);
        EXPECT_EQ(world.get<Transform3D>(entity), turned);
    }
}

TEST_F(HierarchyService, AMoveInsideAQueryShowsAtOnce) {
    const Entity cart = spawn("cart", at(10));
    const Entity box = spawn("box", at(1), Layer{"only me"});

    world.query<const Layer>().each([&](const Layer&) {
        reparent_now(world, box, cart, Keep::local_transform);

        EXPECT_EQ(ids(children_of(world, cart)), "box");
        EXPECT_TRUE(has_component(world, box, "rustic.parent"));
        EXPECT_EQ(ids(find_existing_in_radius(world, {11, 0, 0}, 0)), "box");
        EXPECT_THROW(reparent_now(world, cart, box), Error);

        reparent_now(world, box, {});
        destroy_now(world, cart);
        EXPECT_TRUE(exists(world, box));
    });

    EXPECT_EQ(world_position(world, box), glm::vec3(11, 0, 0));
}

TEST_F(ComponentService, BookkeepingAndUndescribedTypesAreNotListed) {
    const Entity entity = spawn("e", AuthoredTags{{"t"}}, Layer{"l"}, Persistent{}, Disabled{},
                                UnknownData{}, Undescribed{});
    world.set_metadata(entity, "key", 1);

    EXPECT_THAT(component_names(world, entity), testing::IsEmpty());
    EXPECT_FALSE(has_component(world, entity, "troupe.StableId"));
    EXPECT_FALSE(has_component(world, entity, ""));
}

TEST_F(ComponentService, EachComponentBringsItsFamily) {
    const std::pair<const char*, const char*> families[] = {
        {"Transform2D", "transform"},  {"Transform3D", "transform"},
        {"IsoTransform", "transform"}, {"Camera2D", "camera"},
        {"Camera3D", "camera"},        {"DirectionalLight", "light"},
        {"PointLight", "light"},       {"Material", "material"},
        {"Folder", "folder"},          {"PartAttributes", "part_attributes"},
        {"MeshRenderer", "primitive"},
    };

    for (const auto& [component, family] : families) {
        const Entity entity = world.spawn();
        set_component(world, entity, component, Value::Object{});

        EXPECT_THAT(component_names(world, entity),
                    ElementsAre(component, std::string("rustic.") + family));
    }
}

TEST_F(ComponentService, AMeshRendererWithAModelIsAMeshAndNoPrimitive) {
    const Entity entity = world.spawn();
    set_component(world, entity, "MeshRenderer", Value::Object{{"model", "asset://tree"}});

    EXPECT_THAT(component_names(world, entity), ElementsAre("MeshRenderer", "rustic.mesh"));
}

TEST_F(ComponentService, ScriptsAreListedOnceEachEvenWhenDisabledAndHasAgrees) {
    const Script scripts{
        {{.module = "script://ai/b.lua", .enabled = false}, {.module = "script://a.lua"}}};
    const Entity entity = spawn_under(spawn("parent"), "e", Name{"E"}, scripts,
                                      LuaScript{.module = "script://a.lua"});

    const std::vector<std::string> names = component_names(world, entity);
    EXPECT_THAT(names, ElementsAre("LuaScript", "Script", "rustic.name", "rustic.parent",
                                   "rustic.scripts", "script:a.lua", "script:ai/b.lua"));

    for (const std::string& name : names) {
        EXPECT_TRUE(has_component(world, entity, name)) << name;
    }
    for (const char* name : {"luascript", "script:", "script:b.lua", "rustic.transform", "?"}) {
        EXPECT_FALSE(has_component(world, entity, name)) << name;
    }
}

TEST_F(ComponentService, ASearchCoversEveryDescendantButNotTheRoot) {
    const Entity root = spawn("root", at(0));
    spawn_under(spawn_under(root, "bare"), "deep", at(0));
    spawn_under(root, "asleep", at(0), Disabled{});
    spawn("outsider", at(0));

    EXPECT_EQ(ids(find_in_children(world, root, "Transform3D")), "asleep deep");
    EXPECT_EQ(ids(find_in_children(world, root, "Nonsense")), "");
}

TEST_F(ComponentService, ADestroyedEntityIsAnError) {
    const Entity entity = spawn("e");
    world.destroy(entity);

    EXPECT_THROW(component_names(world, entity), Error);
    EXPECT_THROW(has_component(world, entity, "Sprite"), Error);
    EXPECT_THROW(find_in_children(world, entity, "Sprite"), Error);
    EXPECT_THROW(children_of(world, entity), Error);
}

TEST_F(RadiusService, ItMeasuresWorldOriginsAndIncludesTheEdge) {
    const Entity base = spawn("base", at(100));
    spawn_under(base, "on the edge", at(3, 4));
    spawn("huge", Transform3D{.position = {106, 0, 0}, .scale = {50, 50, 50}});

    EXPECT_EQ(ids(find_existing_in_radius(world, {100, 0, 0}, 5)), "base on the edge");
    EXPECT_EQ(ids(find_existing_in_radius(world, {103, 4, 0}, 0)), "on the edge");
}

TEST_F(RadiusService, ANegativeOrUnrealArgumentIsAnError) {
    EXPECT_THROW(find_existing_in_radius(world, {0, 0, 0}, -1), Error);
    EXPECT_THROW(find_existing_in_radius(world, {0, 0, 0}, NAN), Error);
    EXPECT_THROW(find_existing_in_radius(world, {0, INFINITY, 0}, 1), Error);
}

} // namespace entity_services_test
