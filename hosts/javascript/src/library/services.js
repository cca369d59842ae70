// Arranges the service table into groups.

import { native } from "./native.js";
import { pathOf } from "./values.js";

/** @type {Record<string, Record<string, any>>} By name. The SDK's root is not among them. */
export const groups = Object.create(null);

/** @type {Record<string, any>} The groups, and the functions that are in none. */
export const troupe = {};

for (const { group, name, call } of native.services) {
    const owner = group === "" ? troupe : (groups[group] ??= {});
    owner[name] = call;
}

(groups.Game ??= {}).scene = pathOf([]);
Object.assign(troupe, groups);
