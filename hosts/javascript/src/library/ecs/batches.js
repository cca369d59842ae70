// The entities of one table, with typed arrays over their columns.

import { native, operations } from "../native.js";
import { descriptorOf } from "./components.js";

function refuseExpired() {
    throw new TypeError("this batch and its columns have expired: their loop has moved on");
}

/**
 * What a detached column inherits from. Nothing can make its elements throw; they are undefined.
 * @type {object}
 */
export const expiredColumn = Object.create(Object.getPrototypeOf(Uint8Array.prototype), {
    length: { get: refuseExpired },
    buffer: { get: refuseExpired },
});

/** @param {import("./descriptors.js").Descriptor} descriptor */
function packedLayoutOf({ name, packed }) {
    if (packed === null) {
        throw new TypeError(
            `${name} has no column: that takes a stored component of only numbers, booleans and ` +
                "entities, which is neither sparse nor a relationship",
        );
    }
    return packed;
}

export class Batch {
    /** @type {number | null} */
    #loop;

    /** @type {number[] | undefined} */
    #entities;

    /**
     * @param {number} loop
     * @param {number} length
     */
    constructor(loop, length) {
        this.#loop = loop;
        this.length = length;
    }

    /** @param {Batch} batch */
    static expire(batch) {
        batch.#loop = null;
    }

    #openLoop() {
        return this.#loop ?? /** @type {never} */ (refuseExpired());
    }

    get entities() {
        return (this.#entities ??= operations.batch_entities(this.#openLoop()));
    }

    /** @type {(component: unknown, field?: string) => unknown} */
    column(component, field) {
        return this.#lend(component, field, false);
    }

    /** @type {Batch["column"]} */
    columnMut(component, field) {
        return this.#lend(component, field, true);
    }

    /**
     * @param {unknown} component
     * @param {string | undefined} field
     * @param {boolean} mark
     */
    #lend(component, field, mark) {
        const descriptor = descriptorOf(component);
        const { size, lanes } = packedLayoutOf(descriptor);
        const lane = field === undefined ? lanes[0] : lanes.find(({ name }) => name === field);

        if (lane === undefined) {
            const known = lanes.map(({ name }) => name).join(", ");
            throw new TypeError(`${descriptor.name} has no field '${field}'; it has ${known}`);
        }
        if (field === undefined && lanes.some(({ type }) => type !== lane.type)) {
            throw new TypeError(`the fields of ${descriptor.name} differ in type: name one`);
        }

        const offset = field === undefined ? 0 : lane.offset;
        const array = native.column(this.#openLoop(), descriptor.id, mark, lane.type, offset);
        if (array !== null) {
            array.stride = size / array.BYTES_PER_ELEMENT;
        }
        return array;
    }
}
