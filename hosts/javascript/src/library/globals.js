// What scripts find in the global scope, and what they can import without a file.

import { console, print } from "./console.js";
import * as ecs from "./ecs/ecs.js";
import { native } from "./native.js";
import { groups, troupe } from "./services.js";

const ROOT_NAMES = ["troupe", "rustic", "demi"];

/** Milliseconds of game time. */
function now() {
    return native.elapsed() * 1000;
}

/** The same class in all but its idea of the present, which is the game's clock from 1970. */
function dateOnGameTime() {
    const RealDate = globalThis.Date;
    const wholeNow = () => Math.round(now());

    /** @param {unknown[]} parts */
    function Date(...parts) {
        if (new.target === undefined) {
            return new RealDate(wholeNow()).toString();
        }
        return Reflect.construct(RealDate, parts.length > 0 ? parts : [wholeNow()], new.target);
    }

    Date.prototype = RealDate.prototype;
    Date.prototype.constructor = Date;
    return Object.assign(Date, { now: wholeNow, parse: RealDate.parse, UTC: RealDate.UTC });
}

/**
 * The web's spelling of a timer.
 * @param {import("./native.js").Call} start
 */
function webTimer(start) {
    return (/** @type {Function} */ callback, milliseconds = 0, /** @type {any[]} */ ...given) => {
        if (typeof callback !== "function") {
            throw new TypeError("a timer takes a function, and then milliseconds");
        }
        return start(Math.max(milliseconds / 1000 || 0, 0), () => callback(...given));
    };
}

/** @param {{cancel?: () => boolean}} [timer] */
function clearTimer(timer) {
    timer?.cancel?.();
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function defineGlobal(name, value) {
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

Math.random = native.random;
Object.assign(troupe, { ecs, world: ecs.world });

const standard = {
    console,
    print,
    Date: dateOnGameTime(),
    performance: { now },
    queueMicrotask: (/** @type {() => void} */ job) => void Promise.resolve().then(() => job()),
    setTimeout: webTimer(groups.Timer.after),
    setInterval: webTimer(groups.Timer.every),
    clearTimeout: clearTimer,
    clearInterval: clearTimer,
    world: ecs.world,
};
for (const [name, value] of Object.entries(standard)) {
    defineGlobal(name, value);
}
for (const name of ROOT_NAMES) {
    defineGlobal(name, troupe);
}

// A game's group called Math, say, is reached as troupe.Math.
for (const [name, group] of Object.entries(groups)) {
    if (!(name in globalThis)) {
        defineGlobal(name, group);
    }
}

/**
 * The exports of each module that has no file, by its specifier. The default is all of them.
 * @type {Map<string, Record<string, unknown>>}
 */
export const builtInModules = new Map();

for (const [suffix, members] of /** @type {[string, object][]} */ ([
    ["", troupe],
    ["/ecs", ecs],
    ...Object.entries(groups).map(([name, group]) => [`/${name.toLowerCase()}`, group]),
])) {
    const exports = Object.freeze({ __proto__: null, ...members, default: members });
    for (const root of ROOT_NAMES) {
        builtInModules.set(root + suffix, exports);
    }
}
