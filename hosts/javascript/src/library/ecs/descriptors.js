// What the library knows of each component type, and how its values are read and written.

import { native, operations } from "../native.js";
import { groups } from "../services.js";
import { isPlainObject } from "../values.js";

/** @import { Step } from "../native.js" */

/** @typedef {{name: string, type: string, offset: number, length: number}} Lane */

/** The handle that stands for the world's resources. */
export const RESOURCES = -1;

export const AXES = ["x", "y", "z", "w"];

/**
 * The handle of the entity so named, or 0 if there is none.
 * @param {unknown} entity
 * @returns {number}
 */
export function handleOf(entity) {
    return typeof entity === "number" ? Math.max(entity, 0) : (operations.handle(entity) ?? 0);
}

/**
 * The same, but a name must find something.
 * @param {unknown} entity
 */
export function knownHandleOf(entity) {
    const handle = handleOf(entity);
    if (handle === 0) {
        throw new Error(`there is no entity '${String(entity)}'`);
    }
    return handle;
}

/**
 * One step into plain data.
 * @param {any} data
 * @param {Step} step
 * @returns {any}
 */
export function partOf(data, step) {
    const isAxis = Array.isArray(data) && typeof step === "string";
    const key = isAxis ? AXES.indexOf(step) : step;
    return typeof data === "object" && data !== null && Object.hasOwn(data, key)
        ? data[key]
        : undefined;
}

/**
 * Turns `{x, y}` into a list where that is what the component holds.
 * @param {unknown} initial
 * @param {any} value
 */
export function shapedLike(initial, value) {
    if (!Array.isArray(initial) || typeof value !== "object" || Array.isArray(value)) {
        return value;
    }
    return value?.x === undefined
        ? value
        : initial.map((element, axis) => value[AXES[axis]] ?? element);
}

/**
 * @param {any} data
 * @param {Step[]} path Not empty.
 * @param {unknown} value
 */
function withPart(data, path, value) {
    const last = path[path.length - 1];
    const outer = path.slice(0, -1).reduce(partOf, data);
    outer[Array.isArray(outer) && typeof last === "string" ? AXES.indexOf(last) : last] = value;
    return data;
}

/** A component with fields, or a tag. A `target` of 0 means an entity's first link, or no link. */
export class Descriptor {
    /** Of the instances that have not yet been attached. */
    instancePrototype = {};

    /** @type {any} The function that scripts know as the component. */
    component;

    /**
     * @param {number} id
     * @param {string} name
     * @param {any} described What the operation `describe` gives.
     */
    constructor(id, name, described) {
        this.id = id;
        this.name = name;

        /** @type {boolean} */
        this.isTag = described.layout === "tag";

        /** @type {boolean} */
        this.isRelationship = described.relationship;

        /** @type {Record<string, any>} The default of each field. */
        this.initial = isPlainObject(described.initial) ? described.initial : {};

        /** @type {{size: number, lanes: Lane[]} | null} */
        this.packed = described.packed;
    }

    /**
     * A copy of the value, or of a part of it.
     * @param {number} entity
     * @param {number} target
     * @param {Step[]} path
     */
    read(entity, target, path) {
        return native.read(this.id, entity, target, ...path);
    }

    /**
     * @param {number} entity
     * @param {number} target
     * @param {Step[]} path Not empty.
     * @param {unknown} value
     */
    write(entity, target, path, value) {
        native.write(this.id, entity, target, value, ...path);
    }

    /**
     * What the entity model's operations take for an instance's fields.
     * @param {Record<string, unknown>} fields
     * @returns {unknown}
     */
    pack(fields) {
        return fields;
    }
}

/** A component that is one value, which scripts see as its field `value`. */
export class ScalarDescriptor extends Descriptor {
    /** @param {[number, string, any]} given */
    constructor(...given) {
        super(...given);
        this.initial = { value: given[2].initial };
    }

    /** @type {Descriptor["read"]} */
    read(entity, target, path) {
        return path.reduce(partOf, { value: super.read(entity, target, []) });
    }

    /** @type {Descriptor["write"]} */
    write(entity, target, path, value) {
        super.write(entity, target, [], withPart(this.read(entity, target, []), path, value).value);
    }

    /** @type {Descriptor["pack"]} */
    pack(fields) {
        return fields.value;
    }
}

/** Transform3D, but with the position in the world, which is worked out and not stored. */
export class WorldTransformDescriptor extends Descriptor {
    /** @type {Descriptor["packed"]} */
    packed = null;

    /** @type {Descriptor["read"]} */
    read(entity, target, path) {
        const stored = super.read(entity, target, path);
        if (path.length > 0 && path[0] !== "position") {
            return stored;
        }

        const position = groups.Transform3D.get_position(entity);
        return path.length === 0 ? { ...stored, position } : path.reduce(partOf, { position });
    }

    /** @type {Descriptor["write"]} */
    write(entity, target, path, value) {
        if (path[0] !== "position") {
            super.write(entity, target, path, value);
            return;
        }

        const position = this.read(entity, target, ["position"]);
        groups.Transform3D.set_position(entity, ...withPart({ position }, path, value).position);
    }
}
