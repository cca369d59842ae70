// Entities as a user of Web Engine, or of bitECS, knows them.

import {
    LocalTransform,
    Parent,
    PrefabRegistry,
    SiblingIndex,
    Transform,
    Types,
    addComponent,
    addEntity,
    clearEntityMetadata,
    defineComponent,
    defineQuery,
    entityExists,
    entityIndex,
    getEntityDisplayName,
    getMetadata,
    hasComponent,
    removeComponent,
    removeEntity,
    setEntityDisplayName,
    setMetadata,
    spawnPrefab,
    world,
} from "troupe/ecs";
import { same, test, throws } from "./check.js";

export { on_start } from "./check.js";

const RigidBody = defineComponent("RigidBody", { mass: Types.f32, friction: Types.f32 });
const Collider = defineComponent("Collider", { type: Types.ui8, size: [Types.f32, 3] });
const Mesh = defineComponent("Mesh", { geometryType: Types.string });

test("An entity is a number, which indexes its components' fields", () => {
    const barrel = addEntity(world);
    addComponent(world, Transform, barrel);
    addComponent(world, RigidBody, barrel);
    Transform.position.x[barrel] = 10;
    RigidBody.mass[barrel] = 50;

    same(typeof barrel, "number");
    same(Transform3D.get_position(barrel), [10, 0, 0]);
    same(world.get(barrel, RigidBody), { mass: 50, friction: 0 });
});

test("Adding a component again keeps its values, in either order of arguments", () => {
    const barrel = addEntity(world, RigidBody({ mass: 3 }));
    addComponent(world, RigidBody, barrel);
    addComponent(world, barrel, RigidBody);
    same([RigidBody.mass[barrel], hasComponent(world, barrel, RigidBody)], [3, true]);

    removeComponent(world, RigidBody, barrel);
    same(hasComponent(world, RigidBody, barrel), false);
    throws("has no RigidBody", () => RigidBody.mass[barrel]);
    throws("must be the world", () => addComponent(barrel, RigidBody));
});

test("An entity is given a transform and a display name", () => {
    const hero = addEntity(world);
    addComponent(world, Transform, hero);
    Transform.scale.y[hero] = 2;
    same(getEntityDisplayName(hero), null);
    setEntityDisplayName(hero, "Hero");

    same(Transform3D.get_scale("Hero"), [1, 2, 1]);
    same(getEntityDisplayName(hero), "Hero");

    setEntityDisplayName(hero, null);
    same([getEntityDisplayName(hero), Entity.exists("Hero")], [null, false]);
});

test("Slots are sequential and recycled, but a kept handle never finds the new occupant", () => {
    const [first, second] = world.createMany(20).sort((a, b) => entityIndex(a) - entityIndex(b));
    same(entityIndex(second), entityIndex(first) + 1);

    removeEntity(world, first);
    const third = addEntity(world, RigidBody);

    same(entityIndex(third), entityIndex(first));
    same([entityExists(world, first), hasComponent(world, RigidBody, first)], [false, false]);
    throws("is not alive", () => (RigidBody.mass[first] = 1));
});

test("Removal waits for systems that are still iterating", () => {
    const barrels = world.createMany(3, [RigidBody]);
    let visited = 0;
    world.query(RigidBody).each(() => {
        barrels.forEach((barrel) => removeEntity(world, barrel));
        visited += barrels.filter((barrel) => entityExists(world, barrel)).length;
    });

    same([visited, world.query(RigidBody).count()], [9, 0]);
});

test("A query is called with the world, and gives an array", () => {
    const physical = defineQuery([Transform, RigidBody]);
    const heavy = addEntity(world, Transform({ position: [4, 0, 0] }), RigidBody({ mass: 9 }));
    addEntity(world, RigidBody);

    const found = physical(world);
    same(found, [heavy]);
    same([RigidBody.mass[found[0]], Transform.position.x[found[0]]], [9, 4]);
});

test("A child's world position is its parent's and its own", () => {
    const cart = addEntity(world);
    addComponent(world, Transform, cart);
    Transform.position.x[cart] = 10;

    const wheel = addEntity(world);
    for (const type of [Transform, LocalTransform, Parent]) {
        addComponent(world, type, wheel);
    }
    Parent.eid[wheel] = cart;
    LocalTransform.position.x[wheel] = 5;
    same([Transform.position.x[wheel], Parent.eid[wheel]], [15, cart]);
    same(world.get(wheel, Transform).position, [15, 0, 0]);

    Transform.position.x[wheel] = 12;
    same(LocalTransform.position.x[wheel], 2);

    Parent.eid[wheel] = null;
    same([Transform.position.x[wheel], Parent.eid[wheel]], [2, null]);
});

test("Siblings have an order, which can be changed", () => {
    const cart = addEntity(world);
    const [a, b, c] = world.createMany(3, [Parent(cart)]);
    same([a, b, c].map((wheel) => SiblingIndex.value[wheel]), [0, 1, 2]);

    SiblingIndex.value[c] = 0;
    same(world.children(cart), [c, a, b]);
    throws("from 0 to 2", () => (SiblingIndex.value[a] = 3));
});

test("Metadata holds what no typed array can, until it is cleared or the entity dies", () => {
    const hero = addEntity(world);
    setMetadata(hero, "profile", { title: "Zoë", badges: ["red", "gold"] });
    setMetadata(hero, "level", 4);
    same(getMetadata(hero, "profile").badges, ["red", "gold"]);

    clearEntityMetadata(hero);
    same([getMetadata(hero, "profile"), getMetadata(hero, "level")], [null, null]);

    setMetadata(hero, "level", 5);
    removeEntity(world, hero);
    clearEntityMetadata(hero);
    same([getMetadata(hero, "level"), getMetadata(addEntity(world), "level")], [null, null]);
});

test("A prefab is registered as data, and spawned with overrides", () => {
    PrefabRegistry.register({
        name: "Barrel",
        components: [
            { type: "Transform", data: { scale: [1, 2, 1] } },
            { type: "RigidBody", data: { mass: 10, friction: 0.5 } },
            { type: "Collider", data: { type: 2, size: [0.5, 1, 0.5] } },
            { type: "Mesh", data: { geometryType: "cylinder" } },
        ],
    });

    const plain = spawnPrefab(world, "Barrel", { position: [0, 1, 0] });
    const light = spawnPrefab(world, "Barrel", { position: [5, 1, 0], RigidBody: { mass: 2 } });

    same([Transform.position.x[plain], Transform.position.x[light]], [0, 5]);
    same([Transform.scale.y[light], Collider.size.y[light], Collider.size[light][2]], [2, 1, 0.5]);
    same([RigidBody.mass[plain], world.get(light, RigidBody)], [10, { mass: 2, friction: 0.5 }]);
    same(Mesh.geometryType[plain], "cylinder");
});

test("Many entities are created in one call", () => {
    const row = world.createMany(100, (index) => [Transform({ position: [index, 0, 0] }), Mesh]);

    same(defineQuery([Transform, Mesh])(world), row);
    same(Transform.position.x[row[99]], 99);
});
