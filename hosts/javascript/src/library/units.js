// Turns a file's code into a function, compiled once, and runs that. source/outline.hpp says why.

import { native } from "./native.js";

/** What a script may declare for Troupe to find. */
export const MEMBERS = [...native.hooks, "property_schema"];

/** Takes whichever of those names the top level can see. */
const MEMBER_LIST = MEMBERS.map((name) =>
    /^[a-z_]\w*$/i.test(name) ? `typeof ${name} === "undefined" ? void 0 : ${name}` : "void 0",
).join(", ");

/**
 * An error that is reported at that line.
 * @param {string} path
 * @param {number} line
 * @param {string} message
 */
export function errorAt(path, line, message) {
    return Object.assign(new Error(message), { stack: `    at ${path}:${line}:0\n` });
}

/** @type {typeof native.outline} */
function outlineOf(code, path, isModule, inPage) {
    try {
        return native.outline(code, path, isModule, inPage);
    } catch (error) {
        if (!(error instanceof SyntaxError) || "lineNumber" in error) {
            throw error;
        }

        // QuickJS finds a few mistakes only at the end, and gives a name but no place.
        const name = /'(.+)'/.exec(error.message)?.[1] ?? "";
        const line = code.split("\n").findIndex((text) => text.includes(name));
        throw errorAt(path, line + 1, String(error));
    }
}

/**
 * What a unit's code knows as `$troupe`.
 * @typedef {object} Link
 * @property {Record<string, unknown>} properties Those that override variables.
 * @property {Record<string, unknown>} fixed The imports that can no longer change.
 * @property {object} live Getters for the other imports.
 * @property {object | null} page What the scripts of a page share.
 * @property {(specifier: unknown) => Promise<object>} load Stands for `import()`.
 * @property {{url: string}} meta Stands for `import.meta`.
 */

/** One running of a unit's top level, and the way into its variables. */
export class Run {
    finished = false;

    /** @type {((index: number) => unknown) | undefined} */
    #read;

    /** @type {((index: number, value: unknown) => void) | undefined} */
    #write;

    /** @type {() => unknown[]} The value of each of MEMBERS. */
    members = () => [];

    /** @param {Unit} unit */
    constructor(unit) {
        this.unit = unit;
    }

    /** @param {string} local One that the unit exposes. */
    read(local) {
        if (this.#read === undefined) {
            throw new ReferenceError(
                `${local} cannot be used before ${this.unit.path} has run: modules that import ` +
                    "each other can use each other's exports only inside functions",
            );
        }
        return this.#read(this.unit.exposed.get(local) ?? -1);
    }

    /**
     * @param {object} self
     * @param {Link} link
     */
    start(self, link) {
        const { unit } = this;
        const troupe = {
            ...link,

            /** @param {unknown} value */
            set thrown(value) {
                native.noteThrow(value);
            },

            /** @type {(read: any, write: any, members: any) => void} */
            bind: (read, write, members) => {
                this.#read = read;
                this.#write = write;
                this.members = members;
                this.#share(link.page);
            },
        };

        const topLevel = unit.compile(link)(self, troupe);
        if (!unit.isModule) {
            Reflect.apply(topLevel, globalThis, []);
        } else if (!native.finish(topLevel())) {
            const advice = "await it in a hook, which may be async";
            throw errorAt(unit.path, 0, `the top level awaits a later frame; ${advice}`);
        }
        this.finished = true;
    }

    /** @param {object | null} page */
    #share(page) {
        if (page === null) {
            return;
        }

        for (const name of [...this.unit.constants, ...this.unit.variables]) {
            const index = this.unit.exposed.get(name) ?? -1;
            Object.defineProperty(page, name, {
                get: () => this.#read?.(index),
                set: (value) => {
                    this.#write?.(index, value);
                },
                configurable: true,
            });
        }
    }
}

/** The code of a file, or of one `<script>`. */
export class Unit {
    /** @type {Map<string, Function>} By which imports are live. Nearly always there is one. */
    #compiled = new Map();

    #body;
    #strict;

    /**
     * Throws the first syntax error.
     * @param {string} code
     * @param {string} path
     * @param {{isModule: boolean, inPage: boolean}} how A module's syntax also makes it one.
     */
    constructor(code, path, { isModule, inPage }) {
        const outline = outlineOf(code, path, isModule, inPage);
        this.#body = outline.body;
        this.#strict = outline.isModule || outline.asksStrict;

        this.path = path;
        this.inPage = inPage;
        this.isModule = outline.isModule;
        this.imports = outline.imports;
        this.exports = new Map(outline.exports);
        this.constants = outline.constants;
        this.variables = new Set(outline.variables);
        this.shared = outline.shared;

        /** What the code assigns without declaring. It would be global, and is the instance's. */
        this.undeclared = this.#strict
            ? []
            : outline.undeclared.filter((name) => name !== "self" && !(name in globalThis));

        /** The number by which a run reaches each variable that is visible from outside. */
        this.exposed = new Map(
            [
                ...new Set(this.exports.values()),
                ...(inPage ? [...outline.constants, ...outline.variables] : []),
            ].map((name, index) => [name, index]),
        );
    }

    /**
     * Everything that comes before the body is on its first line.
     * @param {Link} link
     */
    compile(link) {
        const live = Object.getOwnPropertyNames(link.live).join();
        let compiled = this.#compiled.get(live);
        if (compiled !== undefined) {
            return compiled;
        }

        /** @param {(name: string) => string} statement */
        const switchOn = (statement) => {
            const cases = [...this.exposed].map(([name, at]) => `case ${at}: ${statement(name)};`);
            return `{ switch ($index) { ${cases.join(" ")} } }`;
        };
        const read = `($index) => ${switchOn((name) => `return ${name}`)}`;
        const write = this.inPage
            ? `($index, $value) => ${switchOn((name) => `${name} = $value; return`)}`
            : "void 0";

        const head = [
            "(function (self, $troupe) {",
            this.inPage ? "with ($troupe.page)" : this.undeclared.map((name) => `var ${name};`),
            `{ const { ${Object.keys(link.fixed).join(", ")} } = $troupe.fixed;`,
            live === "" ? "" : "with ($troupe.live)",
            `return ${this.isModule ? "async" : ""} function () {`,
            this.#strict ? '"use strict";' : "",
            `$troupe.bind(${read}, ${write}, () => [${MEMBER_LIST}]);`,
        ];

        compiled = /** @type {Function} */ (
            native.evaluate(`${head.flat().join(" ")}${this.#body}\n}; } })`, this.path)
        );
        this.#compiled.set(live, compiled);
        return compiled;
    }
}

/** @param {import("./native.js").File} file */
export function unitOf(file) {
    if (file.unit === undefined) {
        const { path, text } = file;
        const isJson = /\.json$/i.test(path);
        if (isJson) {
            native.parseJson(text, path);
        }

        const code = isJson ? `export default JSON.parse(${JSON.stringify(text)})` : text;
        file.unit = new Unit(code, path, { isModule: /\.mjs$/i.test(path), inPage: false });
    }
    return file.unit;
}
