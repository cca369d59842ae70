// Prefabs given as data. They are the world's, so every language can spawn them.

import { operations } from "../native.js";
import { checkOptions, isPlainObject, kindOf } from "../values.js";
import { ChildOf, Name } from "./builtins.js";
import {
    descriptorNamed,
    descriptorOf,
    findDescriptor,
    instanceOf,
    itemsOf,
} from "./components.js";
import { shapedLike } from "./descriptors.js";
import { descriptors, duplicate } from "./objects.js";

const MAX_DEPTH = 128;
const ENTRY_OPTIONS = { type: "anything", data: "an object" };
const PART_OPTIONS = { name: "a string", components: "an array", children: "an array" };

/**
 * A game's own Transform has the name, if it defines one.
 * @param {unknown} type A component, or its name.
 */
function descriptorFor(type) {
    if (typeof type !== "string") {
        return descriptorOf(type);
    }

    const isTransform = type === "Transform" || type === "LocalTransform";
    return findDescriptor(type) ?? descriptorNamed(isTransform ? "Transform3D" : type);
}

/** @param {unknown} entry `{type, data}`, or whatever `world.create` takes. */
function instanceFrom(entry) {
    if (!isPlainObject(entry) || descriptors.has(entry)) {
        return entry;
    }

    checkOptions("a prefab's component", entry, ENTRY_OPTIONS);
    return instanceOf(descriptorFor(entry.type), duplicate(entry.data));
}

/**
 * @param {any} part
 * @param {number | null} parent Its index among the parts.
 * @param {number} depth
 * @param {unknown[][]} parts
 */
function addParts(part, parent, depth, parts) {
    checkOptions("a prefab", part, PART_OPTIONS);
    if (depth > MAX_DEPTH) {
        throw new RangeError(`a prefab's children nest more than ${MAX_DEPTH} deep`);
    }

    // The root's name is the prefab's, and not its entities'.
    const named = parent !== null && part.name !== undefined ? [Name({ value: part.name })] : [];
    const components = [...named, ...(part.components ?? []).map(instanceFrom)];
    const index = parts.push([parent, itemsOf(components)]) - 1;

    for (const child of part.children ?? []) {
        addParts(child, index, depth + 1, parts);
    }
    return parts;
}

export const PrefabRegistry = Object.freeze({
    /** @param {any} prefab */
    register(prefab) {
        const parts = addParts(prefab, null, 0, []);
        if (prefab.name === undefined) {
            throw new TypeError("a prefab needs a name");
        }
        operations.define_prefab(prefab.name, parts);
    },
});

/**
 * The transform that a `position`, `rotation` or `scale` of that shape belongs to.
 * @param {any} value
 */
function transformFor(value) {
    const isFlat = typeof value === "number" || (value?.[2] ?? value?.z) === undefined;
    return isFlat ? "Transform2D" : "Transform3D";
}

/**
 * @param {string} name
 * @param {unknown} [overrides]
 * @param {unknown[]} components
 * @returns {number}
 */
export function spawnPrefab(name, overrides = {}, ...components) {
    if (!isPlainObject(overrides) || descriptors.has(overrides)) {
        return spawnPrefab(name, {}, overrides, ...components);
    }

    /** @type {Record<string, Record<string, unknown>>} */
    const fields = {};
    const override = (/** @type {string} */ type, /** @type {unknown} */ values) => {
        const { name: stored, initial } = descriptorFor(type);
        if (!isPlainObject(values)) {
            throw new TypeError(`${type} is overridden by named fields, not ${kindOf(values)}`);
        }
        for (const [field, value] of Object.entries(values)) {
            (fields[stored] ??= {})[field] = shapedLike(initial[field], value);
        }
    };

    for (const [key, value] of Object.entries(overrides)) {
        if (key === "position" || key === "rotation" || key === "scale") {
            override(transformFor(value), { [key]: value });
        } else if (key === "name" || key === "parent") {
            components.push(key === "name" ? Name({ value }) : ChildOf(value));
        } else {
            override(key, value);
        }
    }
    return operations.spawn_prefab_with(name, fields, ...itemsOf(components));
}
