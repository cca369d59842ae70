#include "stage.hpp"

namespace timers_test {

using lua_tests::mentions;
using LuaTimers = lua_tests::Stage;
using LuaEvents = lua_tests::Stage;

TEST_F(LuaTimers, FireOnTheExactFrameAndAsOftenAsAsked) {
    EXPECT_EQ(play(R"(
        local function say(word) return function() print(word, Clock.frames()) end end
        Timer.after(1, say("after"))
        Timer.every(0.5, say("every"), 3)
        Timer.every(0.1, say("never"), 0)
        Timer.after(0.1, say("cancelled")):cancel())",
                   150),
              "every\t30\nafter\t60\nevery\t60\nevery\t90\n");
}

TEST_F(LuaTimers, FollowTheScaledClockAndWaitWhileTheirScriptIsDisabled) {
    play("Timer.after(1, function() print('rang') end) Clock.time_scale(2)", 10);

    world().clock().pause();
    EXPECT_EQ(step(100), "");
    world().clock().resume();
    world().set_enabled(entity("me"), false);
    EXPECT_EQ(step(100), "");
    world().set_enabled(entity("me"), true);
    EXPECT_EQ(step(19), "");
    EXPECT_EQ(step(), "rang\n");
}

TEST_F(LuaTimers, OneMayCancelItselfAndABadDelayIsRefused) {
    EXPECT_EQ(play(R"(
        local timer
        timer = Timer.every(0, function() print(Timer.cancel(timer), timer.cancel()) end)
        for _, delay in ipairs({-1, 0 / 0, math.huge, "1"}) do
            print((pcall(Timer.after, delay, print)))
        end)",
                   3),
              "false\nfalse\nfalse\nfalse\ntrue\tfalse\n");
}

TEST_F(LuaTimers, EndWithTheirOwnerAndReleaseTheirFunctions) {
    write("watched.lua", "return setmetatable({}, {__mode = 'v'})");
    attach("owner", "owner.lua", R"(
        local function ring() print("rang", self.entity_id) end
        require("watched")[1] = ring
        Timer.every(0, ring)
        Events.on("bell", ring))");
    EXPECT_EQ(play("function on_update() Events.emit('bell') collectgarbage() "
                   "print(#require('watched')) end",
                   1),
              "rang\towner\n1\n");

    world().destroy(entity("owner"));
    EXPECT_EQ(step(2), "0\n0\n");
}

TEST_F(LuaTimers, AFailingOneStopsTheScriptThatSetIt) {
    EXPECT_EQ(play("Timer.after(0, function() error('late') end)\n"
                   "function on_update() print('tick') end",
                   2),
              "");
    EXPECT_EQ(take_errors(), "me.lua:1: late [me]\n");
}

TEST_F(LuaEvents, AreQueuedWithACopyOfTheirArguments) {
    EXPECT_EQ(play(R"(
        Events.on("hit", function(data, gap, reply, place)
            print(Clock.frames(), data.points, gap, reply(), place)
            if data.points == 1 then Events.emit("hit", {points = 3}, nil, reply) end
        end)
        local data = {points = 1}
        Events.emit("hit", data, nil, function() return "ouch" end, Game.scene.Room)
        data.points = 2
        print("emitted"))",
                   3),
              "emitted\n1\t1\tnil\touch\tRoom\n2\t3\tnil\touch\tnil\n");
}

TEST_F(LuaEvents, ListenersThatComeAndGoDuringDeliveryHearEachEventAtMostOnce) {
    EXPECT_EQ(play(R"(
        local first, second
        first = Events.on("go", function()
            print("first")
            Events.off(first)
            second:cancel()
            Events.on("go", function() print("new") end)
        end)
        second = Events.on("go", function() print("second") end)
        Events.on("go", function() print("third") end)
        Events.emit("go")
        Events.emit("go"))",
                   1),
              "first\nthird\nthird\nnew\n");
}

TEST_F(LuaEvents, AFloodIsRefused) {
    write("troupe.project.json", R"({"scripting": {"time_budget_seconds": 120}})");
    play("local big = ('x'):rep(2 ^ 24) while true do Events.emit('flood', big) end");
    EXPECT_TRUE(mentions(take_errors(), "already hold 256 MiB"));
}

} // namespace timers_test
