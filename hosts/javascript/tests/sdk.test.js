// The example project, and the declarations that `troupe sdk` writes for it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Project, prints, repository } from "./project.js";

test("The example plays", () => {
    const project = Project.from("examples/javascript");

    assert.equal(project.troupe("check", ["--strict"]).status, 0);
    assert.deepEqual(project.prints(120), [
        "0.53 s: the shield is at 2",
        "0.77 s: the shield is at 1",
        "1.02 s: the shield is at 0",
        "1.27 s: the shield is at 0",
        "1.52 s: the shield is at 0",
        "diary: hit 1, hit 2, hit 3, hit 4, hit 5",
    ]);
});

/** Right uses, and wrong ones that tsc must refuse. */
const USES = `
import all, { Tags as Imported } from "troupe";
import { add } from "rustic/tags";
import * as ecs from "troupe/ecs";
import { Position, Threatens, Diary } from "./components.js";

const added: boolean = add(null, "a") && Imported.add(Game.scene.Town, "b") && all.Save.delete("c");
const [x, y]: [number, number] = Transform2D.get_position(self.entity_id);
Timer.cancel(Timer.every(1, () => Events.emit("tick", x, y, added)));
Hierarchy.set_parent("town", null);
World.find_in_radius(world.get("town", ecs.Transform).position, 1).map((id) => id.length);
export const on_update: troupe.Hooks["on_update"] = (dt) => dt.toFixed();

const Body = ecs.defineComponent("Body", { at: [ecs.Types.f32, 3], age: "ui8", owner: "eid" });
const body = world.create(ecs.component(Body, { at: [1, 2, 3], owner: "town" }), Position);
Body.at.z[body] += ecs.components["odd */ \\"name"]["new"][body];
for (const [entity, { at }, position] of ecs.defineQuery([Body, ecs.Not(Diary), Position])) {
    position.x = at.z + entity;
}
for (const batch of world.query(ecs.Changed(Body)).batches()) {
    const ages: Uint8Array = batch.column(Body, "age");
    // @ts-expect-error: the query does not promise it.
    batch.column(Position).fill(ages.length);
}

// @ts-expect-error: a name is missing.
Tags.add(null);
// @ts-expect-error: it may have no parent.
Hierarchy.get_parent(null).length;
// @ts-expect-error: there is no such field.
Position({ z: 1 });
// @ts-expect-error: the field is a number.
Body.age[body] = "old";
// @ts-expect-error: it may be absent.
world.tryGet(body, Diary).write("");
// @ts-expect-error: the field is a number.
Threatens(body, { damage: "much" });
// @ts-expect-error: there is no such shape.
world.get(body, ecs.components.Sprite).shape = "star";
// @ts-expect-error: there is no DOM.
document.title;
`;

/** Compiles only if the declarations and the host have the same names. */
function sameNames(type, names) {
    const listed = names.map((name) => `${name}: 0`).join(", ");
    return `({ ${listed} }) satisfies Record<keyof ${type}, 0>;\n`;
}

test("The declarations fit the example and the host, and refuse mistakes", () => {
    const [exported, methods, services] = prints(`
        const own = (object) => Object.getOwnPropertyNames(object);
        const { getPrototypeOf: up } = Object;
        print(JSON.stringify(own(troupe.ecs)));
        print(JSON.stringify([world, up(world), up(up(world))].flatMap(own)));
        print(JSON.stringify(own(troupe)));
    `).map((line) => JSON.parse(line).filter((name) => name !== "constructor"));

    const project = Project.from("examples/javascript");
    const settings = JSON.parse(fs.readFileSync(path.join(project.folder, "troupe.project.json")));
    settings.components['odd */ "name'] = { fields: { new: { type: "number" } } };

    project.write({
        "troupe.project.json": JSON.stringify(settings),
        "scripts/uses.ts":
            USES +
            sameNames("typeof ecs", exported) +
            sameNames("ecs.World", methods) +
            sameNames("troupe.Root", services),
        "tsconfig.json": JSON.stringify({
            extends: path.join(repository, "tsconfig.base.json"),
            compilerOptions: { allowJs: true, checkJs: true, skipDefaultLibCheck: true },
            include: ["scripts", "ui", "sdk/javascript"],
        }),
    });
    assert.equal(project.troupe("sdk").status, 0);

    const tsc = path.join(repository, "node_modules/typescript/bin/tsc");
    const checked = spawnSync(process.execPath, [tsc], { cwd: project.folder, encoding: "utf8" });
    assert.equal(checked.stdout + checked.stderr, "");
    assert.equal(checked.status, 0);
});
