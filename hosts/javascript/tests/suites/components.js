import {
    ChildOf,
    Name,
    PrefabRegistry,
    componentByName,
    components,
    defineComponent,
    defineObjectComponent,
    defineRelationship,
    defineTag,
    world,
} from "troupe/ecs";
import { same, test, throws } from "./check.js";

export { on_start } from "./check.js";

const Spot = defineComponent("Spot", { x: "f32", y: { type: "f32", default: 2 } });
const Flag = defineTag("Flag");

class Pack {
    items = [];

    get weight() {
        return this.items.length;
    }
}
const Bag = defineObjectComponent("Bag", Pack);

function askLua(what, value) {
    Events.emit("ask lua", what, value);
    return new Promise((resolve) => {
        const listener = Events.on("lua says", (answer) => {
            listener.cancel();
            resolve([answer]);
        });
    });
}

test("Every type of field keeps its extremes, and refuses what does not fit", () => {
    const extremes = {
        i8: -128,
        i16: -32768,
        i32: -(2 ** 31),
        i64: -(2n ** 63n),
        ui8: 255,
        ui16: 65535,
        ui32: 2 ** 32 - 1,
        ui64: 2n ** 63n - 1n,
        f32: 0.5,
        f64: 0.1,
        integer: 2 ** 53 - 1,
        boolean: true,
        string: "a\0é🎭",
        eid: world.find("desk"),
        vec2: [1, 2],
        color: [1, 0.5, 0.25, 1],
    };
    const schema = Object.fromEntries(Object.keys(extremes).map((type) => [type, type]));
    const All = defineComponent("All", schema);
    const view = world.get(world.create(All(extremes)), All);

    same(view, extremes);
    throws("All.ui8", () => (view.ui8 = 256));
    throws("All.i8", () => (view.i8 = 0.5));
    throws("All.string", () => (view.string = 5));
    throws("cannot be undefined", () => (view.f32 = undefined));
    same(view, extremes);
});

test("A component stands for its default, or takes the fields that follow it", () => {
    same(Spot(), { x: 0, y: 2 });
    same(world.get(world.create(Spot), Spot), { x: 0, y: 2 });
    same(world.get(world.create(Spot, { x: 1 }, Flag), Spot), { x: 1, y: 2 });
    throws("Spot has no field 'z'; it has x, y", () => Spot({ z: 1 }));
    throws("takes named fields", () => Spot(1, 2));
    throws("expected a component, but found undefined", () => world.create(Spot, undefined));
});

test("A definition may be repeated, but not changed", () => {
    same(defineComponent("Spot", { x: "f32", y: { type: "f32", default: 2 } }) === Spot, true);
    same(componentByName("Spot") === Spot, true);
    throws("defined differently", () => defineComponent("Spot", { x: "f64" }));
    throws("already has a component Sprite", () => defineTag("Sprite"));
});

test("A wrong definition says what is wrong", () => {
    throws("name comes first", () => defineComponent({ x: "f32" }));
    throws("Odd.x needs one of the types", () => defineComponent("Odd", { x: "float128" }));
    throws("Odd.x needs one of the types", () => defineComponent("Odd", { x: { a: "f32" } }));
    throws("no option 'sprase'", () => defineTag("Odd", { sprase: true }));
    throws("'requires' must be an array", () => defineTag("Odd", { requires: Spot }));
    throws("has its target", () => defineRelationship("Odd", { target: "eid" }));
    same(componentByName("Odd"), null);
});

test("Fields may have the names of a function's own members", () => {
    const Rope = defineComponent("Rope", { name: "string", length: "f32", call: "i8" });
    const rope = world.create(Rope({ name: "hemp", length: 3 }));

    same([Rope.name[rope], Rope.length[rope], Rope.call[rope]], ["hemp", 3, 0]);
});

test("Required components arrive too, and an explicit value wins", () => {
    const Mover = defineTag("Mover", { requires: [Spot({ x: 7 }), Bag] });
    const Racer = defineTag("Racer", { requires: [Mover] });
    const [first, second] = [world.create(Racer), world.create(Racer, Spot({ x: 1 }))];

    same([Spot.x[first], Spot.x[second], world.has(first, Mover)], [7, 1, true]);
    same(world.get(first, Bag) === world.get(second, Bag), false);
});

