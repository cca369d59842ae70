import assert from "node:assert/strict";
import { test } from "node:test";
import { Project, errorsOf, prints, scripted } from "./project.js";

test("Services are globals, and are imported under every alias", () => {
    const code = `
        import all, { Tags as First } from "troupe"
        import * as rustic from "rustic"
        import Second, { add } from "demi/tags"
        import { find_all } from "troupe.tags"
        import ecs, { world as imported } from "troupe/ecs"
        print([all.Tags, First, rustic.Tags, Second, demi.Tags].every((each) => each === Tags))
        print(add(null, "x"), find_all("x"), rustic.entity_id())
        print(imported === world, ecs === troupe.ecs, import.meta.url)`;

    assert.deepEqual(prints(code), ["true", 'true [ "me" ] me', "true true script://me.js"]);
});

test("Every form of import and export works", () => {
    const files = {
        "game/me.js": `
            import main, { a, b as c, "odd name" as odd, rest, nested, Shape } from "../lib/all.js"
            import * as all from "/lib/all"
            import Anonymous from "script://lib/class.mjs"
            import data from "./data.json" with { type: "json" }
            import from from "../lib"
            print(main(), a, c, odd, rest, nested, new Shape().sides, new Anonymous().id, data,
                from)
            print(Object.keys(all).join(), all.space.default, [...all.count()])`,
        "game/data.json": '{"lives": 3}',
        "lib/all.js": `
            export default function () { return "main" }
            export const a = 1, { b = 2, deep: [, nested], ...rest } = { deep: [0, 3], z: 4 }
            const hidden = "odd"
            export { hidden as "odd name" }
            export function* count() { yield 1 }
            export * from "./shapes.js"
            export * as space from "./index.js"
            export { default as again } from "./index.js"`,
        "lib/shapes.js": "export class Shape { sides = 3 }\nexport default 0",
        "lib/class.mjs": "export default class extends Object { id = 7 }",
        "lib/index.js": "export default 6 * 7",
    };

    assert.deepEqual(new Project(files).prints(), [
        "main 1 2 odd { z: 4 } 3 3 7 { lives: 3 } 42",
        "Shape,a,again,b,count,default,nested,odd name,rest,space 42 [ 1 ]",
    ]);
});

test("A module runs once, and its variables are live and cannot be assigned", () => {
    const files = {
        "me.js": `import { score, add } from "./relay.js"
            export function on_start() {
                add();
                try { score = 0 } catch (error) { print(score, error.name) }
            }`,
        "relay.js": 'export { score, add } from "./score.js"',
        "score.js": 'print("once"); export let score = 0; export const add = () => score++',
    };
    const entities = [scripted("a", "me.js"), scripted("b", "me.js")];

    assert.deepEqual(new Project(files, { entities }).prints(), [
        "once",
        "1 TypeError",
        "2 TypeError",
    ]);
});

test("The entry script is the same module that others import", () => {
    const files = {
        "me.js": 'import { seen } from "./main.js"; export const on_start = () => seen.push("me")',
        "main.js": "export const seen = []; export const on_update = () => print(seen)",
    };
    const settings = { scripting: { entry: "script://main.js" } };

    assert.deepEqual(new Project(files, { settings }).prints(1), ['[ "me" ]']);
});

test("What a module starts outlives the script that imported it", () => {
    const files = {
        "me.js": 'import "./ticker.js"; export const on_start = () => Entity.destroy(null)',
        "ticker.js": 'await 0; world.addSystem(() => print("tick"))',
    };

    assert.deepEqual(new Project(files).prints(2), ["tick", "tick"]);
});

test("Modules may import each other, and use each other inside functions", () => {
    const files = {
        "me.js": 'import { even } from "./even.js"; print(even(10), even(7))',
        "even.js": 'import { odd } from "./odd.js"; export const even = (n) => !n || odd(n - 1)',
        "odd.js": 'import { even } from "./even.js"; export const odd = (n) => !!n && even(n - 1)',
    };
    const project = new Project(files);
    assert.deepEqual(project.prints(), ["true false"]);

    project.write({ "odd.js": `${files["odd.js"]}\neven(1)` });
    assert.match(project.run().errors, /^odd\.js:2: .*even cannot be used before even\.js has run/);
});

test("import() and a top-level await work, unless that waits for a later frame", () => {
    const files = {
        "me.js": `const { word } = await import("./late.js");
            function on_start() {
                import("./absent.js").catch((error) => print(word, error.message));
            }`,
        "late.js": 'export const word = await Promise.resolve("late")',
    };

    assert.deepEqual(new Project(files).prints(), [
        "late there is no module './absent.js': the project has no absent.js",
    ]);
    assert.match(errorsOf("await world.nextFrame()"), /^me\.js: error: the top level awaits/);
});

test("A module's error is at its own line, for each script that imports it", () => {
    const files = { "me.js": 'import "./bad.js"', "bad.js": '\nthrow "bad"' };
    const entities = [scripted("a", "me.js"), scripted("b", "me.js")];

    assert.match(
        new Project(files, { entities }).run().errors,
        /^bad\.js:2: error: bad .*'a'\)\nbad\.js:2: error: bad .*'b'\)\n$/,
    );
});

for (const [line, words] of [
    ['import "./absent.js"', "me.js:2.* the project has no absent.js"],
    ['import "lodash"', "me.js:2.* there is no module 'lodash'"],
    ['import "../outside.js"', "me.js:2.* is outside the project"],
    ['import { b } from "./good.js"', "me.js:2.* './good.js' has no export 'b'; it has a"],
    ['import { Tagz } from "troupe"', "me.js:2.* 'troupe' has no export 'Tagz'"],
    ['import "troupe/doors"', "me.js:2.* no module 'troupe/doors'.* that a game adds in C"],
    ['import "./far.js"', "broken.js:3.* SyntaxError"],
    ['import "./broken.json"', "broken.json:2.* SyntaxError"],
    ["export { nothing }", "me.js:2.* SyntaxError"],
]) {
    test(`troupe check and troupe run both refuse: ${line}`, () => {
        const project = new Project({
            "me.js": `\n${line}`,
            "good.js": "export const a = 1",
            "far.js": 'export * from "./broken.js"',
            "broken.js": "\n\nlet let",
            "broken.json": "{\n,}",
        });

        for (const { status, errors } of [project.troupe("check"), project.run()]) {
            assert.match(errors, new RegExp(`^${words}`, "m"));
            assert.equal(status, 1);
        }
    });
}
