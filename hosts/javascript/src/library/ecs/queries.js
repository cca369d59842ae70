import { operations } from "../native.js";
import { checkOptions, isPlainObject, kindOf } from "../values.js";
import { Batch } from "./batches.js";
import { Disabled } from "./builtins.js";
import { descriptorOf, targetOf, termsOf, valueOf } from "./components.js";
import { descriptors } from "./objects.js";

/** Components that have another role in a query than being required. */
class Term {
    /**
     * @param {"without" | "any" | "changed"} role
     * @param {unknown[]} components
     */
    constructor(role, components) {
        this.role = role;
        this.components = components.flat();
    }
}

export const Not = (/** @type {unknown[]} */ ...given) => new Term("without", given);
export const Any = (/** @type {unknown[]} */ ...given) => new Term("any", given);
export const Changed = (/** @type {unknown[]} */ ...given) => new Term("changed", given);

/** @param {unknown} callback */
function expectFunction(callback) {
    if (typeof callback !== "function") {
        throw new TypeError(`expected a function, but found ${kindOf(callback)}`);
    }
}

/** Lets the instances of a class be called, which calls their `entities`. */
class Callable {
    constructor() {
        /** @type {any} */
        const callable = Object.setPrototypeOf(() => callable.entities(), new.target.prototype);
        return callable;
    }
}
Object.setPrototypeOf(Callable.prototype, Function.prototype);

export class Query extends Callable {
    /** @type {unknown[]} */
    #terms = [];

    /** @type {[import("./descriptors.js").Descriptor, number][]} What loops give, with targets. */
    #fetched = [];

    #asksForChanges = false;

    /** @type {unknown} What it has seen, which the script that first ran it keeps. */
    #memory;

    /** @param {unknown[]} given Terms, arrays of them, and last perhaps the options. */
    constructor(given) {
        super();
        const terms = given.flat();
        const last = terms.at(-1);
        if (isPlainObject(last) && !descriptors.has(last)) {
            checkOptions("a query", terms.pop(), { includeDisabled: "a boolean" });
            this.#terms = last.includeDisabled ? termsOf([Disabled], "disabled_too") : [];
        }
        if (terms.filter((term) => term instanceof Term && term.role === "any").length > 1) {
            throw new TypeError("a query takes at most one Any");
        }

        for (const term of terms) {
            const role = term instanceof Term ? term.role : "with";
            const components = term instanceof Term ? term.components : [term];
            this.#terms.push(...termsOf(components, role));
            this.#asksForChanges ||= role === "changed";

            for (const component of role === "with" || role === "changed" ? components : []) {
                const descriptor = descriptorOf(component);
                this.#fetched.push([descriptor, targetOf(descriptor, component)]);
            }
        }
    }

    /** @returns {number} */
    #beginLoop() {
        if (!this.#asksForChanges) {
            return operations.begin_loop(...this.#terms);
        }
        return (
            (this.#memory && operations.begin_remembered_loop(this.#memory)) ??
            operations.begin_remembered_loop((this.#memory = operations.remember(...this.#terms)))
        );
    }

    /** @returns {Generator<number[]>} */
    *#tables() {
        const loop = this.#beginLoop();
        try {
            for (let rows; (rows = operations.next_rows(loop)) !== null; ) {
                yield rows;
            }
        } finally {
            operations.close(loop);
        }
    }

    /** @param {number} entity */
    #row(entity) {
        const fetched = this.#fetched;
        const row = [entity];
        for (let index = 0; index < fetched.length; index++) {
            row.push(valueOf(fetched[index][0], entity, fetched[index][1]));
        }
        return row;
    }

    entities() {
        const tables = [...this.#tables()];
        return tables.length === 1 ? tables[0] : tables.flat();
    }

    /** @returns {number} */
    count() {
        return operations.count(...this.#terms);
    }

    /** @param {(...row: any[]) => void} callback */
    each(callback) {
        expectFunction(callback);
        for (const rows of this.#tables()) {
            for (let index = 0; index < rows.length; index++) {
                callback(...this.#row(rows[index]));
            }
        }
    }

    *[Symbol.iterator]() {
        for (const rows of this.#tables()) {
            for (const entity of rows) {
                yield this.#row(entity);
            }
        }
    }

    *batches() {
        const loop = this.#beginLoop();
        try {
            for (let length; (length = operations.next_batch(loop)) !== null; ) {
                const batch = new Batch(loop, length);
                try {
                    yield batch;
                } finally {
                    Batch.expire(batch);
                }
            }
        } finally {
            operations.close(loop);
        }
    }

    /** @param {(...row: any[]) => void} callback */
    #teller(callback) {
        expectFunction(callback);
        return (/** @type {number[]} */ entities) => {
            for (const entity of entities) {
                callback(...this.#row(entity));
            }
        };
    }

    /** @param {(...row: any[]) => void} callback */
    onEnter(callback) {
        return operations.watch(this.#teller(callback), null, ...this.#terms);
    }

    /** @param {(...row: any[]) => void} callback */
    onLeave(callback) {
        return operations.watch(null, this.#teller(callback), ...this.#terms);
    }

    /**
     * A function that gives the entities that have crossed one way since it was last called, less
     * those that have crossed back.
     * @param {Query} query
     * @param {boolean} entering
     */
    static crossings(query, entering) {
        if (!(query instanceof Query)) {
            throw new TypeError(`expected a query, but found ${kindOf(query)}`);
        }

        const crossed = new Set();
        const add = (/** @type {number[]} */ rows) => rows.forEach((each) => crossed.add(each));
        const drop = (/** @type {number[]} */ rows) => rows.forEach((each) => crossed.delete(each));
        operations.watch(entering ? add : drop, entering ? drop : add, ...query.#terms);

        return () => {
            const entities = [...crossed];
            crossed.clear();
            return entities;
        };
    }
}

export const defineQuery = (/** @type {unknown[]} */ ...terms) => new Query(terms);
export const enterQuery = (/** @type {Query} */ query) => Query.crossings(query, true);
export const exitQuery = (/** @type {Query} */ query) => Query.crossings(query, false);
