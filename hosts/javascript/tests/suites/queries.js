import {
    Any,
    Changed,
    Disabled,
    LocalTransform,
    Not,
    Transform,
    defineComponent,
    defineObjectComponent,
    defineTag,
    enterQuery,
    exitQuery,
    world,
} from "troupe/ecs";
import { same, test, throws } from "./check.js";

export { on_start } from "./check.js";

const Spot = defineComponent("Spot", { x: "f32", y: "f32" });
const Cell = defineComponent("Cell", { alive: "boolean", heat: "f64", age: "ui16" });
const Red = defineTag("Red");
const Blue = defineTag("Blue", { sparse: true });

const sorted = (entities) => entities.toSorted((a, b) => a - b);

test("Terms require, exclude, and offer alternatives", () => {
    const made = [[], [Red], [Blue], [Disabled]].map((tags) => world.create(Spot, tags));
    const [plain, red, blue, off] = made;

    same(sorted(world.query(Spot)()), sorted([plain, red, blue]));
    same(world.query(Spot, Not(Red, Blue))(), [plain]);
    same(sorted(world.query([Spot, Any(Red, Blue)])()), sorted([red, blue]));
    same(world.query(Spot, Not(Red, Blue), { includeDisabled: true }).count(), 2);
    same(world.query(Disabled, { includeDisabled: true })(), [off]);
    throws("at most one Any", () => world.query(Any(Red), Any(Blue)));
    throws("expected a component", () => world.query(Spot, undefined));
});

test("Changed sees each write once, and no read", () => {
    const Note = defineObjectComponent("Note");
    const [spots, notes] = [world.query(Changed(Spot)), world.query(Changed(Note))];
    const entity = world.create(Spot, Note);
    same([spots(), notes(), spots(), notes()], [[entity], [entity], [], []]);

    same([Spot.x[entity], world.get(entity, Note)], [0, {}]);
    same([...world.query(Spot).batches().map((batch) => batch.column(Spot)[0])], [0]);
    same([spots(), notes()], [[], []]);

    for (const write of [
        () => (Spot.x[entity] = 1),
        () => world.markChanged(entity, Spot),
        () => world.query(Spot).batches().forEach((batch) => batch.columnMut(Spot)),
    ]) {
        write();
        same([spots(), spots()], [[entity], []]);
    }
    world.getMut(entity, Note).text = "hello";
    same(notes(), [entity]);
});

test("Changes in a loop wait for its end, however it is left", () => {
    const entity = world.create(Spot);
    const leave = [
        (change) => world.query(Spot).each(change),
        (change) => throws("out", () => world.query(Spot).each(() => change() || fail("out"))),
        (change) => {
            for (const row of world.query(Spot)) {
                return change(row);
            }
        },
        (change) => world.query(Spot).batches().some((batch) => !change(batch)),
        (change) => world.defer(change),
    ];

    for (const loop of leave) {
        loop(() => {
            world.attach(entity, Red);
            same(world.has(entity, Red), false);
        });
        same(world.has(entity, Red), true);
        world.detach(entity, Red);
    }
});

function fail(message) {
    throw new Error(message);
}

test("A loop cannot outlast its callback", async () => {
    const entity = world.create(Spot);
    const loop = world.query(Spot).batches();
    const batch = loop.next().value;
    const column = batch.columnMut(Spot);
    world.attach(entity, Red);
    await world.nextFrame();

    same(world.has(entity, Red), true);
    throws("expired", () => column.length);
    throws("cannot outlast its callback", () => batch.column(Spot));
    throws("cannot outlast its callback", () => loop.next());
});

test("Observers and watchers hear of each transition, with the values still there", () => {
    const heard = [];
    const early = world.create(Spot({ x: 1 }));
    const subscriptions = [
        world.query(Spot).onEnter((entity, spot) => heard.push(`enter ${spot.x}`)),
        world.query(Spot).onLeave((entity, spot) => heard.push(`leave ${spot.x}`)),
        ...["add", "remove"].map((event) => world.observe(event, Red, () => heard.push(event))),
    ];

    world.attach(world.create(Spot({ x: 2 })), Red);
    world.destroy(early);
    same(subscriptions.map((each) => each.cancel()), [true, true, true, true]);
    world.create(Spot, Red);

    same(heard, ["enter 1", "enter 2", "add", "leave 1"]);
});

test("enterQuery and exitQuery list what has crossed since they were last called", () => {
    const reds = world.query(Red);
    const [entered, exited] = [enterQuery(reds), exitQuery(reds)];
    const [stays, goes] = world.createMany(2, [Red]);
    same([entered(world), entered(world)], [[stays, goes], []]);

    world.destroy(goes);
    world.detach(stays, Red);
    world.attach(stays, Red);
    same([exited(world), entered(world), exited(world)], [[goes], [stays], []]);
});

