// Reports the tests of suites/, which run inside Troupe.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Project, scripted } from "./project.js";

const folder = path.join(import.meta.dirname, "suites");
const read = (name) => fs.readFileSync(path.join(folder, name));

const settings = {
    scripting: { time_budget_seconds: 50 },
    simulation: { max_entities: 5000 },
    components: {
        Shield: { fields: { strength: { type: "integer", default: 3 }, glow: { type: "color" } } },
    },
};

const entities = [
    scripted("me", "suite.js"),
    { id: "hall", name: "Hall", children: [{ id: "desk", name: "Desk" }] },
    scripted("guest", "guest.lua"),
];

const guest = `
tecs.newScalarComponent({ name = "Warmth", kind = "number", default = 0.5 })
tecs.newComponent({ name = "Satchel", fields = { "items" } })
Events.on("ask lua", function(what, value)
    if what == "echo" then Events.emit("lua says", value) end
    if what == "spawn" then Events.emit("lua says", world:spawnPrefab(value)) end
end)`;

for (const suite of fs.readdirSync(folder).filter((name) => name !== "check.js")) {
    test(suite, async (context) => {
        const files = { "suite.js": read(suite), "check.js": read("check.js"), "guest.lua": guest };
        const { lines, errors } = new Project(files, { entities, settings }).run(600);

        for (const line of lines.filter((each) => each !== "finished")) {
            const { name, failure } = JSON.parse(line);
            await context.test(name, () => failure === null || assert.fail(failure));
        }
        assert.equal(errors, "");
        assert.equal(lines.at(-1), "finished");
    });
}
