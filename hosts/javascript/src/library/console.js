// Printing, and the words of errors.

import { native } from "./native.js";
import { CROSS } from "./values.js";

const DEPTH_SHOWN = 3;

/**
 * Replaces views and path handles, which QuickJS would show as proxies, with what they stand for.
 * @param {any} value
 * @param {number} depth
 * @returns {unknown}
 */
function seeThrough(value, depth) {
    if (typeof value !== "object" || value === null || depth === 0) {
        return value;
    }
    if (value[CROSS] !== undefined) {
        return value.toJSON?.() ?? value;
    }

    let shown = value;
    if (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) {
        for (const key of Object.keys(value).slice(0, 100)) {
            const member = Object.getOwnPropertyDescriptor(value, key)?.value;
            const seen = seeThrough(member, depth - 1);
            if (!Object.is(seen, member)) {
                shown = Array.isArray(shown) ? [...shown] : { ...shown };
                shown[key] = seen;
            }
        }
    }
    return shown;
}

/** @param {unknown} value */
function show(value) {
    const seen = seeThrough(value, DEPTH_SHOWN);
    if (Object(seen) !== seen || seen instanceof Error) {
        return String(seen);
    }

    // QuickJS pads even empty brackets. Strings are matched only to be passed over.
    return native.inspect(seen).replace(/("(?:[^"\\]|\\.)*")|([[{]) {2}(?=[\]}])/g, "$1$2");
}

/** @type {Record<string, (value: any) => string>} */
const FORMATS = {
    "%s": show,
    "%o": show,
    "%O": show,
    "%j": (value) => JSON.stringify(value),
    "%d": (value) => String(typeof value === "bigint" ? value : Number(value)),
    "%i": (value) => String(typeof value === "bigint" ? value : Number.parseInt(value)),
    "%f": (value) => String(Number.parseFloat(value)),
    "%c": () => "",
};

/** @param {unknown[]} values */
export function print(...values) {
    native.print(values.map(show).join(" ") + "\n");
}

/** @param {unknown[]} values */
function log(...values) {
    const [format, ...rest] = values;
    if (typeof format !== "string" || rest.length === 0) {
        print(...values);
        return;
    }

    const text = format.replace(/%[%soOjdifc]/g, (code) => {
        if (code === "%%") {
            return "%";
        }
        return rest.length > 0 ? FORMATS[code](rest.shift()) : code;
    });
    print(text, ...rest);
}

export const console = {
    log,
    debug: log,
    info: log,
    warn: log,
    error: log,

    /**
     * @param {unknown} condition
     * @param {unknown[]} values
     */
    assert(condition, ...values) {
        if (!condition) {
            print(values.length > 0 ? "Assertion failed:" : "Assertion failed", ...values);
        }
    },
};

/**
 * @param {unknown} thrown
 * @param {boolean} wasRejection
 */
export function describeError(thrown, wasRejection) {
    const isBare = thrown instanceof Error && /^(Internal)?Error$/.test(thrown.name);
    const words = (isBare && thrown.message) || show(thrown);
    return wasRejection ? `unhandled rejection: ${words}` : words;
}
