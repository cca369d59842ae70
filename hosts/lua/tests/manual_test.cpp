// Plays examples/lua, and the examples of the manual's pages on Lua that are not in it.

#include "stage.hpp"

#include <troupe/scene/outbox.hpp>
#include <troupe/space/pose.hpp>

namespace manual_test {

using LuaManual = lua_tests::Stage;

TEST_F(LuaManual, TheExampleProjectPlaysToItsEnd) {
    const std::filesystem::path example = std::filesystem::path(TROUPE_SOURCE) / "examples/lua";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(example)) {
        if (entry.is_regular_file()) {
            write(entry.path().lexically_relative(example), test_support::read_file(entry));
        }
    }

    start();
    EXPECT_EQ(step(31), "100 sparks at height 5.8\n");
    EXPECT_EQ(world().size(), 100U);
    EXPECT_EQ(step(46), "all have faded\n");
    EXPECT_TRUE(outbox(world()).quit);
}

TEST_F(LuaManual, AReturnedTableHoldsTheHooks) {
    attach("door", "door.lua", R"(
local Door = {}

function Door:on_start()
    print(self.entity_id .. " is " .. self.colour)
end

return Door
)",
           R"({"colour": "red"})");
    EXPECT_EQ(start(), "door is red\n");
}

TEST_F(LuaManual, ALuauScriptHasTypes) {
    TROUPE_ONLY_IN("luau", "it is written in Luau");
    attach("runner", "runner.lua", R"(
--!strict
local speed: number = 6

function on_update(dt: number)
    local x, y = Transform2D.get_position(self.entity_id)
    Transform2D.set_position(self.entity_id, x + speed * dt, y)
end
)",
           R"({"speed": 120})");

    start();
    step(2);
    EXPECT_FLOAT_EQ(world_position(world(), entity("runner")).x, 4);
}

TEST_F(LuaManual, AGameAddsAService) {
    attach("door", "door.lua", "Doors.open(nil)");
    troupe::World& world = this->world();

    troupe::service_table(world).add("Doors.open(door, seconds = 0.5)", "Swings a door open.",
                                     [](troupe::World& game, troupe::Entity door, double seconds) {
                                         game.set_metadata(door, "opening", seconds);
                                     });

    start();
    EXPECT_EQ(*world.metadata(entity("door"), "opening"), troupe::Value(0.5));
}

TEST_F(LuaManual, ATableComponentHasMethods) {
    check(R"(
local Inventory = tecs.newComponent({ name = "Inventory", fields = { "items" }, defaults = { {} } })

function Inventory:add(item)
    table.insert(self.items, item)
end

local hero = world:spawn(Inventory, tecs.builtins.Name("Hero"))
world:getMut(hero, Inventory):add("lantern")
assert(world:get("Hero", Inventory).items[1] == "lantern")
)");
}

TEST_F(LuaManual, RelationshipsLinkEntities) {
    check(R"(
local Follows = tecs.newFFIRelationship({
    name = "Follows",
    exclusive = true,
    fields = { { "distance", "float" } },
})

local shepherd = world:spawn()
local sheep = world:spawn(Follows(shepherd, 2))
assert(world:has(sheep, Follows(shepherd)))
assert(world:getFirstRelationship(sheep, Follows).distance == 2)
assert(world:sources(shepherd, Follows)[1] == sheep)
)");
}

TEST_F(LuaManual, AnEngineComponentIsFoundByName) {
    check(R"(
local Transform = tecs.componentByName("Transform2D")
local crate = world:spawn(Transform.new({ position = { 1, 2 } }))
world:getMut(crate, Transform).position.x = 5
assert(Transform2D.get_position(crate) == 5)
)");
}

} // namespace manual_test
