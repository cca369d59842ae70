// The scripts of an HTML file. Each is a unit of its own, with its own lines and strictness, and
// what one declares is visible to all.

import { resolvePath, run } from "./modules.js";
import { native } from "./native.js";
import { Run, Unit, errorAt } from "./units.js";

/** @import { File, PageScript } from "./native.js" */

/** @typedef {() => Unit} Part A file that a page names may change while the page does not. */

const MAX_SCRIPTS = 1024;

/**
 * @param {File} page
 * @param {PageScript} script
 * @param {string} source
 */
function externalUnit(page, { line, isModule }, source) {
    const reference = source
        .replace(/[?#].*/s, "")
        .replaceAll("&amp;", "&")
        .replaceAll("\\", "/")
        .replace(/(%[\da-f]{2})+/gi, (escaped) => decodeURIComponent(escaped));

    const isRemote = /^(\/\/|(?!script:)[a-z][a-z\d+.-]*:)/i.test(reference);
    const path = isRemote ? null : resolvePath(page.path, reference);
    if (path === null) {
        throw errorAt(page.path, line, `the script '${source}' is outside the project`);
    }

    const file = /\.m?js$/i.test(path) ? native.findFile(path) : null;
    if (file === null) {
        throw errorAt(page.path, line, `the project has no JavaScript file '${path}'`);
    }
    return (file.unitInPage ??= new Unit(file.text, path, { isModule, inPage: true }));
}

/**
 * @param {File} page
 * @param {PageScript} script
 * @returns {Part}
 */
function partOf(page, script) {
    const { text, line, isModule, source } = script;
    if (!script.isClosed) {
        throw errorAt(page.path, line, "this <script> has no </script>");
    }
    if (source !== undefined) {
        return () => externalUnit(page, script, source);
    }

    const unit = new Unit("\n".repeat(line - 1) + text, page.path, { isModule, inPage: true });
    return () => unit;
}

/** @param {File} file */
export function isPage(file) {
    return /\.html?$/i.test(file.path);
}

/** @param {File} page */
export function unitsOfPage(page) {
    if (page.parts === undefined) {
        const scripts = native.scriptsInPage(page.text);
        if (scripts.length > MAX_SCRIPTS) {
            const { line } = scripts[MAX_SCRIPTS];
            throw errorAt(page.path, line, `a page has at most ${MAX_SCRIPTS} scripts`);
        }
        page.parts = scripts.map((script) => partOf(page, script));
    }
    return page.parts.map((part) => part());
}

/**
 * @param {File} page
 * @param {object} self
 * @param {Record<string, unknown>} properties
 */
export function runPage(page, self, properties) {
    const scope = Object.create(null);

    return unitsOfPage(page).map((unit) => {
        for (const name of [...unit.shared, ...unit.undeclared]) {
            if (!(name in scope)) {
                scope[name] = undefined;
            }
        }

        const running = new Run(unit);
        run(running, self, properties, scope);
        return running;
    });
}
