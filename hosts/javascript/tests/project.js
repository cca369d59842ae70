// Plays projects through the built command, which the variable TROUPE names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const repository = path.resolve(import.meta.dirname, "../../..");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "troupe-javascript-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** An entity that runs that file. */
export function scripted(id, file, properties = {}) {
    return { id, components: { Script: { module: `script://${file}`, properties } } };
}

export class Project {
    /** By default the scene has one entity, `me`, which runs the first file. */
    constructor(files, { entities = [scripted("me", Object.keys(files)[0])], settings = {} } = {}) {
        this.folder = fs.mkdtempSync(path.join(scratch, "project-"));
        this.write({
            "troupe.project.json": JSON.stringify(settings),
            "scenes/main.scene.json": JSON.stringify({ entities }),
            ...files,
        });
    }

    /** A copy of a project of the repository. */
    static from(folder) {
        const project = new Project({}, { entities: [] });
        fs.cpSync(path.join(repository, folder), project.folder, { recursive: true });
        return project;
    }

    write(files) {
        for (const [name, text] of Object.entries(files)) {
            const file = path.join(this.folder, name);
            fs.mkdirSync(path.dirname(file), { recursive: true });
            fs.writeFileSync(file, text);
        }
    }

    /** Gives `status`, the printed `lines`, and the `errors` on standard error. */
    troupe(command, options = [], variables = {}) {
        const { status, signal, stdout, stderr } = spawnSync(
            path.resolve(process.env.TROUPE),
            [command, ".", ...options],
            {
                cwd: this.folder,
                env: { ...process.env, ...variables },
                encoding: "utf8",
                maxBuffer: 1 << 28,
                timeout: 60_000,
            },
        );
        assert.equal(signal, null, stderr);

        const errors = stderr.replace(/^troupe: .*\n/gm, "");
        return { status, lines: stdout.split("\n").slice(0, -1), errors };
    }

    run(frames = 0, options = [], variables = {}) {
        return this.troupe("run", ["--headless", "--frames", `${frames}`, ...options], variables);
    }

    /** What it prints in a run that must succeed. */
    prints(...given) {
        const { status, lines, errors } = this.run(...given);
        assert.equal(errors, "");
        assert.equal(status, 0);
        return lines;
    }
}

/** What the code prints, as `me.js`. */
export function prints(code, frames = 0) {
    return new Project({ "me.js": code }).prints(frames);
}

/** The errors of a run of that code, which must fail. */
export function errorsOf(code, frames = 0) {
    const { status, errors } = new Project({ "me.js": code }).run(frames);
    assert.equal(status, 1);
    return errors;
}
