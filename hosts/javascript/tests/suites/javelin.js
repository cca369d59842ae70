// Entities as a user of Javelin knows them.

import { Types, component, defineComponent, defineTag, world } from "troupe/ecs";
import { same, test, throws } from "./check.js";

export { on_start } from "./check.js";

const Pilot = defineTag("Pilot");
const Armoured = defineTag("Armoured");
const Hull = defineComponent("Hull", { value: { type: Types.number, default: 100 } });
const Steering = defineComponent("Steering", { turn: Types.number });
const Point = defineComponent("Point", { x: Types.number, y: Types.number });

const makeUp = (entity) => [Pilot, Hull, Steering].filter((type) => world.has(entity, type));
const namesOf = (types) => types.map((type) => type.componentName);

test("An entity is created from any number of instances", () => {
    const pilot = component(Pilot);
    const hull = component(Hull);

    same(namesOf(makeUp(world.create())), []);
    same(namesOf(makeUp(world.create(pilot, hull))), ["Pilot", "Hull"]);
});

test("An entity has one instance of each type", () => {
    const ship = world.create(component(Hull, { value: 1 }));
    world.attach(ship, component(Hull, { value: 2 }));

    same(world.get(ship, Hull), { value: 2 });
    same(world.query(Hull).count(), 1);
});

test("Queued attaching and detaching wait for the next step", async () => {
    const ship = world.create(Pilot, Hull);
    const steering = component(Steering);

    world.commands().attach(ship, steering);
    same(namesOf(makeUp(ship)), ["Pilot", "Hull"]);
    await world.nextFrame();
    same(namesOf(makeUp(ship)), ["Pilot", "Hull", "Steering"]);

    world.commands().detach(ship, steering);
    same(namesOf(makeUp(ship)), ["Pilot", "Hull", "Steering"]);
    await world.nextFrame();
    same(namesOf(makeUp(ship)), ["Pilot", "Hull"]);
});

test("So do queued creating and destroying, and no watcher misses them", async () => {
    const heard = [];
    const query = world.query(Steering);
    const watchers = [
        query.onEnter(() => heard.push("in")),
        query.onLeave(() => heard.push("out")),
    ];

    const ship = world.commands().create(Steering);
    same(world.exists(ship), false);
    await world.nextFrame();
    same([world.exists(ship), heard], [true, ["in"]]);

    world.commands().destroy(ship);
    same(world.exists(ship), true);
    await world.nextFrame();
    same([world.exists(ship), heard], [false, ["in", "out"]]);
    watchers.forEach((watcher) => watcher.cancel());
});

test("A destroyed entity's components go with it", () => {
    const ship = world.create(Hull);
    world.destroy(ship);

    same(world.tryGet(ship, Hull), null);
    same(world.query(Hull).count(), 0);
    throws("is not alive", () => world.get(ship, Hull));
});

test("tryGet gives null where get throws", () => {
    const [bare, safe] = [world.create(Hull), world.create(Hull, Armoured)];
    for (const [ship, hull] of world.query(Hull)) {
        if (world.tryGet(ship, Armoured) === null) {
            hull.value -= 7;
        }
    }

    same([world.get(bare, Hull).value, world.get(safe, Hull).value], [93, 100]);
    throws("has no Point", () => world.get(bare, Point));
});

test("Each operation has an immediate form", () => {
    const ship = world.createImmediate();
    world.attachImmediate(ship, [component(Point), component(Hull)]);
    same(world.tryGet(ship, Point), { x: 0, y: 0 });

    world.detachImmediate(ship, [Point]);
    same([world.has(ship, Point), world.has(ship, Hull)], [false, true]);

    world.destroyImmediate(ship);
    same(world.exists(ship), false);
});
