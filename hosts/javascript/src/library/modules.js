// Finds and links modules. Each runs once for the whole world, before whatever imports it.

import { builtInModules } from "./globals.js";
import { native } from "./native.js";
import { Run, errorAt, unitOf } from "./units.js";

/** @import { File, Request } from "./native.js" */
/** @import { Unit } from "./units.js" */

/** @typedef {{file: File, builtIn?: undefined}} FileModule */
/** @typedef {FileModule | {builtIn: Record<string, unknown>, file?: undefined}} Module */

/**
 * Where an export's value comes from in the end.
 * @typedef {{read: () => unknown, mayChange: boolean}} Origin
 */

/** For whoever gives a C++ game's scripts to the troupe command. */
const OWN_SERVICES = "; services that a game adds in C++ exist only in that game's program";

/**
 * The path from the project's root that a reference leads to. Null if it would leave the project.
 * @param {string} from The path of the file that holds the reference.
 * @param {string} reference
 */
export function resolvePath(from, reference) {
    const relative = reference.replace(/^(script:\/)?\//, "");
    const names = relative === reference ? from.split("/").slice(0, -1) : [];

    for (const name of relative.split("/")) {
        if (name === ".." && names.pop() === undefined) {
            return null;
        }
        if (name !== ".." && name !== "." && name !== "") {
            names.push(name);
        }
    }
    return names.join("/");
}

/**
 * @param {string} from
 * @param {string} specifier
 * @returns {Module}
 */
function findModule(from, specifier) {
    if (!/^(\.\.?|script:\/|)\//.test(specifier)) {
        const builtIn = builtInModules.get(specifier.replace(".", "/"));
        if (builtIn === undefined) {
            throw new Error(
                `there is no module '${specifier}': the built-in ones are troupe, troupe/ecs and ` +
                    "one for each group of services, and a file's name starts with ./ or ../" +
                    (/^troupe[./]/.test(specifier) ? OWN_SERVICES : ""),
            );
        }
        return { builtIn };
    }

    const path = resolvePath(from, specifier);
    if (path === null) {
        throw new Error(`the module '${specifier}' is outside the project`);
    }

    const endings = /\.(m?js|json)$/i.test(path) ? [""] : [".js", ".mjs", "/index.js"];
    for (const ending of endings) {
        const file = native.findFile((path + ending).replace(/^\//, ""));
        if (file !== null) {
            return { file };
        }
    }
    throw new Error(`there is no module '${specifier}': the project has no ${path}${endings[0]}`);
}

/**
 * @param {Unit} unit
 * @param {Request} request
 */
function requestedModule(unit, request) {
    try {
        return findModule(unit.path, request.specifier);
    } catch (error) {
        throw errorAt(unit.path, request.line, /** @type {Error} */ (error).message);
    }
}

/**
 * The modules of its `export * from`.
 * @param {Unit} unit
 */
export function forwardedModules(unit) {
    return unit.imports
        .filter((request) => request.name === "*" && request.local === "")
        .map((request) => requestedModule(unit, request));
}

/**
 * @param {Module} module
 * @param {string} name "*" for the namespace.
 * @param {Set<string>} [asked] Stops a circle of forwarding.
 * @returns {Origin | undefined}
 */
export function findExport(module, name, asked = new Set()) {
    const { file, builtIn } = module;
    if (name === "*") {
        return { read: () => namespaceOf(module), mayChange: false };
    }
    if (builtIn !== undefined) {
        return name in builtIn ? { read: () => builtIn[name], mayChange: false } : undefined;
    }
    if (asked.has(`${file.path}\n${name}`)) {
        return undefined;
    }
    asked.add(`${file.path}\n${name}`);

    const unit = unitOf(file);
    const local = unit.exports.get(name);
    if (local === undefined) {
        const others = name === "default" ? [] : forwardedModules(unit);
        return others.map((other) => findExport(other, name, asked)).find(Boolean);
    }

    const request = unit.imports.find((each) => each.local === local);
    if (request !== undefined) {
        return findExport(requestedModule(unit, request), request.name, asked);
    }
    return {
        read: () => (file.module ?? new Run(unit)).read(local),
        mayChange: unit.variables.has(local) || !file.module?.finished,
    };
}

/**
 * @param {Module} module
 * @param {Set<File>} visited
 * @returns {string[]}
 */
function exportedNames({ file, builtIn }, visited) {
    if (builtIn !== undefined || visited.has(file)) {
        return Object.keys(builtIn ?? {});
    }

    visited.add(file);
    const unit = unitOf(file);
    const forwarded = forwardedModules(unit).flatMap((other) => exportedNames(other, visited));
    const named = forwarded.filter((name) => name !== "default");
    return [...new Set([...unit.exports.keys(), ...named])];
}

/**
 * @param {Module} module
 * @returns {object}
 */
function namespaceOf(module) {
    if (module.builtIn !== undefined) {
        return module.builtIn;
    }

    if (module.file.namespace === undefined) {
        const namespace = Object.create(null, { [Symbol.toStringTag]: { value: "Module" } });
        for (const name of exportedNames(module, new Set()).sort()) {
            const get = findExport(module, name)?.read;
            Object.defineProperty(namespace, name, { get, enumerable: true });
        }
        module.file.namespace = Object.preventExtensions(namespace);
    }
    return /** @type {object} */ (module.file.namespace);
}

/**
 * @param {Unit} unit
 * @param {Request} request
 * @param {Module} module
 */
function requestedExport(unit, { specifier, name, line }, module) {
    const origin = findExport(module, name);
    if (origin === undefined) {
        const names = exportedNames(module, new Set()).sort().join(", ") || "nothing";
        const hint = module.builtIn !== undefined ? OWN_SERVICES : "";
        const message = `'${specifier}' has no export '${name}'; it has ${names}${hint}`;
        throw errorAt(unit.path, line, message);
    }
    return origin;
}

/**
 * Throws for a module or an export that is missing, or a syntax error, however far away.
 * @param {Unit} unit
 * @param {Set<File>} [visited]
 */
export function checkImports(unit, visited = new Set()) {
    for (const request of unit.imports) {
        const module = requestedModule(unit, request);
        if (module.file !== undefined && !visited.has(module.file)) {
            checkImports(unitOf(module.file), visited.add(module.file));
        }
        if (request.local !== "") {
            requestedExport(unit, request, module);
        }
    }
}

/**
 * Runs the file as the world's one copy of it, unless it is running.
 * @param {File} file
 * @param {object} self
 * @param {boolean} isImport False for a script with no owner.
 */
export function runOnce(file, self, isImport) {
    native.loadOnce(file.path, isImport, () => {
        file.module = new Run(unitOf(file));
        run(file.module, self, Object.create(null), null);
    });
}

/** @param {Module} module */
function evaluate({ file }) {
    if (file !== undefined) {
        file.imported = true;
        if (!file.module?.finished) {
            runOnce(file, { entity_id: null }, true);
        }
    }
}

/**
 * Runs what the unit imports, and then the unit.
 * @param {Run} running
 * @param {object} self
 * @param {Record<string, unknown>} properties
 * @param {object | null} page
 */
export function run(running, self, properties, page) {
    const { unit } = running;
    const modules = unit.imports.map((request) => requestedModule(unit, request));
    modules.forEach(evaluate);

    // Most imports become constants. The rest cost a `with`, which slows every global a little.
    const fixed = Object.create(null);
    const live = Object.create(null);
    unit.imports.forEach((request, index) => {
        if (request.local !== "") {
            const { read, mayChange } = requestedExport(unit, request, modules[index]);
            if (mayChange) {
                Object.defineProperty(live, request.local, { get: read });
            } else {
                fixed[request.local] = read();
            }
        }
    });

    /** @param {unknown} specifier */
    const load = async (specifier) => {
        await undefined;
        const module = findModule(unit.path, `${specifier}`);
        evaluate(module);
        return namespaceOf(module);
    };

    const meta = { url: `script://${unit.path}` };
    running.start(self, { properties, fixed, live, page, load, meta });
}
