// The module troupe/ecs. Its functions that take the world first are the world's methods, spelled
// as bitECS spells them.

import { operations } from "../native.js";
import { ChildOf, Name } from "./builtins.js";
import { descriptorNamed, descriptorOf, findDescriptor, instanceOf } from "./components.js";
import { knownHandleOf } from "./descriptors.js";
import { descriptors } from "./objects.js";
import { world } from "./world.js";

export { world };
export {
    ChildOf,
    ChildOf as Parent,
    Disabled,
    LocalTransform,
    Name,
    SiblingIndex,
    Transform,
} from "./builtins.js";
export {
    Types,
    defineComponent,
    defineObjectComponent,
    defineRelationship,
    defineTag,
} from "./definitions.js";
export { PrefabRegistry } from "./prefabs.js";
export { Any, Changed, Not, defineQuery, enterQuery, exitQuery } from "./queries.js";

// Components

/** @type {(type: unknown, values?: object) => object} */
export function component(type, values) {
    return instanceOf(descriptorOf(type), values);
}

/** @param {string} name */
export function componentByName(name) {
    return findDescriptor(name)?.component ?? null;
}

export const components = new Proxy(Object.create(null), {
    get: (_, name) =>
        typeof name === "string" && name !== "then" && name !== "toJSON"
            ? descriptorNamed(name).component
            : undefined,
    has: (_, name) => typeof name === "string" && findDescriptor(name) !== undefined,
    set: () => false,
});

// Entities

/** @param {unknown} given */
function checked(given) {
    if (given !== world) {
        throw new TypeError("the first argument must be the world");
    }
    return world;
}

/**
 * bitECS has had the two in either order.
 * @param {any} first
 * @param {any} second
 * @returns {[entity: unknown, component: unknown]}
 */
function entityAndComponent(first, second) {
    const isComponent =
        Object(first) === first &&
        (descriptors.has(first) || descriptors.has(Object.getPrototypeOf(first)));
    return isComponent ? [second, first] : [first, second];
}

/** @type {(given: unknown, ...components: unknown[]) => number} */
export function addEntity(given, ...added) {
    return checked(given).create(...added);
}

/** @type {(given: unknown, entity: unknown) => void} */
export function removeEntity(given, entity) {
    checked(given).destroy(entity);
}

/** @type {(given: unknown, entity: unknown) => boolean} */
export function entityExists(given, entity) {
    return checked(given).exists(entity);
}

/** @param {unknown} entity */
export function entityIndex(entity) {
    return knownHandleOf(entity) % 2 ** 32;
}

/** @type {(given: unknown, first: unknown, second: unknown) => void} */
export function addComponent(given, first, second) {
    const [entity, added] = entityAndComponent(first, second);
    const isKept = checked(given).has(entity, added) && typeof added === "function";

    // A link needs a target, so Parent arrives when `Parent.eid` is written.
    if (!isKept && added !== ChildOf) {
        world.attach(entity, added);
    }
}

/** @type {(given: unknown, first: unknown, second: unknown) => void} */
export function removeComponent(given, first, second) {
    checked(given).detach(...entityAndComponent(first, second));
}

/** @type {(given: unknown, first: unknown, second: unknown) => boolean} */
export function hasComponent(given, first, second) {
    return checked(given).has(...entityAndComponent(first, second));
}

/** @type {(given: unknown, name: string, ...overrides: unknown[]) => number} */
export function spawnPrefab(given, name, ...overrides) {
    return checked(given).spawnPrefab(name, ...overrides);
}

// Names and metadata

/** @type {(entity: unknown, name: string | null) => void} */
export function setEntityDisplayName(entity, name) {
    if (name === null) {
        world.detach(entity, Name);
    } else {
        world.attach(entity, Name({ value: name }));
    }
}

/** @type {(entity: unknown) => string | null} */
export function getEntityDisplayName(entity) {
    return world.tryGet(entity, Name)?.value ?? null;
}

/** @type {(entity: unknown, key: string, data: unknown) => void} */
export function setMetadata(entity, key, data) {
    operations.set_metadata(entity, key, data);
}

/** @type {(entity: unknown, key: string) => any} */
export function getMetadata(entity, key) {
    return operations.metadata(entity, key);
}

/** @param {unknown} entity */
export function clearEntityMetadata(entity) {
    operations.clear_metadata(entity);
}
