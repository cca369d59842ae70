// The running world. What each function promises is in the declarations that `troupe sdk` writes,
// and in docs/languages/javascript-ecs.md.

import { native, operations } from "../native.js";
import { checkOptions } from "../values.js";
import { childrenOf, parentOf } from "./builtins.js";
import { descriptorOf, itemsOf, targetOf, termsOf, tryValueOf } from "./components.js";
import { RESOURCES, handleOf, knownHandleOf } from "./descriptors.js";
import { spawnPrefab } from "./prefabs.js";
import { Query } from "./queries.js";

const FIRST_IN_PHASE = -(2 ** 31);

const SYSTEM_OPTIONS = {
    name: "a string",
    phase: "a string",
    order: "a number",
    run: "a function",
    runIf: "a function",
};

/** The four changes, which the world makes and its queue records. */
class Changes {
    #queued;

    /** @param {boolean} queued */
    constructor(queued) {
        this.#queued = queued;
    }

    /** @type {(...components: unknown[]) => number} */
    create(...components) {
        return operations.spawn(this.#queued, ...itemsOf(components));
    }

    /** @type {(entity: unknown, ...components: unknown[]) => void} */
    attach(entity, ...components) {
        operations.set(this.#queued, entity, ...itemsOf(components));
    }

    /** @type {(entity: unknown, ...components: unknown[]) => void} */
    detach(entity, ...components) {
        operations.remove(this.#queued, entity, ...termsOf(components, null));
    }

    /** @param {unknown} entity */
    destroy(entity) {
        operations.destroy(this.#queued, entity);
    }
}

const commands = new Changes(true);

/**
 * @param {unknown} entity
 * @param {unknown} component
 * @returns {never}
 */
function refuseAbsent(entity, component) {
    // Reading it gives Troupe's own words, which name the entity.
    const descriptor = descriptorOf(component);
    native.read(descriptor.id, knownHandleOf(entity), targetOf(descriptor, component));
    throw new Error(`the entity has no ${descriptor.name}`);
}

class World extends Changes {
    createImmediate = this.create;
    attachImmediate = this.attach;
    detachImmediate = this.detach;
    destroyImmediate = this.destroy;

    // Reading

    /** @type {(entity: unknown, component: unknown) => any} */
    get(entity, component) {
        return tryValueOf(component, handleOf(entity), false) ?? refuseAbsent(entity, component);
    }

    /** @type {World["get"]} */
    getMut(entity, component) {
        return tryValueOf(component, handleOf(entity), true) ?? refuseAbsent(entity, component);
    }

    /** @type {World["get"]} */
    tryGet(entity, component) {
        return tryValueOf(component, handleOf(entity), false);
    }

    /** @type {(entity: unknown, component: unknown) => boolean} */
    has(entity, component) {
        const descriptor = descriptorOf(component);
        return native.has(descriptor.id, handleOf(entity), targetOf(descriptor, component), false);
    }

    /** @type {(entity: unknown, component: unknown) => void} */
    markChanged(entity, component) {
        const descriptor = descriptorOf(component);
        native.has(descriptor.id, handleOf(entity), targetOf(descriptor, component), true);
    }

    /** @type {(entity: unknown) => boolean} */
    exists(entity) {
        return operations.alive(entity);
    }

    /** @param {unknown} entity */
    find(entity) {
        return this.exists(entity) ? handleOf(entity) : null;
    }

    // Relationships

    /** @type {(entity: unknown, relationship: unknown) => number[]} */
    targets(entity, relationship) {
        return operations.targets(entity, descriptorOf(relationship).id);
    }

    /** @type {World["targets"]} */
    sources(entity, relationship) {
        return operations.sources(entity, descriptorOf(relationship).id);
    }

    parent = parentOf;
    children = childrenOf;

    // Timing

    commands() {
        return commands;
    }

    /**
     * @template T
     * @param {() => T} changes
     */
    defer(changes) {
        const scope = operations.defer();
        try {
            return changes();
        } finally {
            operations.close(scope);
        }
    }

    /** @returns {Promise<void>} */
    nextFrame() {
        return new Promise((resolve) => {
            const once = operations.add_system("nextFrame", "PreUpdate", FIRST_IN_PHASE, () => {
                once.cancel();
                resolve();
            });
        });
    }

    // Queries, observers and systems

    /** @param {unknown[]} terms */
    query(...terms) {
        return new Query(terms);
    }

    /** @type {(event: string, component: unknown, observer: Function) => unknown} */
    observe(event, component, observer) {
        return operations.observe(event, descriptorOf(component).id, observer);
    }

    /** @param {any} system */
    addSystem(system) {
        const options = typeof system === "function" ? { run: system } : system;
        checkOptions("addSystem", options, SYSTEM_OPTIONS);
        const { run, runIf, name = run?.name, phase = "Update", order = 0 } = options;
        if (run === undefined) {
            throw new TypeError("a system needs a function to run");
        }

        return operations.add_system(name, phase, order, (/** @type {number} */ dt) => {
            if (runIf === undefined || runIf(dt, this)) {
                run(dt, this);
            }
        });
    }

    // Many at once

    /**
     * @param {number} count
     * @param {unknown[] | ((index: number) => unknown)} components
     * @returns {number[]}
     */
    createMany(count, components = []) {
        if (!Number.isInteger(count) || count < 0) {
            throw new TypeError(`createMany takes a count first, and ${String(count)} is none`);
        }
        if (Array.isArray(components)) {
            const items = itemsOf(components);
            return operations.spawn_batch(count, items.length / 3, ...items);
        }

        // Bare entities hold the room. Most mistakes then show before any has a component.
        return this.defer(() => {
            /** @type {number[]} */
            const made = operations.spawn_batch(count, 0);
            try {
                const described = made.map((_, index) => itemsOf([components(index)]));
                made.forEach((entity, index) => operations.set(false, entity, ...described[index]));
            } catch (error) {
                made.forEach((entity) => this.destroy(entity));
                throw error;
            }
            return made;
        });
    }

    /** @type {(entity: unknown) => number} */
    clone(entity) {
        return operations.clone(entity);
    }

    /** @type {(name: string, entity: unknown) => void} */
    addPrefab(name, entity) {
        operations.add_prefab(name, entity);
    }

    spawnPrefab = spawnPrefab;

    // Resources

    /** @param {unknown[]} components */
    setResource(...components) {
        operations.set_resource(...itemsOf(components));
    }

    /** @param {unknown} component */
    getResource(component) {
        return tryValueOf(component, RESOURCES, false);
    }
}

export const world = new World(false);