test("A view follows its entity as rows move, and throws once it has gone", () => {
    const [first, second] = world.createMany(2, (index) => Spot({ x: index }));
    const [gone, kept] = [world.get(first, Spot), world.get(second, Spot)];
    world.destroy(first);
    world.attach(second, Flag);
    const newcomer = world.create(Spot);

    kept.x += 10;
    same([Spot.x[second], Spot.x[newcomer]], [11, 0]);
    throws("is not alive", () => (gone.x = 5));
    throws("has no field", () => (kept.z = 5));
});

test("A view spreads, prints and crosses like the data that it stands for", () => {
    const view = world.get(world.create(Spot({ x: 1 })), Spot);

    same([{ ...view }, Object.keys(view), "x" in view], [{ x: 1, y: 2 }, ["x", "y"], true]);
    same(world.get(world.create(view), Spot), { x: 1, y: 2 });
    same(Spot(view), { x: 1, y: 2 });
});

test("The engine's components and the project's are found by name", () => {
    const { Transform3D: Pose, Shield } = components;
    const tower = world.create(Pose({ position: { x: 1, y: 2, z: 3 } }), Shield);
    const { position } = world.get(tower, Pose);
    position.x = 5;
    position[1] += 1;
    world.get(tower, Shield).glow = { x: 1, w: 0.5 };

    same([Array.isArray(position), [...position], position[3]], [true, [5, 3, 3], undefined]);
    same(World.find_in_radius(position, 0), [Entity.find(tower)]);
    same([Shield.strength[tower], Shield.glow.w[tower]], [3, 0.5]);
    throws("no component 'Sheild'", () => components.Sheild);
});

test("Lists inside a component are changed in place", () => {
    const { Camera2D, PolygonCollider2D: Polygon } = components;
    const { layers } = world.get(world.create(Camera2D({ layers: [] })), Camera2D);
    layers.push("sky", "land", "sea");
    layers.splice(0, 1);
    same([layers, layers.length, layers.indexOf("sea")], [["land", "sea"], 2, 1]);

    const shape = world.create(Polygon({ points: [[0, 0], [1, 0], [0, 1]] }));
    for (const point of world.get(shape, Polygon).points) {
        point.x += 1;
    }
    same(Polygon.points[shape], [[1, 0], [2, 0], [1, 1]]);
});

test("Any name of an entity will do", () => {
    world.attach(Game.scene.Hall.Desk, Spot({ x: 4 }));
    same([Spot.x.desk, Spot.x["Hall/Desk"], world.get("desk", Spot).x], [4, 4, 4]);
    same([world.parent("desk"), world.find(null)], [world.find("Hall"), world.find("me")]);

    world.detach("desk", Spot);
    same([world.find("nobody"), world.tryGet("nobody", Spot)], [null, null]);
    same([world.has(-1, Spot), world.has(NaN, Spot), world.has(0.5, Spot)], [false, false, false]);
    throws("there is no entity 'undefined'", () => Spot.x[undefined]);
    throws("there is no entity 'nobody'", () => world.get("nobody", Spot));
});

test("An object component holds the very object, and a default is each entity's own", () => {
    const pack = new Pack();
    const [hero, first, second] = [world.create(pack), world.create(Bag), world.create(Bag)];
    world.get(first, Bag).items.push("rope");

    same(world.get(hero, Bag) === pack, true);
    same([world.get(first, Bag).weight, world.get(second, Bag).weight], [1, 0]);
    same(Components.get(first, "Bag"), { items: ["rope"] });
});

test("A clone shares nothing with its original", () => {
    const Mind = defineObjectComponent("Mind", { seen: new Map() }, { transient: true });
    const pack = new Pack();
    const original = world.create(Mind({ seen: new Map([["a", pack]]), also: pack }));
    world.create(ChildOf(original), Name({ value: "Shadow" }));

    const copy = world.clone(original);
    const mind = world.get(copy, Mind);
    mind.also.items.push("idea");

    same([pack.weight, mind.seen.get("a").weight], [0, 1]);
    same(Name.value[world.children(copy)[0]], "Shadow");
});

test("What is not plain data needs serialize, and that cannot use the world", () => {
    const Crowd = defineObjectComponent("Crowd", { who: new Set([1]) });
    throws("Crowd.who is not plain data", () => Components.get(world.create(Crowd), "Crowd"));

    const Roll = defineObjectComponent("Roll", { who: new Set() }, {
        serialize: ({ who }) => ({ who: [...who] }),
        deserialize: ({ who }) => ({ who: new Set(who) }),
    });
    const club = world.create(Roll);
    Components.set(club, "Roll", { who: [3, 4] });
    same([world.get(club, Roll).who.has(4), Components.get(club, "Roll")], [true, { who: [3, 4] }]);

    const Nosy = defineObjectComponent("Nosy", {}, { serialize: () => world.create() });
    throws("cannot use the world", () => Components.get(world.create(Nosy), "Nosy"));
});

