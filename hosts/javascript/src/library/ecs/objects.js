// Components whose values are JavaScript objects, which the world holds by reference.

import { native } from "../native.js";
import { CROSS, Tagged, isPlainObject } from "../values.js";
import { Descriptor } from "./descriptors.js";

/**
 * How the newest definition of a component makes its objects, and saves them.
 * @typedef {object} Recipe
 * @property {() => any} create
 * @property {Function} [Class]
 * @property {(value: any) => unknown} [serialize]
 * @property {(data: any) => object} [deserialize]
 */

/** @type {WeakMap<object, Descriptor>} By component, by instance, or by an instance's prototype. */
export const descriptors = new WeakMap();

/**
 * A deep copy, with the same prototypes. Functions are shared, and so are views, subscriptions and
 * objects with hidden state, such as promises.
 * @template T
 * @param {T} original
 * @param {Map<unknown, any>} [copies] Those made so far.
 * @returns {T}
 */
export function duplicate(original, copies) {
    const value = /** @type {any} */ (original);
    if (typeof value !== "object" || value === null || value[CROSS] !== undefined) {
        return original;
    }

    const made = copies ?? new Map();
    if (made.has(value)) {
        return made.get(value);
    }

    const copy = emptyLike(value);
    made.set(value, copy);
    if (value instanceof Map) {
        value.forEach((item, key) => copy.set(duplicate(key, made), duplicate(item, made)));
    } else if (value instanceof Set) {
        value.forEach((item) => copy.add(duplicate(item, made)));
    } else if (Array.isArray(value)) {
        value.forEach((item, index) => (copy[index] = duplicate(item, made)));
    } else if (copy !== value && !ArrayBuffer.isView(value)) {
        for (const key of Object.keys(value)) {
            const member = duplicate(value[key], made);
            Object.defineProperty(copy, key, { ...OPEN, value: member });
        }
    }
    return copy;
}

const OPEN = { writable: true, enumerable: true, configurable: true };

/**
 * @param {any} value
 * @returns {any} The value itself, if it cannot be copied.
 */
function emptyLike(value) {
    if (Array.isArray(value)) {
        return new Array(value.length);
    }

    const prototype = Object.getPrototypeOf(value);
    switch (Object.prototype.toString.call(value)) {
        case "[object Object]":
            return Object.create(prototype);
        case "[object Map]":
            return Object.setPrototypeOf(new Map(), prototype);
        case "[object Set]":
            return Object.setPrototypeOf(new Set(), prototype);
        case "[object Date]":
            return new Date(value.getTime());
        default:
            return typeof value.slice === "function" ? value.slice() : value;
    }
}

/**
 * Throws for what would not come back from a save as it went in.
 * @param {string} place
 * @param {any} data
 */
function expectPlain(place, data) {
    if (Array.isArray(data) || isPlainObject(data)) {
        for (const [key, member] of Object.entries(data)) {
            if (Object(member) === member) {
                expectPlain(`${place}.${key}`, member);
            }
        }
    } else if (Object(data) === data) {
        throw new TypeError(
            `${place} is not plain data, so it cannot be saved: give the component serialize and ` +
                "deserialize, or make it transient",
        );
    }
}

export class ObjectDescriptor extends Descriptor {
    /** @type {Recipe | undefined} Undefined if another language defined it. */
    recipe;

    #ownRecipe() {
        if (this.recipe === undefined) {
            throw new TypeError(`${this.name} holds objects of another language`);
        }
        return this.recipe;
    }

    /**
     * An instance of the class is taken as it is. Anything else overrides a new object's members.
     * @param {object} [values]
     */
    make(values) {
        const { Class, create } = this.#ownRecipe();
        const isReady = Class !== undefined && values instanceof Class;
        return this.adopt(isReady ? values : Object.assign(create(), values));
    }

    /**
     * @template {object} T
     * @param {T} object
     */
    adopt(object) {
        descriptors.set(object, this);
        return object;
    }

    /** @param {any} stored The object, or loaded data, or null for the default. */
    #revive(stored) {
        if (descriptors.has(stored)) {
            return stored;
        }
        const { deserialize } = this.#ownRecipe();
        return this.make(stored !== null && deserialize ? deserialize(stored) : stored);
    }

    /**
     * The entity's object, which is made on first use.
     * @param {number} entity
     * @param {number} target
     */
    objectOf(entity, target) {
        const stored = native.read(this.id, entity, target);
        const object = this.#revive(stored);
        if (object !== stored) {
            native.write(this.id, entity, target, new Tagged("object", object));
        }

        // After a reload, it takes the methods of the newest class.
        const newest = this.#ownRecipe().Class?.prototype;
        const prototype = Object.getPrototypeOf(object);
        if (newest !== undefined && prototype !== newest && descriptors.get(prototype) === this) {
            Reflect.setPrototypeOf(object, newest);
        }
        return object;
    }

    /** @param {unknown} stored */
    save(stored) {
        const object = this.#revive(stored);
        const { serialize } = this.#ownRecipe();
        const data = serialize ? serialize(object) : { ...object };
        if (this.isRelationship && !serialize) {
            delete data.target;
        }

        expectPlain(this.name, data);
        return data;
    }

    /** @param {object} object */
    copy(object) {
        return new Tagged("object", this.adopt(duplicate(object)));
    }
}
