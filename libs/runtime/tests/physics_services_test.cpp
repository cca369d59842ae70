#include "playing.hpp"

#include <troupe/snapshot/state_hash.hpp>

namespace physics_services_test {

using namespace troupe;
using testing::HasSubstr;

class PhysicsServices : public playing::Playing {
protected:
    void SetUp() override {
#ifndef TROUPE_HAS_PHYSICS
        GTEST_SKIP() << "this build has no physics, which needs libbox2d-dev";
#endif
    }

    /// A floor whose top is at 0, and above it `me`, a box with the script.
    void write_yard(const std::string& others = "") const {
        folder.write("scenes/main.scene.json", R"({"id": "scene://main", "entities": [
            {"id": "floor", "components": {"Transform2D": {"position": [0, -0.5]},
                "BoxCollider2D": {"size": [50, 1], "layer": "ground"},
                "LuaScript": {"module": "script://witness.lua"}}},)" +
                                                   others + R"(
            {"id": "me", "components": {"Transform2D": {"position": [0, 2]},
                "Rigidbody2D": {"mass": 2}, "BoxCollider2D": {"layer": "hero"},
                "LuaScript": {"module": "script://me.lua"}}}]})");

        folder.write("witness.lua", R"(
            for _, hook in ipairs{"collision_enter", "collision_exit", "trigger_enter"} do
                _ENV["on_" .. hook] = function(other) print(self.entity_id, hook, other) end
            end)");
    }
};

TEST_F(PhysicsServices, BothPartiesHearOfACollisionAndOfItsEnd) {
    write_yard();
    EXPECT_EQ(play(R"(
        local jumps = 1
        function on_collision_enter(other)
            local normal_x, normal_y, _, _, impulse = Physics2D.get_contact(nil, other)
            say(other, normal_x, normal_y, impulse > 10, Physics2D.get_contacts(nil))
            if jumps > 0 then Physics2D.add_impulse(nil, 0, 8) end
            jumps = jumps - 1
        end
        function on_collision_exit(other) say("left", other, Physics2D.is_grounded(nil)) end)",
                   60),
              "floor\tcollision_enter\tme\nfloor 0 1 true [floor]\n"
              "floor\tcollision_exit\tme\nleft floor false\n");
}

TEST_F(PhysicsServices, TheManualsWalkerJumpsFromTheGroundAndTakesACoin) {
    folder.write("troupe.project.json", R"({
        "input": {"actions": {"jump": {"type": "button", "bindings": [{"input": "key:space"}]}}},
        "physics": {
            "gravity": [0, -20],
            "layers": {"hero": ["ground", "coin"], "debris": ["ground"]}
        }})");
    write_yard(
        R"({"id": "coin", "tags": ["coin"], "components": {"Transform2D": {"position": [0, 4]},
        "CircleCollider2D": {"is_trigger": true, "layer": "coin"}}},)");

    play(R"(
        function on_fixed_update()
            local _, rising = Physics2D.get_velocity(nil)
            if Input.pressed("jump") and Physics2D.is_grounded(nil) then
                rising = 12
            end
            Physics2D.set_velocity(nil, 6 * Input.vector("move"), rising)
        end

        function on_trigger_enter(other)
            if Entity.exists(other) and Tags.has(other, "coin") then
                Entity.destroy(other)
            end
        end

        function on_trigger_exit(other) say("done with", other, Entity.exists(other)) end)",
         60);

    runtime->world().resource<Input>().set_control("key:space", {1, 0});
    for (int frame = 0; frame < 30; ++frame) {
        runtime->step();
    }
    EXPECT_EQ(output, "floor\tcollision_exit\tme\ndone with coin false\n");
}

TEST_F(PhysicsServices, AHookMayDestroyItsOwnEntityTheOtherOrEverything) {
    for (const char* victims : {"'me'", "other", "'me', other"}) {
        write_yard();
        const std::string heard = play(std::string(R"(
            function on_collision_enter(other)
                for _, victim in ipairs{)") +
                                           victims + R"(} do Entity.destroy(victim) end
                say(#Physics2D.overlap_circle(0, 0, 5))
            end
            function on_collision_exit(other) say("lost", other) end)",
                                       60);

        const std::string_view who = victims;
        EXPECT_EQ(heard, std::string("floor\tcollision_enter\tme\n") +
                             (who == "'me'"    ? "1\nfloor\tcollision_exit\tme\n"
                              : who == "other" ? "1\nlost floor\n"
                                               : "0\n"));
    }
}

TEST_F(PhysicsServices, WhatIsSpawnedInsideATriggerHearsOfItInThatStep) {
    write_yard();
    EXPECT_EQ(play(R"(
        function on_fixed_update()
            Entity.spawn{id = "halo", components = {Transform2D = {position = {0, 2}},
                CircleCollider2D = {is_trigger = true}, LuaScript = {module = "script://witness.lua"}}}
        end
        function on_update() say(Physics2D.get_overlaps(nil)) end)",
                   1),
              "halo\ttrigger_enter\tme\n[halo]\n");
}

