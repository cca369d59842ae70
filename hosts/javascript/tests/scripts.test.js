// Hooks, state, properties, errors and promises.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Project, errorsOf, prints, scripted } from "./project.js";

const twins = (file, first = {}, second = {}) => ({
    entities: [scripted("a", file, first), scripted("b", file, second)],
});

const COUNT = "print(self.entity_id, ++count)";
const FORMS = {
    "functions": `let count = 0; function on_update() { ${COUNT} }`,
    "strict functions": `"use strict"; var count = 0; function on_update() { ${COUNT} }`,
    "constants": `let count = 0\nconst on_update = () => ${COUNT}`,
    "undeclared names": `function on_start() { count = 0 }\non_update = () => ${COUNT}`,
    "the global object": `let count = 0; globalThis.on_update = () => ${COUNT}`,
    "exports": `let count = 0; export function on_update() { ${COUNT} }`,
    "renamed exports": `let count = 0; const tick = () => ${COUNT}; export { tick as on_update }`,
    "a module's functions": `import "troupe"; let count = 0; function on_update() { ${COUNT} }`,
    "an object": "export default { n: 0, on_update() { print(this.entity_id, ++this.n) } }",
    "a class": "export default class { #n = 0; on_update() { print(this.entity_id, ++this.#n) } }",
    "hooks set in a hook": `let count = 0, on_update; function on_start() {
        on_update = () => ${COUNT} }`,
};

for (const [form, code] of Object.entries(FORMS)) {
    test(`Each instance has its own state, with hooks as ${form}`, () => {
        const entities = [...twins("me.js").entities, scripted("c", "other.js")];
        const project = new Project({ "me.js": code, "other.js": "" }, { entities });

        assert.deepEqual(project.prints(2), ["a 1", "b 1", "a 2", "b 2"]);
    });
}

test("A property overrides a top-level variable, from its declaration on", () => {
    const code = `
        const speed = 6.0, twice = speed * 2
        let title
        (() => {})()
        var a = 1, b
        var b
        export let ratio = true ? 1 : 2
        const { inner } = { inner: "pattern" }, later = () => 0
        function local() { const speed = "local"; return speed }
        print(speed, twice, title, a, b, ratio, inner, later.name, local(), self.speed)`;
    const given = { speed: 12, title: "Zoë", a: 0, b: false, ratio: [3], inner: 1, later: 1 };

    assert.deepEqual(new Project({ "me.js": code }, twins("me.js", given, { a: null })).prints(), [
        "12 24 Zoë 0 false [ 3 ] pattern later local 12",
        "6 12 undefined 1 undefined 1 pattern later local undefined",
    ]);
});

test("Properties and defaults override the fields of a class", () => {
    const code = `export default class {
        static property_schema = { lives: { type: "integer", default: 3 } };
        speed = 1;
        lives = 0;
        on_start() { print(this.speed, this.lives) }
    }`;

    const project = new Project({ "me.js": code }, twins("me.js", { speed: 5 }, { lives: 9 }));
    assert.deepEqual(project.prints(), ["5 3", "1 9"]);
});

test("A script may use the names that the host gives it for its own things", () => {
    const code = `const self = 1, world = 2; let Tags = 3; function print() {}
        class Entity {}
        function on_start() { console.log(self, world, Tags, Entity.name, troupe.entity_id()) }`;

    assert.deepEqual(prints(code), ["1 2 3 Entity me"]);
});

test("Text that only looks like code is left as it is", () => {
    const code = String.raw`#!/usr/bin/env troupe
        const quoted = ['export let a = 1', "import 'x'; throw 1", /['"{]export [/]/.source]
        const nested = ${"`${ `}${ { a: '`' }.a }` } const b = 2`"} // export {
        /* import x from "y" */
        const members = { import: 1, export: 2, throw(x) { return x }, const: 4, var() {} }
        let n = 8, g = 2, halved = n / 2 / g; if (n) /[(]/.test("(") && n++
        class Keys { throw = 5; import(x) { return x } static var = 7 }
        print(quoted.join("|"), nested, members.throw(3), members.const, halved, n)
        print(new Keys().throw, new Keys().import(6), Keys.var, (function () { return !!this })())`;

    assert.deepEqual(prints(code), [
        "export let a = 1|import 'x'; throw 1|['\"{]export [/] }` const b = 2 3 4 2 9",
        "5 6 7 true",
    ]);
});

test("print and console show values as a terminal user expects", () => {
    const code = `
        print("a", null, undefined, 2n ** 60n, [{}, "[  ]"], { c: { d: true } }, new Error("e"))
        console.log("%s is %d%% done", "it", 50, "!")
        console.error({ at: Game.scene.Hall, view: world.get(null, troupe.ecs.components.Script)
            !== null })
        console.assert(true, "unseen"); console.assert(false, "seen")
        print(world.get(world.create(troupe.ecs.Name({ value: "x" })), troupe.ecs.Name))`;

    assert.deepEqual(prints(code), [
        'a null undefined 1152921504606846976 [ {}, "[  ]" ] { c: { d: true } } Error: e',
        "it is 50% done !",
        '{ at: "Hall", view: true }',
        "Assertion failed: seen",
        '{ value: "x" }',
    ]);
});

test("An error gives its place, and the calls that led there", () => {
    const code = "function inner() {\n  null.x\n}\nfunction on_start() {\n  inner()\n}";

    assert.match(
        errorsOf(code),
        /^me\.js:2: error: TypeError: .*'me'\)\n +me\.js:2: in inner\n +me\.js:5: in on_start\n$/,
    );
});

