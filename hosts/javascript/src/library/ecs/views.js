// A view finds its entity again at every access, so it follows the entity as rows move, and throws
// once the entity or the component has gone. Lists and maps inside it are views too.

import { operations } from "../native.js";
import { CROSS } from "../values.js";
import { AXES, knownHandleOf, partOf, shapedLike } from "./descriptors.js";

/** @import { Step } from "../native.js" */
/** @import { Descriptor } from "./descriptors.js" */

/** Of a view: its Place. */
export const PLACE = Symbol("place");

// What the proxies pretend to be. Nothing is ever stored in them.
const AN_OBJECT = {};
const AN_ARRAY = /** @type {unknown[]} */ ([]);

const NO_STEPS = /** @type {Step[]} */ ([]);

/** These would pass through states that a component may refuse, so they work on a copy. */
const MUTATORS = new Set("copyWithin fill pop push reverse shift sort splice unshift".split(" "));

/** @param {string} key */
function isNumeral(key) {
    return key >= "0" && key < ":";
}

/** A map or a structure inside a component. It is the handler of its view's proxy. */
class Place {
    /**
     * @param {Descriptor} descriptor
     * @param {number} entity
     * @param {number} target
     * @param {Step[]} path
     */
    constructor(descriptor, entity, target, path) {
        this.descriptor = descriptor;
        this.entity = entity;
        this.target = target;
        this.path = path;
    }

    copy() {
        return this.descriptor.read(this.entity, this.target, this.path);
    }

    /** @param {(copy: any) => unknown} change */
    edit(change) {
        const copy = this.copy();
        const result = change(copy);
        this.descriptor.write(this.entity, this.target, this.path, copy);
        return result;
    }

    /** @param {Step} step */
    part(step) {
        return readPart(this.descriptor, this.entity, this.target, [...this.path, step]);
    }

    /**
     * What a key gives that is no part of the data.
     * @param {object} pretence
     * @param {string | symbol} key
     * @returns {unknown}
     */
    member(pretence, key) {
        if (key === PLACE) {
            return this;
        }
        return key === CROSS || key === "toJSON" ? () => this.copy() : Reflect.get(pretence, key);
    }

    /** @type {(pretence: object, key: string | symbol) => unknown} */
    get(pretence, key) {
        const isData = typeof key === "string" && Object.hasOwn(this.copy(), key);
        return isData ? this.part(key) : this.member(pretence, key);
    }

    /** @type {(pretence: object, key: any, value: unknown) => boolean} */
    set(_, key, value) {
        writePart(this.descriptor, this.entity, this.target, [...this.path, key], value);
        return true;
    }

    /** @type {(pretence: object, key: string | symbol) => boolean} */
    has(_, key) {
        return key in this.copy();
    }

    /** @type {(pretence: object, key: string | symbol) => boolean} */
    deleteProperty(_, key) {
        return Boolean(this.edit((copy) => delete copy[key]));
    }

    ownKeys() {
        return Reflect.ownKeys(this.copy());
    }

    /** @type {(pretence: object, key: string | symbol) => PropertyDescriptor | undefined} */
    getOwnPropertyDescriptor(_, key) {
        return Object.getOwnPropertyDescriptor(this.copy(), key);
    }

    defineProperty() {
        return false;
    }

    preventExtensions() {
        return false;
    }

    setPrototypeOf() {
        return false;
    }
}

class ListPlace extends Place {
    /** @type {Place["get"]} */
    get(pretence, key) {
        if (typeof key !== "string") {
            return this.member(pretence, key);
        }
        if (isNumeral(key) || AXES.includes(key)) {
            return this.part(isNumeral(key) ? Number(key) : key) ?? partOf(this.copy(), key);
        }
        if (MUTATORS.has(key)) {
            return (/** @type {unknown[]} */ ...given) => this.edit((copy) => copy[key](...given));
        }
        return key === "length" ? this.copy().length : this.member(pretence, key);
    }