test("Systems run by phase and order, until they are cancelled", async () => {
    const ran = [];
    const note = (name) => (dt, given) => ran.push([name, dt, given === world]);
    await world.nextFrame();
    const systems = [
        world.addSystem({ phase: "PostUpdate", run: note("last") }),
        world.addSystem(note("second")),
        world.addSystem({ order: -1, run: note("first") }),
        world.addSystem({ run: note("never"), runIf: () => false }),
    ];
    await world.nextFrame();
    systems.forEach((system) => system.cancel());
    await world.nextFrame();

    same(ran, ["first", "second", "last"].map((name) => [name, Clock.fixed_step(), true]));
    throws("the phase is one of", () => world.addSystem({ phase: "Later", run() {} }));
});

test("nextFrame waits exactly one frame", async () => {
    await world.nextFrame();
    const before = Clock.frames();
    await world.nextFrame();
    await world.nextFrame();

    same(Clock.frames() - before, 2);
});

test("A column is the world's own memory, in an array of its field's type", () => {
    const cells = world.createMany(3, (index) => [Spot, Cell({ age: index })]);
    for (const batch of world.query(Spot, Cell).batches()) {
        const ages = batch.column(Cell, "age");
        const heat = batch.columnMut(Cell, "heat");
        for (let row = 0; row < batch.length; row++) {
            heat[row * heat.stride] = ages[row * ages.stride] + 0.5;
        }

        const spots = batch.column(Spot);
        Spot.y[batch.entities[2]] = 7;
        same([spots[5], spots.length, spots.stride], [7, 6, 2]);
        same([ages instanceof Uint16Array, heat instanceof Float64Array], [true, true]);
        throws("differ in type", () => batch.column(Cell));
        throws("has no field 'z'", () => batch.column(Spot, "z"));
        throws("has no column", () => batch.column(Blue));
        same(batch.column(LocalTransform), null);
    }
    same(cells.map((cell) => Cell.heat[cell]), [0.5, 1.5, 2.5]);
});

test("Writing a column of transforms moves the entities", () => {
    const mover = world.create(Transform);
    same(Transform3D.get_position(mover), [0, 0, 0]);
    for (const batch of world.query(Transform).batches()) {
        batch.columnMut(LocalTransform, "position")[1] = 8;
        throws("has no column", () => batch.column(Transform));
    }

    same(Transform3D.get_position(mover), [0, 8, 0]);
});

test("A column and all that is made from it expire when the loop moves on", () => {
    const entities = [world.create(Spot({ x: 1 })), world.create(Spot({ x: 2 }), Red)];
    const kept = [];
    for (const batch of world.query(Spot).batches()) {
        for (const earlier of kept) {
            throws("expired", () => earlier.batch.columnMut(Spot));
            same(earlier.part.length, 0);
        }

        const column = batch.columnMut(Spot);
        const fixed = Object.preventExtensions(batch.columnMut(Spot));
        const bytes = new DataView(column.buffer);
        kept.push({ batch, column, fixed, bytes, part: column.subarray(0, 1) });
        same([column.buffer.transfer, column.buffer.resize], [undefined, undefined]);
    }
    world.createMany(1000, [Spot]);

    for (const { column, fixed, bytes, part } of kept) {
        column[0] = fixed[0] = part[0] = 99;
        same([column[0], fixed[0], part[0]], [undefined, undefined, undefined]);
        throws("expired", () => column.length);
        throws("detached", () => column.fill(99));
        throws("detached", () => bytes.setFloat32(0, 99));
    }
    same(entities.map((entity) => Spot.x[entity]), [1, 2]);
});

test("An inner loop leaves the outer one's columns alone", () => {
    const entity = world.create(Spot);
    for (const outer of world.query(Spot).batches()) {
        const column = outer.columnMut(Spot);
        for (const inner of world.query(Spot).batches()) {
            inner.columnMut(Spot)[0] = 1;
            world.createMany(1000, [Spot]);
        }
        column[0] += 1;
    }

    same(Spot.x[entity], 2);
});

test("Random changes end the same at once, deferred and queued", async () => {
    const random = (count) => Math.floor(Math.random() * count);
    const steps = Array.from({ length: 400 }, () => [random(4), random(12), random(100)]);
    const play = (changes, entities) => {
        const alive = new Set(entities);
        for (const [kind, index, x] of steps) {
            const entity = entities[index];
            if (kind === 0 && x < 5) {
                changes.destroy(entity);
                alive.delete(entity);
            } else if (kind === 1) {
                changes.detach(entity, x % 2 ? Spot : Blue);
            } else if (alive.has(entity)) {
                changes.attach(entity, x % 2 ? Spot({ x }) : Blue);
            }
        }
    };
    const stateOf = (entities) =>
        entities.map((one) => [world.exists(one), world.tryGet(one, Spot), world.has(one, Blue)]);

    const [direct, deferred, queued] = [0, 1, 2].map(() => world.createMany(12));
    play(world, direct);
    world.defer(() => play(world, deferred));
    play(world.commands(), queued);
    await world.nextFrame();

    same([stateOf(deferred), stateOf(queued)], [stateOf(direct), stateOf(direct)]);
    same(stateOf(direct).some(([, spot]) => spot !== null), true);
});