TEST_F(PhysicsServices, SearchesAndPushesWorkBeforeAnyStep) {
    write_yard();
    EXPECT_EQ(on_start(R"(
        say(Physics2D.raycast(0, 2, 0, -1, 10))
        say(Physics2D.raycast(0, 2, 0, 1, 10))
        say(Physics2D.raycast_all(0, 9, 0, -1, 1e30), Physics2D.raycast_all(0, 9, 0, -1, 99, "hero"))
        say(Physics2D.overlap_point(0, 2), Physics2D.overlap_box(0, 1, 1, 3),
            Physics2D.overlap_circle(0, 1, 3, "ground"))

        Physics2D.add_force(nil, 120, 0)
        Physics2D.add_impulse(nil, 0, 6)
        say(Physics2D.get_velocity(nil))

        Components.set(nil, "Rigidbody2D", {lock_rotation = false})
        Physics2D.set_angular_velocity(nil, 1)
        Physics2D.add_torque(nil, 20)
        Physics2D.add_impulse_at(nil, 0, 1, 1, 2)
        say(Physics2D.get_angular_velocity(nil), Physics2D.is_sleeping(nil))

        Physics2D.set_gravity(1, 2)
        say(Physics2D.get_gravity())
        say(fails('"floor" has no Rigidbody2D', Physics2D.set_velocity, "floor", 1, 1),
            fails("radius", Physics2D.overlap_circle, 0, 0, -1),
            fails("1,000,000", Physics2D.raycast, 1e9, 0, 1, 0, 1)))"),
              "floor 0 0 0 1 2\nnil 0 0 0 0 0\n[me floor] [me]\n[me] [floor me] [floor]\n"
              "1 3\n5 false\n1 2\ntrue true true\n");
}

TEST_F(PhysicsServices, ASceneChangeTakesItsBodiesAndLeavesThePersistent) {
    write_yard(R"({"id": "keeper", "persistent": true, "components": {"Rigidbody2D": {},
        "Transform2D": {"position": [5, 0.5]}, "BoxCollider2D": {},
        "LuaScript": {"module": "script://witness.lua"}}},)");
    folder.write("scenes/next.scene.json", R"({"id": "scene://next", "entities": [{"id": "cellar",
        "components": {"Transform2D": {"position": [5, -3]}, "BoxCollider2D": {}}}]})");

    EXPECT_THAT(
        play(R"(Timer.after(1, function() Scene.load("scene://next") end))", 150),
        testing::EndsWith("keeper\tcollision_exit\tfloor\nkeeper\tcollision_enter\tcellar\n"));
}

TEST_F(PhysicsServices, AGameLoadedInMidBounceEndsAsTheOneThatWasSaved) {
    write_yard(R"({"id": "ball", "components": {"Transform2D": {"position": [0.7, 4]},
        "Rigidbody2D": {"bounciness": 0.6, "lock_rotation": false}, "CircleCollider2D": {}}},)");
    play("", 50);

    const SaveData save{save_world(runtime->world())};
    const auto finish = [&] {
        for (int frame = 0; frame < 150; ++frame) {
            runtime->step();
        }
        return std::pair(state_hash(runtime->world()), std::exchange(output, {}));
    };
    const auto first_time = finish();

    Diagnostics diagnostics;
    ASSERT_TRUE(runtime->load(save, diagnostics));
    EXPECT_EQ(finish(), first_time);
    EXPECT_THAT(first_time.second, HasSubstr("ball"));
    EXPECT_THAT(dump_json(runtime->world()), testing::Not(HasSubstr("troupe.")));
}

TEST_F(PhysicsServices, AColliderThatIsLeftOutIsAWarningGivenOnce) {
    write_yard(R"({"id": "dot", "components": {"BoxCollider2D": {"size": [0, 0]}}},)");
    play("", 5);

    EXPECT_EQ(take_problems(),
              "warning: entity \"dot\": its BoxCollider2D has no area, and is left out\n");
    EXPECT_EQ(runtime->failures(), 0U);
}

} // namespace physics_services_test
