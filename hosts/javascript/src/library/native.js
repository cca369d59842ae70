// What the C++ half of the host offers. Each function throws what Troupe refuses.

/**
 * One version of a file of the project. The library keeps on it what it makes from the text.
 * @typedef {object} File
 * @property {string} path
 * @property {string} text
 * @property {import("./units.js").Unit} [unit]
 * @property {import("./units.js").Unit} [unitInPage] As a page's classic script.
 * @property {import("./pages.js").Part[]} [parts] Of a page.
 * @property {import("./units.js").Run} [module] Its one run as a module.
 * @property {boolean} [imported]
 * @property {object} [namespace]
 */

/**
 * See source/outline.hpp.
 * @typedef {object} Outline
 * @property {string} body
 * @property {boolean} isModule
 * @property {boolean} asksStrict
 * @property {Request[]} imports
 * @property {[name: string, local: string][]} exports
 * @property {string[]} constants
 * @property {string[]} variables
 * @property {string[]} shared
 * @property {string[]} undeclared
 */

/** @typedef {{specifier: string, name: string, local: string, line: number}} Request */

/**
 * See source/page.hpp.
 * @typedef {object} PageScript
 * @property {string} text
 * @property {number} line
 * @property {boolean} isModule
 * @property {boolean} isClosed
 * @property {string} [source]
 */

/** @typedef {(...given: any[]) => any} Call */
/** @typedef {string | number} Step */

/**
 * @typedef {object} Native
 * @property {{group: string, name: string, call: Call}[]} services
 * @property {Record<string, Call>} operations Those of TroupeEntityModel, by name.
 * @property {string[]} hooks
 * @property {(text: string) => void} print
 * @property {(value: unknown) => string} inspect
 * @property {() => number} random
 * @property {() => number} elapsed
 * @property {(subscription: number) => boolean} cancel
 * @property {(schema: unknown) => Record<string, unknown>} applySchema
 * @property {(value: unknown) => void} noteThrow Remembers where it is being thrown.
 *
 * @property {(path: string) => File | null} findFile It is then watched as a module.
 * @property {(path: string, asModule: boolean, run: () => void) => void} loadOnce Does nothing
 *     inside another for that path. A module, and not the running script, owns what `run` starts.
 * @property {(promise: Promise<void>) => boolean} finish Runs jobs, and says whether that
 *     fulfilled the promise. Throws its reason if it is rejected.
 * @property {(code: string, path: string) => any} evaluate
 * @property {(text: string, path: string) => unknown} parseJson
 * @property {(code: string, path: string, isModule: boolean, inPage: boolean) => Outline} outline
 *     Throws the first syntax error.
 * @property {(html: string) => PageScript[]} scriptsInPage
 *
 * @property {(id: number, entity: number, target: number, mark: boolean) => boolean} has
 * @property {(id: number, entity: number, target: number, ...path: Step[]) => any} read
 * @property {(id: number, entity: number, target: number, value: unknown, ...path: Step[]) => void}
 *     write
 * @property {(loop: number, id: number, mark: boolean, type: string, offset: number) => any} column
 *     A typed array, or null if the batch lacks the component.
 */

/** @type {Native} */
export const native = /** @type {any} */ (import.meta).native;

export const { operations } = native;
