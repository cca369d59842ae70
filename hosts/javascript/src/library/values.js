// The values that are neither plain data nor functions, and how they cross to Troupe.

import { native } from "./native.js";

// A script may replace the global, and making a path handle must run none of its code.
const { Proxy } = globalThis;

/** Of a handle to something outside the script: gives what crosses to Troupe in its place. */
export const CROSS = Symbol("cross");

/** Crosses as a value of that kind. crossing.cpp knows it by its prototype. */
export class Tagged {
    /**
     * @param {"path" | "subscription" | "object"} kind
     * @param {unknown} content
     */
    constructor(kind, content) {
        this.kind = kind;
        this.content = content;
    }
}

/** A timer, a listener, an observer or a system. */
class Subscription {
    #number;

    /** @param {number} number */
    constructor(number) {
        this.#number = number;
    }

    cancel() {
        return native.cancel(this.#number);
    }

    [CROSS]() {
        return new Tagged("subscription", this.#number);
    }
}

/** @param {number} number */
export function subscriptionOf(number) {
    return new Subscription(number);
}

/** @type {ProxyHandler<{names: string[]}>} */
const pathTraps = {
    get({ names }, key) {
        if (key === CROSS) {
            return () => new Tagged("path", names);
        }
        if (key === Symbol.toPrimitive || key === "toString" || key === "toJSON") {
            return () => names.join("/");
        }
        return typeof key === "string" ? pathOf([...names, key]) : undefined;
    },

    set({ names }, key) {
        throw new TypeError(`${names.join("/")} only names an entity: ${String(key)} is not set`);
    },

    ownKeys: () => [],
};

/**
 * @param {string[]} names
 * @returns {object}
 */
export function pathOf(names) {
    return new Proxy({ names }, pathTraps);
}

/**
 * What crosses for an object that is neither an array nor plain. Like a message to a worker, an
 * instance of a class loses its methods.
 * @param {any} object
 * @returns {unknown}
 */
export function toPlain(object) {
    if (object[CROSS] !== undefined) {
        return object[CROSS]();
    }
    if (typeof object.toJSON === "function") {
        return object.toJSON();
    }
    if (object instanceof Map) {
        return Object.fromEntries(object);
    }
    return typeof object[Symbol.iterator] === "function" ? [...object] : { ...object };
}

/**
 * @param {any} value
 * @returns {value is Record<string, any>}
 */
export function isPlainObject(value) {
    if (typeof value !== "object" || value === null) {
        return false;
    }
    const prototype = Object.getPrototypeOf(value);
    return (prototype === Object.prototype || prototype === null) && value[CROSS] === undefined;
}

/**
 * Names a value in a message about its type.
 * @param {unknown} value
 */
export function kindOf(value) {
    if (value === null || value === undefined) {
        return String(value);
    }
    const kind = Array.isArray(value) ? "array" : typeof value;
    return (/^[ao]/.test(kind) ? "an " : "a ") + kind;
}

/**
 * Refuses an unknown option, and one of the wrong type.
 * @param {string} caller
 * @param {unknown} options
 * @param {Record<string, string>} kinds By name: as `kindOf` gives them, or "anything".
 */
export function checkOptions(caller, options, kinds) {
    if (!isPlainObject(options)) {
        throw new TypeError(`${caller} takes an object of options, not ${kindOf(options)}`);
    }

    for (const [name, value] of Object.entries(options)) {
        if (!Object.hasOwn(kinds, name)) {
            const known = Object.keys(kinds).sort().join(", ");
            throw new TypeError(`${caller} has no option '${name}'; it has ${known}`);
        }

        const wanted = kinds[name];
        if (value !== undefined && wanted !== "anything" && kindOf(value) !== wanted) {
            throw new TypeError(`${caller}: '${name}' must be ${wanted}, not ${kindOf(value)}`);
        }
    }
}
