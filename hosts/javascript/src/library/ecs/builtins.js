// The components that every world has.

import { operations } from "../native.js";
import { descriptorNamed, publish } from "./components.js";
import { WorldTransformDescriptor, knownHandleOf } from "./descriptors.js";
import { byEntity } from "./views.js";

const childOf = descriptorNamed("troupe.ChildOf");
const local = descriptorNamed("Transform3D");

export const ChildOf = childOf.component;
export const Disabled = descriptorNamed("troupe.Disabled").component;
export const Name = descriptorNamed("troupe.Name").component;
export const LocalTransform = local.component;

export const Transform = publish(
    new WorldTransformDescriptor(local.id, "Transform", operations.describe(local.id)),
).component;

/**
 * @param {unknown} entity
 * @returns {number | null}
 */
export function parentOf(entity) {
    return operations.targets(entity, childOf.id)[0] ?? null;
}

/**
 * @param {unknown} entity
 * @returns {number[]}
 */
export function childrenOf(entity) {
    return operations.sources(entity, childOf.id);
}

/**
 * Keeps the local transform.
 * @param {number} entity
 * @param {unknown} parent Null or 0 for none.
 */
function setParent(entity, parent) {
    if (parent === null || parent === 0) {
        operations.remove(false, entity, childOf.id, null, null);
    } else {
        operations.set(false, entity, childOf.id, knownHandleOf(parent ?? 0), null);
    }
}

/** @param {number} entity */
function siblingIndexOf(entity) {
    const parent = parentOf(entity);
    return parent === null ? 0 : childrenOf(parent).indexOf(entity);
}

/**
 * Siblings are in the order in which they joined, so those from there on leave and join again.
 * @param {number} entity
 * @param {number} index
 */
function setSiblingIndex(entity, index) {
    const parent = parentOf(entity);
    const before = parent === null ? [entity] : childrenOf(parent);
    if (!Number.isInteger(index) || index < 0 || index >= before.length) {
        throw new RangeError(`the index among siblings is from 0 to ${before.length - 1}`);
    }

    const after = before.filter((sibling) => sibling !== entity);
    after.splice(index, 0, entity);

    const first = after.findIndex((sibling, at) => sibling !== before[at]);
    for (const sibling of first < 0 ? [] : after.slice(first)) {
        setParent(sibling, null);
        setParent(sibling, parent);
    }
}

Object.defineProperty(ChildOf, "eid", { value: byEntity(parentOf, setParent) });

export const SiblingIndex = Object.freeze({ value: byEntity(siblingIndexOf, setSiblingIndex) });