for (const [thrown, words] of [
    ['throw "text"', "text"],
    ["throw { code: 7 }", "{ code: 7 }"],
    ["throw null", "null"],
    ["throw new (class Odd extends Error {})('odd')", "odd"],
    ["throw new Proxy({}, { get() { throw 1 } })", "something was thrown that cannot be shown"],
    ['Promise.reject("late")', "unhandled rejection: late"],
    ['(async () => { await 0; throw "later" })()', "unhandled rejection: later"],
    ['Promise.resolve().then(() => Tags.add("nobody", "x"))', "unhandled rejection: Tags.add"],
    ['eval("(")', "SyntaxError"],
    ['JSON.parse("{")', "SyntaxError"],
    ["world.create(5)", "TypeError: expected a component"],
    ["(function deeper() { deeper() })()", "stack overflow"],
]) {
    test(`The line is known after: ${thrown}`, () => {
        const errors = errorsOf(`function on_start() {\n\n${thrown}\n}`);
        assert.ok(errors.startsWith(`me.js:3: error: ${words}`), errors);
    });
}

test("Lines are the same however the file was saved", () => {
    const lines = ["import {", "  Tags,", '} from "troupe"', "let a = `x", "y`", "throw a.length"];
    const texts = ["\n", "\r\n", "\r"].map((ending) => lines.join(ending));
    const wide = Buffer.from(`\ufeff${texts[1]}`, "utf16le");

    for (const text of [...texts, `\ufeff${texts[0]}`, wide]) {
        assert.match(errorsOf(text), /^me\.js:6: error: 3 /);
    }
});

test("A hook that is no function, and a stray bracket, are errors", () => {
    assert.match(errorsOf("const on_update = 5"), /the hook on_update is a number, not a function/);
    assert.match(errorsOf("\n}); (function () {"), /^me\.js:2: error: SyntaxError/);
    assert.match(errorsOf("\n\nreturn 1"), /^me\.js:3: error: SyntaxError/);
});

test("Jobs run after their own callback, before any other script's", () => {
    const code = `async function on_start() {
        Promise.resolve().then(() => print("job of", troupe.entity_id()));
        print("start of", self.entity_id);
        try { await Promise.reject(1) } catch { print("caught") }
    }`;

    assert.deepEqual(new Project({ "me.js": code }, twins("me.js")).prints(), [
        ...["start of a", "job of a", "caught"],
        ...["start of b", "job of b", "caught"],
    ]);
});

test("An observer's jobs are its own, and never run those of the code that set it off", () => {
    const files = {
        "watcher.js": `world.observe("add", troupe.ecs.Disabled, async () => {
            await 0;
            print("heard by", troupe.entity_id());
        })`,
        "actor.js": `function on_start() {
            world.create(troupe.ecs.Disabled);
            queueMicrotask(() => print("job"));
            world.observe("add", troupe.ecs.Name, () => print("named"));
            Entity.set_name(null, "Actor");
            print("end");
        }`,
    };
    const entities = [scripted("watcher", "watcher.js"), scripted("actor", "actor.js")];

    assert.deepEqual(new Project(files, { entities }).prints(), [
        "heard by watcher",
        "named",
        "end",
        "job",
    ]);
});

test("An unhandled rejection stops its script alone", () => {
    const code = `async function on_update() {
        print(self.entity_id);
        if (self.entity_id === "a") throw new Error("no");
    }`;
    const { lines, errors } = new Project({ "me.js": code }, twins("me.js")).run(2);

    assert.deepEqual(lines, ["a", "b", "b"]);
    assert.match(errors, /^me\.js:3: error: unhandled rejection: no \(in the script of 'a'\)\n$/);
});

test("Math.random follows the seed, and dates ignore the machine", () => {
    const project = new Project({
        "me.js": "print(Math.random(), Math.random()); print(Date(), +new Date(2000, 0, 1))",
    });
    const [first, again, other] = [1, 1, 2].map((seed, index) =>
        project.prints(0, ["--seed", `${seed}`], { TZ: `ZONE-${index * 5}` }),
    );

    assert.deepEqual(first, again);
    assert.notEqual(first[0], other[0]);
    assert.ok(first[0].split(" ").every((number) => number >= 0 && number < 1));
    assert.equal(other[1], "Thu Jan 01 1970 00:00:00 GMT+0000 946684800000");
});

test("Components that a script defines come back from a save, in either form", () => {
    const code = `
        import { defineComponent, defineObjectComponent, defineRelationship } from "troupe/ecs";
        const Spot = defineComponent("Spot", { at: "vec2", big: "i64" });
        const Likes = defineRelationship("Likes", { much: "f32" });
        const Bag = defineObjectComponent("Bag", class { items = []; size() { return 1 } });
        export function on_start() {
            if (!Save.was_loaded()) {
                const spot = Spot({ at: [1, 2], big: 2n ** 60n });
                world.create(spot, Likes("me", { much: 0.5 }), Bag({ items: [{ a: "é" }] }));
            }
            world.query(Spot, Likes, Bag).each((entity, spot, likes, bag) =>
                print(spot, Entity.find(likes.target), likes.much, bag.items, bag.size()));
        }`;
    const project = new Project({ "me.js": code });

    for (const file of ["game.save", "game.json"]) {
        const before = project.prints(0, ["--save", file, "--hash"]);
        assert.equal(before[0], `{ at: [ 1, 2 ], big: ${2n ** 60n}n } me 0.5 [ { a: "é" } ] 1`);
        assert.deepEqual(project.prints(0, ["--load", file, "--hash"]), before);
    }
});
