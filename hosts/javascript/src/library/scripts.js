// Runs a file for one instance, and finds its hooks.

import { checkImports, findExport, forwardedModules, run, runOnce } from "./modules.js";
import { native } from "./native.js";
import { isPage, runPage, unitsOfPage } from "./pages.js";
import { MEMBERS, Run, unitOf } from "./units.js";
import { kindOf } from "./values.js";

/** @import { File } from "./native.js" */

/** @param {File} file */
export function check(file) {
    for (const unit of isPage(file) ? unitsOfPage(file) : [unitOf(file)]) {
        checkImports(unit);
    }
}

/**
 * @param {File} file
 * @param {{entity_id: string | null}} self
 * @param {Record<string, unknown>} properties
 * @returns {Run[]}
 */
function runFile(file, self, properties) {
    if (isPage(file)) {
        return runPage(file, self, properties);
    }

    // A module with no owner is the same one that other scripts import.
    const unit = unitOf(file);
    if (self.entity_id === null && unit.isModule) {
        if (!(file.imported && file.module?.finished)) {
            runOnce(file, self, false);
        }
        return [/** @type {Run} */ (file.module)];
    }

    const running = new Run(unit);
    run(running, self, properties, null);
    return [running];
}

/** Finds the hooks and the schema of one instance, wherever the file has put them. */
class Members {
    #runs;

    /** @type {unknown[]} What was put on `globalThis`, where every script would find it. */
    #strays = [];

    /** @param {Run[]} runs */
    constructor(runs) {
        this.#runs = runs.map((running) => ({ running, others: forwardedModules(running.unit) }));
    }

    defaultExport() {
        const found = this.#runs.findLast(({ running }) => running.unit.exports.has("default"));
        return found?.running.read(found.running.unit.exports.get("default") ?? "");
    }

    /** The value of each of MEMBERS. A page's later scripts have the last word. */
    find() {
        const globals = /** @type {Record<string, unknown>} */ (globalThis);
        for (let index = 0; index < MEMBERS.length; index++) {
            if (MEMBERS[index] in globals) {
                this.#strays[index] = globals[MEMBERS[index]];
                delete globals[MEMBERS[index]];
            }
        }

        const found = [...this.#strays];
        for (const { running, others } of this.#runs) {
            const visible = running.members();
            for (let index = 0; index < MEMBERS.length; index++) {
                const local = running.unit.exports.get(MEMBERS[index]);
                let value = local === undefined ? visible[index] : running.read(local);
                for (let other = 0; other < others.length; other++) {
                    value ??= findExport(others[other], MEMBERS[index])?.read();
                }
                found[index] = value ?? found[index];
            }
        }
        return found;
    }
}

/**
 * The object whose methods are hooks, made from a default export. Null if that is no such thing.
 * @param {any} exported
 * @param {object} self
 */
function behaviourFrom(exported, self) {
    if (typeof exported === "function" && /^class\b/.test(String(exported))) {
        return Object.assign(new exported(self), self);
    }
    const isObject = typeof exported === "object" && exported !== null;
    return isObject ? Object.setPrototypeOf(self, exported) : null;
}

/**
 * @param {File} file
 * @param {string | null} entityId
 * @param {Record<string, unknown>} properties
 * @returns {() => unknown[]} Gives the hooks' `this`, and then each hook or undefined.
 */
export function instantiate(file, entityId, properties) {
    const self = { ...properties, entity_id: entityId };
    const members = new Members(runFile(file, self, Object.setPrototypeOf(properties, null)));

    /** @type {any} */
    const exported = members.defaultExport();
    const schema = exported?.property_schema ?? members.find().at(-1);
    if (schema !== undefined) {
        Object.assign(self, native.applySchema(schema), { entity_id: entityId });
    }

    const behaviour = behaviourFrom(exported, self);
    return () => {
        const found = members.find();
        const hooks = [behaviour ?? self];

        for (let index = 0; index < native.hooks.length; index++) {
            const name = native.hooks[index];
            const hook = behaviour?.[name] ?? found[index];
            if (hook !== undefined && typeof hook !== "function") {
                throw new TypeError(`the hook ${name} is ${kindOf(hook)}, not a function`);
            }
            hooks.push(hook);
        }
        return hooks;
    };
}