    /** @type {Place["set"]} */
    set(pretence, key, value) {
        if (key === "length") {
            this.edit((copy) => (copy.length = value));
            return true;
        }
        return super.set(pretence, isNumeral(key) ? Number(key) : key, value);
    }
}

/** A whole component. */
class RootPlace extends Place {
    copy() {
        const { descriptor } = this;
        const fields = super.copy();
        return descriptor.isRelationship ? { ...fields, target: this.linkTarget() } : fields;
    }

    linkTarget() {
        return this.target || operations.targets(this.entity, this.descriptor.id)[0];
    }

    /** @type {Place["get"]} */
    get(pretence, key) {
        const { descriptor } = this;
        if (Object.hasOwn(descriptor.initial, key)) {
            return readPart(descriptor, this.entity, this.target, [/** @type {string} */ (key)]);
        }
        return key === "target" && descriptor.isRelationship
            ? this.linkTarget()
            : this.member(pretence, key);
    }

    deleteProperty() {
        return false;
    }
}

/**
 * @param {Descriptor} descriptor
 * @param {number} entity
 * @param {number} target
 * @param {Step[]} path
 * @returns {any}
 */
function readPart(descriptor, entity, target, path) {
    const value = descriptor.read(entity, target, path);
    if (typeof value !== "object" || value === null) {
        return value;
    }
    return Array.isArray(value)
        ? new Proxy(AN_ARRAY, new ListPlace(descriptor, entity, target, path))
        : new Proxy(AN_OBJECT, new Place(descriptor, entity, target, path));
}

/**
 * @param {Descriptor} descriptor
 * @param {number} entity
 * @param {number} target
 * @param {Step[]} path
 * @param {unknown} value
 */
function writePart(descriptor, entity, target, path, value) {
    if (value === undefined) {
        throw new TypeError(`${descriptor.name}.${path.join(".")} cannot be undefined`);
    }

    const isCompound = typeof value === "object";
    const stored = isCompound ? shapedLike(path.reduce(partOf, descriptor.initial), value) : value;
    descriptor.write(entity, target, path, stored);
}

/**
 * @param {Descriptor} descriptor
 * @param {number} entity
 * @param {number} target
 * @returns {any}
 */
export function viewOf(descriptor, entity, target) {
    return new Proxy(AN_OBJECT, new RootPlace(descriptor, entity, target, NO_STEPS));
}

/**
 * Something to index by entity, as in `Health.points[entity]`.
 * @param {(entity: number) => unknown} read
 * @param {(entity: number, value: any) => void} write
 * @param {Record<string, unknown>} [parts] What some keys give, in place of naming an entity.
 */
export function byEntity(read, write, parts = {}) {
    const handleIn = (/** @type {string} */ key) =>
        isNumeral(key) && Number.isInteger(Number(key)) ? Number(key) : knownHandleOf(key);

    return new Proxy(Object.create(null), {
        get(_, key) {
            if (typeof key === "symbol" || key === "then" || key === "toJSON") {
                return undefined;
            }
            return Object.hasOwn(parts, key) ? parts[key] : read(handleIn(key));
        },

        set(_, key, value) {
            write(handleIn(String(key)), value);
            return true;
        },
    });
}

/**
 * One field, or a part of one, of every entity that has the component.
 * @param {Descriptor} descriptor
 * @param {Step[]} path
 * @returns {object}
 */
export function fieldByEntity(descriptor, path) {
    const initial = path.reduce(partOf, descriptor.initial);
    const names = Array.isArray(initial)
        ? AXES.slice(0, initial.length)
        : Object.keys(typeof initial === "object" ? (initial ?? {}) : {});

    return byEntity(
        (entity) => readPart(descriptor, entity, 0, path),
        (entity, value) => writePart(descriptor, entity, 0, path, value),
        Object.fromEntries(names.map((name) => [name, fieldByEntity(descriptor, [...path, name])])),
    );
}
