#include "stage.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/space.hpp>

namespace ecs_components_test {

using lua_tests::mentions;
using LuaComponents = lua_tests::Stage;

struct Armour {
    int plates = 2;
    std::vector<std::string> marks;
    troupe::Entity smith;
};

void describe(troupe::Reflect<Armour>& type) {
    type.name("Armour")
        .field("plates", &Armour::plates, {.minimum = 0})
        .field("marks", &Armour::marks)
        .field("smith", &Armour::smith);
}

TEST_F(LuaComponents, ATableComponentIsItsOwnTable) {
    check(R"(
        local Bag = {}
        same(tecs.newComponent({name = "Bag", container = Bag, fields = {"items", "label"},
                                defaults = {{}, "plain"}}) == Bag, true)
        function Bag:count() return #self.items end

        local bag = Bag({"key", print})
        local e = world:spawn(bag)
        same({world:get(e, Bag) == bag, bag.label, world:get(e, Bag):count()}, {true, "plain", 2})
        same(Bag().items == Bag().items, false)
        same(Bag.new({label = "named"}), {items = {}, label = "named"})

        world:set(e, Bag(nil, false))
        same(world:get(e, Bag), {items = {}, label = false})
        world:remove(e, Bag)
        same({world:get(e, Bag), world:getMut(e, Bag), world:has(e, Bag)}, {nil, nil, false}))");
}

TEST_F(LuaComponents, InitAndConstructorShapeAnInstance) {
    check(R"(
        local Span = tecs.newComponent({name = "Span", fields = {"from", "to"}, defaults = {0, 1},
            init = function(span, _, _, note) span.length, span.note = span.to - span.from, note end})
        same(Span(2, 7, "x"), {from = 2, to = 7, length = 5, note = "x"})

        local Polar = tecs.newFFIComponent({name = "Polar", fields = {{"x", "float"}, {"y", "float"}},
            constructor = function(length) return {x = length or 3} end})
        local Dot = tecs.newTagComponent({name = "Dot", requires = {Polar, Span}})
        local e = world:spawn(Dot)
        same({tecs.toTable(world:get(e, Polar)), world:get(e, Span).length}, {{x = 3, y = 0}, 1}))");
}

TEST_F(LuaComponents, AnFfiComponentIsPackedAsInCAndCheckedOnEveryWrite) {
    check(R"(
        local Cell = tecs.newFFIComponent({name = "Cell", defaults = {nil, 0.5}, fields = {
            {"kind", "uint8_t"}, {"heat", "float"}, {"serial", "int64_t"}, {"wet", "bool"}}})
        function Cell:cool() self.heat = 0 end
        local e = world:spawn(Cell(255, nil, LARGEST), tecs.builtins.Name("cell"))
        local cell = world:getMut(e, Cell)
        same(tecs.toTable(cell), {kind = 255, heat = 0.5, serial = LARGEST, wet = false})

        cell.heat, cell.wet = 0.1, true
        same({cell.heat == 0.1, math.abs(cell.heat - 0.1) < 1e-7, cell.wet}, {false, true, true})
        cell.heat = math.huge
        cell:cool()
        same(cell == world:get(e, Cell), true)

        raises("Cell.kind: 256 is above the maximum", function() cell.kind = 256 end)
        raises("Cell.kind: expected a whole number", function() cell.kind = 1.5 end)
        raises("Cell.heat: expected a number", function() cell.heat = "hot" end)
        raises('Cell has no field "haet"; did you mean "heat"', function() cell.haet = 1 end)
        raises('Cell has no field "size"', function() return cell.size end)
        raises("Cell.wet: expected true or false", world.set, world, e, Cell(1, 1, 1, 1))
        raises("Cell takes 4 values, and was given more", Cell, 1, 2, 3, true, 5)
        same({cell.kind, cell.heat}, {255, 0}))");

    struct Cell {
        std::uint8_t kind;
        float heat;
        std::int64_t serial;
        bool wet;
    };
    const troupe::Type& type = *world().find_type("Cell");
    ASSERT_EQ(type.size, sizeof(Cell));
    const auto& cell = *static_cast<const Cell*>(world().try_get(entity("cell"), type));
    EXPECT_EQ(cell.serial, std::numeric_limits<std::int64_t>::max());
    EXPECT_TRUE(cell.wet);
}

TEST_F(LuaComponents, ATagIsOnlyPresentOrAbsent) {
    check(R"(
        local Frozen = tecs.newTagComponent({name = "Frozen"})
        local Hot = tecs.newTagComponent({name = "Hot", sparse = true})
        local e = world:spawn(Frozen, Hot())
        same({world:has(e, Frozen), world:get(e, Frozen) == Frozen, world:has(e, Hot)},
             {true, true, true})
        world:remove(e, Frozen, Hot)
        same({world:has(e, Frozen), world:get(e, Hot)}, {false}))");
    EXPECT_EQ(world().find_type("Frozen")->size, 0U);
    EXPECT_EQ(world().find_type("Hot")->storage, troupe::Storage::sparse);
}

TEST_F(LuaComponents, AScalarIsReadAndWrittenRaw) {
    check(R"(
        local Health = tecs.newScalarComponent({name = "Health", kind = "number", default = 100})
        local Title = tecs.newScalarComponent({name = "Title", default = "none"})
        local Awake = tecs.newScalarComponent({name = "Awake", kind = "boolean", default = true})
        local e = world:spawn(Health, Title("\u{e9}\0!"), Awake(false))
        same({tostring(world:get(e, Health)), world:get(e, Title), world:get(e, Awake)},
             {"100", "\u{e9}\0!", false})

        world:set(e, Health, 2.5)
        world:set(e, Awake, true)
        same({world:getMut(e, Health), world:get(e, Awake)}, {2.5, true})
        world:set(e, Awake, false)
        world:set(e, Health, Title("sir"))
        same({world:get(e, Health), world:get(e, Title), world:get(e, Awake)}, {100, "sir", false})
        raises("Health: expected a number, not a string", world.set, world, e, Health, "full"))");
}

TEST_F(LuaComponents, ARelationshipHasAnyNumberOfTargets) {
    check(R"(
        local Likes = tecs.newRelationship({name = "Likes"})
        local a, b, c = world:spawn(), world:spawn(), world:spawn()
        same({world:has(a, Likes), world:getFirstRelationship(a, Likes)}, {false})

        world:set(a, Likes(c), Likes(b))
        same({world:has(a, Likes), world:has(a, Likes(b)), world:has(a, Likes(a))}, {true, true, false})
        same({world:getFirstRelationship(a, Likes).target, world:get(a, Likes(b)).target}, {c, b})
        same({world:targets(a, Likes), world:sources(b, Likes)}, {{c, b}, {a}})

        world:remove(a, Likes(c))
        same({world:get(a, Likes(c)), world:targets(a, Likes)}, {nil, {b}})
        world:despawn(b)
        same({world:has(a, Likes), world:isAlive(a)}, {false, true})

        world:set(a, Likes(c), Likes("me"))
        world:remove(a, Likes)
        same(world:targets(a, Likes), {})
        raises("Likes is a relationship, and needs a target", world.set, world, a, Likes)
        raises("Likes needs an entity as its target", Likes, "nobody")
        raises("not alive", world.set, world, a, Likes(b))
        raises("is not a relationship", world.getFirstRelationship, world, a, tecs.builtins.Name))");
}

TEST_F(LuaComponents, LinksHoldTablesOrPackedFields) {
    check(R"(
        local Owes = tecs.newRelationship({name = "Owes", fields = {"goods"}})
        local Follows = tecs.newFFIRelationship({name = "Follows", exclusive = true,
            cascadeDelete = true, fields = {{"gap", "float"}}, defaults = {2}})
        local a, b = world:spawn(), world:spawn()
        local e = world:spawn(Owes(a, {"salt"}), Owes(b, {"wine"}), Follows(a))
        same({world:get(e, Owes(b)), world:getFirstRelationship(e, Owes).goods},
             {{target = b, goods = {"wine"}}, {"salt"}})

        local link = world:getMut(e, Follows(a))
        link.gap = link.gap + 1
        same(tecs.toTable(world:getFirstRelationship(e, Follows)), {target = a, gap = 3})

        world:set(e, Follows.new({target = b}))
        same({world:targets(e, Follows), world:get(e, Follows).gap}, {{b}, 2})
        raises("has no Follows", function() link.gap = 9 end)
        world:despawn(b)
        same(world:isAlive(e), false))");
}

TEST_F(LuaComponents, TheBuiltinsAreTheWorldsOwnAndLeaveTheirNamesFree) {
    check(R"(
        local builtins = tecs.builtins
        local Position = tecs.newComponent({name = "Position", fields = {"x", "y"}})
        local frank = world:spawn(builtins.Name("Frank"), builtins.Position(100, 200))
        same({world:get(frank, builtins.Position).y, world:has(frank, Position)}, {200, false})

        local name = world:getMut(frank, builtins.Name)
        same({name.value, tostring(name), "Mr " .. name}, {"Frank", "Frank", "Mr Frank"})
        name.value = "Fred"

        local hat = world:spawn(builtins.ChildOf(frank), builtins.Name("Hat"))
        same({Entity.get_handle("Fred/Hat"), world:has(hat, builtins.ChildOf(frank))}, {hat, true})
        raises("cycle", world.set, world, frank, builtins.ChildOf(hat))

        world:set(frank, builtins.Disabled)
        same(Entity.is_enabled(hat), false)
        world:remove(frank, builtins.Name)
        same(Entity.get_name(frank), nil)
        world:despawn(frank)
        same(world:isAlive(hat), false))");
}

TEST_F(LuaComponents, ADeadEntityAnswersNothingAndRefusesSet) {
    check(R"(
        local Mark = tecs.newTagComponent({name = "Mark"})
        local dead = world:spawn(Mark)
        world:despawn(dead)
        local heir = world:spawn(Mark)

        for _, e in ipairs({dead, 0, -1, math.mininteger or -2 ^ 62, 2 ^ 53, LARGEST, "nobody", Game.scene.Nobody}) do
            same({world:get(e, Mark), world:getMut(e, Mark), world:has(e, Mark)}, {nil, nil, false})
            world:markComponentDirty(e, Mark)
            world:remove(e, Mark)
            world:despawn(e)
            same({pcall(world.set, world, e, Mark) or false, world:isAlive(e)}, {false, false})
        end
        same(world:has(heir, Mark), true)
        raises("an entity is named by", world.get, world, true, Mark)
        raises("expected a component, but found nil", world.get, world, heir, nil)
        raises("expected a component, but found a table", world.spawn, world, {x = 1}))");
}

TEST_F(LuaComponents, RequirementsArriveTransitivelyInOneMoveOnEveryPath) {
    check(R"(
        local Position = tecs.newComponent({name = "Position", fields = {"x", "y"}, defaults = {0, 0}})
        local Mass = tecs.newScalarComponent({name = "Mass", default = 1})
        local Team = tecs.newComponent({name = "Team", fields = {"name"}})
        local red = Team("red")
        local Velocity = tecs.newComponent({name = "Velocity", requires = {Position, Mass(5)}})
        local Ship = tecs.newTagComponent({name = "Ship", requires = {Velocity, red}})

        local partial = 0
        world:query({includeAny = {Ship, Velocity, Position}, exclude = {Team},
                     onEntitiesAdded = function() partial = partial + 1 end})

        local a, b, c = world:spawn(Ship), world:spawn(), world:batchSpawn(1, {Ship})[1]
        world:set(b, Ship)
        for _, e in ipairs({a, b, c}) do
            same({world:get(e, Position), world:get(e, Mass)}, {{x = 0, y = 0}, 5})
            same(world:get(e, Team) == red, true)
        end
        same({partial, world:get(a, Position) == world:get(b, Position)}, {0, false})

        local given = world:spawn(Ship, Position(3, 4), Mass(9))
        world:set(given, Ship)
        same({world:get(given, Position).x, world:get(given, Mass)}, {3, 9}))");

    const troupe::Entity from_cpp =
        world().spawn_items({{troupe::Item{world().find_type("Ship")}}});
    EXPECT_EQ(to_json(component_of(world(), from_cpp, "Velocity")), "{}");
    EXPECT_EQ(to_json(component_of(world(), from_cpp, "Position")), R"({"x": 0, "y": 0})");
}

TEST_F(LuaComponents, ARequirementMayBeDefinedLaterAndFormACycle) {
    check(R"(
        for _ = 1, 2 do
            local Hen, Egg, Nest = {}, {}, {}
            tecs.newTagComponent({name = "Hen", container = Hen, requires = {Egg}})
            tecs.newComponent({name = "Egg", container = Egg, fields = {"size"}, defaults = {3},
                               requires = {Hen, Nest, Egg}})
            raises("has not been defined", Egg, 1)
            raises("has not been defined", world.spawn, world, Hen)
            same(tecs.newScalarComponent({name = "Nest", container = Nest, default = 7}), Nest)

            local hen, egg = world:spawn(Hen), world:spawn(Egg(5))
            same({world:get(hen, Egg).size, world:get(hen, Nest)}, {3, 7})
            same({world:get(egg, Egg).size, world:has(egg, Hen)}, {5, true})
        end)");

    EXPECT_EQ(world().requirements(*world().find_type("Hen")).size(), 1U);
}

TEST_F(LuaComponents, EveryDefinerTakesTransientButNotWithSerialize) {
    check(R"(
        local packed = {{"width", "float"}}
        for definer, fields in pairs({newComponent = {"a"}, newFFIComponent = packed,
                newTagComponent = false, newScalarComponent = false, newRelationship = {"a"},
                newFFIRelationship = packed}) do
            local options = {name = definer, container = {}, transient = true, fields = fields or nil}
            tecs[definer](options)
            options.name, options.serialize = "Other", print
            raises("is transient", tecs[definer], options)
        end)");

    for (const char* name : {"newComponent", "newFFIComponent", "newTagComponent",
                             "newScalarComponent", "newRelationship", "newFFIRelationship"}) {
        EXPECT_TRUE(world().find_type(name)->description().transient) << name;
    }
}

TEST_F(LuaComponents, BadDefinitionsAreRefusedByName) {
    check(R"(
        local new, packed = tecs.newComponent, tecs.newFFIComponent
        raises("takes a table of options", new, "Position")
        raises("needs a name", new, {})
        raises("no dot", new, {name = "a.b"})
        raises("has no option 'feilds'", new, {name = "A", feilds = {}})
        raises("'requires' must be a table", new, {name = "A", requires = 1})
        raises("expected a component, but found nil", new, {name = "A", requires = {nil, {}}})
        raises("cannot be required", new, {name = "A", requires = {tecs.builtins.ChildOf}})
        raises("more defaults than fields", new, {name = "A", defaults = {1}})
        raises("already has a component Sprite", new, {name = "Sprite"})
        raises('field 1 must be {"name", "type"}', packed, {name = "A", fields = {"x"}})
        raises('there is no type "quad"', packed, {name = "A", fields = {{"x", "quad"}}})
        raises("two fields named x", packed, {name = "A", fields = {{"x", "int"}, {"x", "int"}}})
        raises("from 1 to 256 fields", packed, {name = "A"})
        raises("expected a number", tecs.newScalarComponent, {name = "A", kind = "number", default = ""})
        raises("already stands for", new, {name = "A", container = tecs.builtins.Name})
        same(tecs.componentByName("A"), nil))");
}

TEST_F(LuaComponents, EveryInstanceOfAFileMayRepeatItsDefinitions) {
    attach("a", "define.lua", R"(
        local Count = tecs.newFFIComponent({name = "Count", fields = {{"n", "int"}}})
        world:set(nil, Count(1))
        function on_start() print(world:query({include = {Count}}):count()) end)");
    attach("b", "define.lua");
    attach("c", "clash.lua", "tecs.newFFIComponent({name = 'Count', fields = {{'n', 'float'}}})");

    EXPECT_EQ(start(), "2\n2\n");
    EXPECT_TRUE(mentions(take_errors(), "clash.lua:1: Count is already defined differently"));
}

TEST_F(LuaComponents, EngineAndProjectComponentsAreReachedByName) {
    write("troupe.project.json", R"({"components": {"Health": {"fields": {
        "points": {"type": "integer", "default": 10, "minimum": 0}}}}})");
    add_entity(
        R"({"id": "hero", "components": {"Health": {}, "Transform3D": {"position": [1, 2, 3]}},
        "children": [{"id": "hat"}]})");
    check(R"(
        local Health, Transform = tecs.componentByName("Health"), tecs.componentByName("Transform3D")
        same({world:get("hero", Health).points, Health().points}, {10, 10})
        raises("below the minimum", function() world:getMut("hero", Health).points = -1 end)

        local place = world:getMut("hero", Transform)
        place.position.x, place.position[3] = 5, place.position.y * 4
        place.scale = place.position
        same({#place.scale, tecs.toTable(place.scale), place.position[4]}, {3, {5, 2, 8}})
        raises("finite", function() place.position.y = 0 / 0 end)
        raises("no such element", function() place.position.w = 1 end)

        world:set(nil, Transform({7, 0, 0}))
        same({tecs.componentByName("troupe.StableId"), tecs.componentByName("Nothing")}, {}))");

    EXPECT_EQ(world_position(world(), entity("hat")), glm::vec3(5, 2, 8));
    EXPECT_EQ(world_position(world(), entity("me")), glm::vec3(7, 0, 0));
}

TEST_F(LuaComponents, ACppComponentNeedsOnlyItsDescription) {
    attach("me", "me.lua", R"(
        local armour = world:getMut(nil, tecs.componentByName("Armour"))
        armour.plates, armour.smith = armour.plates + 1, "me"
        armour.marks[#armour.marks + 1] = "dent"
        for index, mark in ipairs(armour.marks) do print(index, mark) end)");
    world().set(entity("me"), Armour{.marks = {"rust"}});

    EXPECT_EQ(start(), "1\trust\n2\tdent\n");
    EXPECT_EQ(world().get<Armour>(entity("me")).plates, 3);
    EXPECT_EQ(world().get<Armour>(entity("me")).smith, entity("me"));
}

TEST_F(LuaComponents, ServicesAndPrefabFilesReachComponentsThatScriptsDefine) {
    write("prefabs/chest.prefab.json",
          R"({"entities": [{"id": "box", "components": {"Loot": {"gold": 7}}}]})");
    check(R"(
        local Loot = tecs.newComponent({name = "Loot", fields = {"gold", "gems"}, defaults = {0, 2}})
        local chest = Prefab.spawn("prefab://chest")
        same(Components.get(chest, "Loot"), {gold = 7, gems = 2})

        world:getMut(chest, Loot).gems = 3
        Components.set(chest, "Loot", {gold = 8})
        same(world:get(chest, Loot), {gold = 8, gems = 3})

        world:get(chest, Loot).gold = print
        raises("expected plain data", Components.get, chest, "Loot"))");
}

TEST_F(LuaComponents, SerializeAndDeserializeStandBetweenValuesAndData) {
    check(R"(
        local Path, Heat
        Path = tecs.newComponent({name = "Path", fields = {"next"},
            serialize = function(path) return {step = path.next()} end,
            deserialize = function(_, data) return Path(function() return data.step end) end})
        Heat = tecs.newFFIComponent({name = "Heat", fields = {{"kelvin", "double"}},
            serialize = function(heat) return {celsius = heat.kelvin - 273} end,
            deserialize = function(_, data) return Heat(data.celsius + 273) end})

        world:set(nil, Path(function() return 4 end), Heat(300))
        same({Components.get(nil, "Path"), Components.get(nil, "Heat")}, {{step = 4}, {celsius = 27}})
        Components.set(nil, "Path", {step = 5})
        Components.set(nil, "Heat", {celsius = 1})
        same({world:get(nil, Path).next(), world:get(nil, Heat).kelvin}, {5, 274})

        local Sly = tecs.newComponent({name = "Sly", serialize = function() world:despawn("me") end})
        world:set(nil, Sly)
        raises("cannot use the world", Components.get, nil, "Sly"))");
}

TEST_F(LuaComponents, ClonesAndPrefabsShareNoTables) {
    check(R"(
        local Bag = tecs.newComponent({name = "Bag", fields = {"items"}})
        local Holds = tecs.newRelationship({name = "Holds", fields = {"grip"}})
        local bag = Bag({"key"})
        bag.owner = {bag.items}
        local hero = world:spawn(bag)
        local hand = world:spawn(tecs.builtins.ChildOf(hero))
        world:set(hero, Holds(hand, 1))

        world:addPrefab("hero", hero)
        local twin = world:clone(hero)
        bag.items[2] = "coin"
        for _, e in ipairs({twin, world:spawnPrefab("hero")}) do
            local copy = world:get(e, Bag)
            same({copy.items, copy.owner[1] == copy.items}, {{"key"}, true})
            same(world:get(e, Holds).target, world:sources(e, tecs.builtins.ChildOf)[1])
        end

        same(world:get(world:spawnPrefab("hero", Bag({"map"})), Bag).items, {"map"})
        raises('"villain"', world.spawnPrefab, world, "villain"))");
}

TEST_F(LuaComponents, ResourcesAndMetadataHoldValues) {
    check(R"(
        local Score = tecs.newScalarComponent({name = "Score"})
        local Wind = tecs.newFFIComponent({name = "Wind", fields = {{"speed", "double"}}})
        local Log = tecs.newComponent({name = "Log", fields = {"lines"}, defaults = {{}}})
        same(world:getResource(Score), nil)

        world:setResource(Score, 3)
        world:setResource(Wind(2), Log)
        world:getResource(Wind).speed = 4
        table.insert(world:getResource(Log).lines, "gust")
        same({world:getResource(Score), world:getResource(Wind).speed, world:getResource(Log).lines},
             {3, 4, {"gust"}})
        same(world:get(-1, Score), nil)

        world:setMetadata(nil, "loot", {gold = 3})
        same(world:getMetadata("me", "loot"), {gold = 3})
        world:setMetadata(nil, "loot", nil)
        same(world:getMetadata(nil, "loot"), nil))");
    EXPECT_FALSE(world().has<troupe::Metadata>(entity("me")));
}

TEST_F(LuaComponents, ATableIsReleasedWithItsEntity) {
    check(R"(
        local Bag = tecs.newComponent({name = "Bag"})
        local watched = setmetatable({}, {__mode = "v"})
        local function spawn()
            watched[1] = Bag()
            return world:spawn(watched[1])
        end

        local e = spawn()
        collectgarbage()
        same(watched[1] ~= nil, true)
        world:despawn(e)
        collectgarbage()
        same(watched[1], nil))");
}

} // namespace ecs_components_test
