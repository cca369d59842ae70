import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Project, prints, scripted } from "./project.js";

/** Plays the code as one script's `on_start`, beside another that must be unharmed. */
function errorsBesideBystander(code, scripting) {
    const files = {
        "me.js": `function on_start() {\n${code}\n}\nfunction on_update() { print("went on") }`,
        "other.js": `async function on_update() {
            await 0;
            print(Array.from({ length: 1000 }, (_, index) => ({ index })).length);
        }`,
    };
    const entities = [scripted("me", "me.js"), scripted("other", "other.js")];
    const project = new Project(files, { entities, settings: { scripting } });
    const { status, lines, errors } = project.run(2);

    assert.deepEqual(lines, ["1000", "1000"]);
    assert.equal(status, 1);
    return errors;
}

test("Nothing leads to files, processes or the network", () => {
    const names = `require process std os scriptArgs fetch XMLHttpRequest WebSocket Worker Deno
        window document WebAssembly SharedArrayBuffer Atomics FinalizationRegistry WeakRef`;
    const code = `
        print(${JSON.stringify(names.split(/\s+/))}.filter((name) => name in globalThis));
        for (const name of ["os", "std", "node:fs", "<troupe>/native.js", "./me.js\\0", "./a"]) {
            await import(name).then(() => print("got", name), () => {});
            await (0, eval)("import(" + JSON.stringify(name) + ")").then(print, () => {});
        }`;

    assert.deepEqual(prints(code), ["[]"]);
});

test("A link cannot lead an import out of the project", () => {
    const elsewhere = new Project({ "secret.js": 'print("secret")' });
    const project = new Project({ "me.js": 'import "./link.js"' });
    fs.symlinkSync(path.join(elsewhere.folder, "secret.js"), path.join(project.folder, "link.js"));

    const { status, lines } = project.run();
    assert.deepEqual([status, lines], [1, []]);
});

const SPIN = "for (;;) {}";
const RUNAWAYS = {
    "a loop": SPIN,
    "catch": `for (;;) { try { ${SPIN} } catch { print("caught") } }`,
    "finally": `try { ${SPIN} } finally { print("finally"); ${SPIN} }`,
    "an executor": `for (;;) { new Promise(() => { ${SPIN} }).catch(() => print("caught")) }`,
    "an async function": `for (;;) { (async () => { ${SPIN} })() }`,
    "a chain of jobs": "(function again() { Promise.resolve().then(again).catch(again) })()",
    "awaiting": "(async () => { for (;;) { try { await 0 } catch { print('caught') } } })()",
    "a generator": `for (const _ of (function* () { try { ${SPIN} } finally { yield } })()) {}`,
    "an iterator's return": `for (;;) { try { Array.from({ [Symbol.iterator]: () => ({
        next: () => ({}), return() { ${SPIN} } }) }, () => { ${SPIN} }) } catch {} }`,
    "a getter": `try { Events.emit("x", { get y() { ${SPIN} } }) } catch { print("caught") }`,
    "a thrown value": `throw new Proxy({}, { get() { ${SPIN} } })`,
    "a regular expression": 'for (;;) { try { /(a+)+$/.test("a".repeat(60) + "b") } catch {} }',
    "recursion": "(function deeper() { try { deeper() } catch { deeper() } })()",
    "slow built-ins": "const all = new Float64Array(1e6).fill(1); for (;;) all.slice().sort()",
    "slow operators": "const big = 7n ** 100000n; for (;;) big * big",
    "a length that lies": `let asked = 0;
        [].includes.call({ get length() { return asked++ ? 2 ** 53 : 0 } }, 1, 2 ** 32)`,
    "services": "for (;;) { try { Tags.add(null, '') } catch {} }",
    "an observer": `world.observe("add", troupe.ecs.Name, () => { ${SPIN} });
        Entity.set_name(null, "x")`,
    "a query loop": `for (const row of world.query()) { world.destroy(null); ${SPIN} }`,
};

for (const [what, code] of Object.entries(RUNAWAYS)) {
    test(`The time budget is not escaped by ${what}`, () => {
        const errors = errorsBesideBystander(code, { time_budget_seconds: 0.2 });
        assert.match(errors, /^me\.js(:\d+)?: error: stopped: .* time budget of 0.2 s .*'me'/);
    });
}

test("A loop that is stopped is placed at the statement before it, or at one inside", () => {
    const code = "\nlet count = Date.now();\nwhile (true) {\n  count++;\n}";
    assert.match(errorsBesideBystander(code, { time_budget_seconds: 0.2 }), /^me\.js:[345]:/);
});

const HOARDERS = {
    "small objects": "const all = []; for (;;) { try { all.push({ all }) } catch { print('x') } }",
    "one buffer": "try { new ArrayBuffer(1e9) } catch { print('caught') }",
    "a buffer just too large": "self.kept = new ArrayBuffer(17 << 20)",
    "a string": 'let text = "x"; for (;;) { try { text = [text, text].join() } catch {} }',
    "a map": "const map = new Map(); for (let key = 0; ; key++) map.set(key, map)",
    "jobs": "(function twice() { queueMicrotask(twice); queueMicrotask(twice) })()",
    "JSON": "JSON.stringify(Array(40).fill().reduce((tree) => [tree, tree], 'x'.repeat(999)))",
};

for (const [what, code] of Object.entries(HOARDERS)) {
    test(`The memory budget is not escaped by ${what}`, () => {
        const scripting = { memory_budget_mib: 16, time_budget_seconds: 50 };
        const errors = errorsBesideBystander(code, scripting);
        assert.match(errors, /^me\.js(:\d+)?: error: stopped: .* memory budget of 16 MiB .*'me'/);
    });
}

test("Garbage does not count, even in cycles", () => {
    const code = `const kept = new ArrayBuffer(12 << 20);
        for (let round = 0; round < 200; round++) {
            const cycle = { bytes: new ArrayBuffer(1 << 20) };
            cycle.cycle = cycle;
        }
        print(kept.byteLength >> 20)`;
    const settings = { scripting: { memory_budget_mib: 16 } };

    assert.deepEqual(new Project({ "me.js": code }, { settings }).prints(), ["12"]);
});

test("Built-in loops that could not be stopped are refused, and deep things overflow", () => {
    const code = `
        const nest = (wrap) => Array(3e4).fill().reduce(wrap, {});
        for (const attempt of [
            () => new Array(2 ** 32 - 1).indexOf(1),
            () => [].reverse.call({ length: 2 ** 53 - 1 }),
            () => [].concat(new Array(2 ** 31)),
            () => "a".repeat(1e6).indexOf("a".repeat(5e5) + "b"),
            () => JSON.stringify(nest((inner) => [inner])),
            () => JSON.parse("[".repeat(1e6)),
            () => nest((inner) => new Proxy(inner, {})).x,
            () => eval("(".repeat(1e5)),
        ]) {
            try { attempt() } catch (error) { print(...error.message.split(" ", 2)) }
        }
        print([3, 1, 2].sort().concat([4]).indexOf(4), "a,b".split(",").length, [].map.name)`;

    assert.deepEqual(prints(code), [
        ...["the methods", "the methods", "the methods", "this search"],
        ...Array(4).fill("stack overflow"),
        "3 2 map",
    ]);
});

test("A file that nests without end is an error", () => {
    for (const opening of ["(", "`${", "let [", "x = /["]) {
        const { status, errors } = new Project({ "me.js": opening.repeat(200_000) }).run();
        assert.match(errors, /^me\.js:1: error: /);
        assert.equal(status, 1);
    }
});