test("Links hold data, and are found from both ends", () => {
    const Owes = defineRelationship("Owes", { coins: "i32" });
    const [baker, smith] = world.createMany(2);
    const debtor = world.create(Owes(baker, { coins: 3 }), Owes(smith, { coins: 5 }));
    world.get(debtor, Owes(smith)).coins += 1;

    same(world.get(debtor, Owes), { coins: 3, target: baker });
    same(world.get(debtor, Owes(smith)), { coins: 6, target: smith });
    same([world.targets(debtor, Owes), world.sources(smith, Owes)], [[baker, smith], [debtor]]);
    same(world.query(Owes(smith))(), [debtor]);

    world.detach(debtor, Owes(baker));
    same([world.has(debtor, Owes(baker)), world.has(debtor, Owes)], [false, true]);
    world.destroy(smith);
    same([world.exists(debtor), world.has(debtor, Owes)], [true, false]);
    throws("needs a target", () => world.attach(debtor, Owes));
    throws("there is no entity", () => Owes());
});

test("A link may be exclusive, destroy its source, and hold an object", () => {
    const Rides = defineRelationship("Rides", Pack, { exclusive: true, cascadeDelete: true });
    const [horse, mule] = world.createMany(2);
    const rider = world.create(Rides(horse));
    world.attach(rider, Rides(mule, { items: ["hay"] }));

    same([world.targets(rider, Rides), world.get(rider, Rides).weight], [[mule], 1]);
    same(world.get(rider, Rides).target, mule);
    world.destroy(mule);
    same(world.exists(rider), false);
});

test("The world has one resource of each component", () => {
    same(world.getResource(Spot), null);
    world.setResource(Spot({ x: 9 }), Bag);
    world.getResource(Spot).x += 1;
    world.getResource(Bag).items.push("map");

    same([world.getResource(Spot).x, world.getResource(Bag).weight], [10, 1]);
});

test("A batch is made whole or not at all", () => {
    const bags = world.createMany(2, [Bag({ items: ["a"] })]);
    world.get(bags[0], Bag).items.push("b");
    same(bags.map((each) => world.get(each, Bag).weight), [2, 1]);

    throws("Spot.x", () => world.createMany(5, (index) => Spot({ x: index < 3 ? index : "no" })));
    throws("room", () => world.createMany(6000, [Spot]));
    throws("room", () => world.createMany(2 ** 31, () => Spot));
    throws("takes a count", () => world.createMany(-1));
    same(world.query(Spot).count(), 0);
});

test("A prefab has children, and its copies share no object", () => {
    PrefabRegistry.register({
        name: "Camp",
        components: [{ type: Bag, data: { items: ["tent"] } }, { type: "Transform2D" }],
        children: [{ name: "Fire", components: [Spot({ x: 1 })], children: [{ name: "Smoke" }] }],
    });

    const first = world.spawnPrefab("Camp", { name: "North", position: [1, 2], parent: "hall" });
    const second = world.spawnPrefab("Camp", Flag);
    world.get(first, Bag).items.push("pot");

    same([Transform2D.get_position(first), world.exists("Hall/North/Fire/Smoke")], [[1, 2], true]);
    same([world.get(second, Bag).items, world.has(second, Flag)], [["tent"], true]);
    throws("no prefab", () => world.spawnPrefab("Castle"));
    throws("no component 'Bagg'", () => world.spawnPrefab("Camp", { Bagg: {} }));
    throws("no option 'component'", () => PrefabRegistry.register({ name: "X", component: [] }));
});

test("A prefab may be a copy of an entity, and Lua can spawn it", async () => {
    world.addPrefab("Marker", world.create(Spot({ x: 6 })));
    const [marker] = await askLua("spawn", "Marker");

    same(Spot.x[marker], 6);
});

test("Lua's packed components can be used, and its tables cannot", () => {
    const { Warmth, Satchel } = components;
    const stove = world.create(Warmth);
    Warmth.value[stove] += 1;

    same(world.get(stove, Warmth), { value: 1.5 });
    same(world.get(world.create(Warmth({ value: 3 })), Warmth).value, 3);
    throws("another language", () => world.get(world.create(Satchel), Satchel));
});
