// Components as scripts hold them, their instances, and how both become the `items` that the entity
// model's operations take.

import { native, operations } from "../native.js";
import { Tagged, isPlainObject, kindOf } from "../values.js";
import { Descriptor, ScalarDescriptor, knownHandleOf, shapedLike } from "./descriptors.js";
import { ObjectDescriptor, descriptors, duplicate } from "./objects.js";
import { PLACE, fieldByEntity, viewOf } from "./views.js";

/** @type {Map<string, Descriptor>} */
const byName = new Map();

/** @type {Record<string, typeof Descriptor>} */
const BY_LAYOUT = {
    tag: Descriptor,
    fields: Descriptor,
    scalar: ScalarDescriptor,
    object: ObjectDescriptor,
};

/**
 * @param {any} value A component, an instance or a view.
 * @returns {Descriptor}
 */
export function descriptorOf(value) {
    const found =
        descriptors.get(value) ??
        (Object(value) === value
            ? (descriptors.get(Object.getPrototypeOf(value)) ?? value[PLACE]?.descriptor)
            : undefined);
    if (found === undefined) {
        throw new TypeError(`expected a component, but found ${kindOf(value)}`);
    }
    return found;
}

/**
 * The handle of a link's target, or 0 for anything else.
 * @param {Descriptor} descriptor
 * @param {any} value
 */
export function targetOf(descriptor, value) {
    const isLink = descriptor.isRelationship && typeof value !== "function";
    return isLink ? knownHandleOf(value.target ?? 0) : 0;
}

/**
 * @param {Descriptor} descriptor
 * @param {any} [values]
 * @returns {any}
 */
export function instanceOf(descriptor, values) {
    if (values !== undefined && (typeof values !== "object" || Array.isArray(values))) {
        throw new TypeError(`${descriptor.name} takes named fields, not ${kindOf(values)}`);
    }
    if (descriptor instanceof ObjectDescriptor) {
        return descriptor.make(values);
    }

    const { initial } = descriptor;
    const instance = Object.create(descriptor.instancePrototype);
    for (const name in initial) {
        const given = values?.[name];
        instance[name] =
            given === undefined ? duplicate(initial[name]) : shapedLike(initial[name], given);
    }

    for (const name in values) {
        if (name === "target" && descriptor.isRelationship) {
            instance.target = knownHandleOf(values.target);
        } else if (!Object.hasOwn(initial, name)) {
            const known = Object.keys(initial).join(", ") || "none";
            throw new TypeError(`${descriptor.name} has no field '${name}'; it has ${known}`);
        }
    }
    return instance;
}

/**
 * Makes the function that stands for a component.
 * @template {Descriptor} T
 * @param {T} descriptor
 */
export function publish(descriptor) {
    /** @type {(first?: any, second?: any) => unknown} */
    const component = descriptor.isRelationship
        ? (target, values) =>
              Object.assign(instanceOf(descriptor, values), { target: knownHandleOf(target ?? 0) })
        : (values) => instanceOf(descriptor, values);

    Object.defineProperty(component, "name", { value: descriptor.name });
    for (const name of Object.keys(descriptor.initial)) {
        const value = fieldByEntity(descriptor, [name]);
        Object.defineProperty(component, name, { value, enumerable: true, configurable: true });
    }
    Object.defineProperty(component, "componentName", { value: descriptor.name });

    descriptor.component = component;
    descriptors.set(component, descriptor).set(descriptor.instancePrototype, descriptor);
    return descriptor;
}

/**
 * The same for as long as the world lasts. Undefined if it has no such component.
 * @param {string} name
 */
export function findDescriptor(name) {
    if (!byName.has(name)) {
        const id = operations.find_component(name);
        if (id !== null) {
            const described = operations.describe(id);
            byName.set(name, publish(new BY_LAYOUT[described.layout](id, name, described)));
        }
    }
    return byName.get(name);
}

/** @param {string} name */
export function descriptorNamed(name) {
    const found = findDescriptor(name);
    if (found === undefined) {
        throw new Error(`the world has no component '${name}'`);
    }
    return found;
}

/**
 * The component of an entity that has it.
 * @param {Descriptor} descriptor
 * @param {number} entity
 * @param {number} target
 */
export function valueOf(descriptor, entity, target) {
    if (!(descriptor instanceof ObjectDescriptor)) {
        return viewOf(descriptor, entity, target);
    }

    const object = descriptor.objectOf(entity, target);
    if (descriptor.isRelationship) {
        object.target = target || operations.targets(entity, descriptor.id)[0];
    }
    return object;
}

/**
 * Null if the entity lacks it.
 * @param {unknown} component Or a link, for the one with that target.
 * @param {number} entity
 * @param {boolean} mark
 */
export function tryValueOf(component, entity, mark) {
    const descriptor = descriptorOf(component);
    const target = targetOf(descriptor, component);
    const found = native.has(descriptor.id, entity, target, mark);
    return found ? valueOf(descriptor, entity, target) : null;
}

/**
 * @param {Descriptor} descriptor
 * @param {any} instance
 */
function packedValue(descriptor, instance) {
    if (descriptor instanceof ObjectDescriptor) {
        return new Tagged("object", descriptor.adopt(instance));
    }
    if (descriptor.isTag) {
        return null;
    }

    const fields = instance[PLACE]?.copy() ?? { ...instance };
    if (descriptor.isRelationship) {
        delete fields.target;
    }
    return descriptor.pack(fields);
}

/**
 * @param {any[]} given Instances; components, each for its default or followed by its fields; and
 *     arrays of those.
 * @param {unknown[]} [items]
 */
export function itemsOf(given, items = []) {
    for (let index = 0; index < given.length; index++) {
        let value = given[index];
        if (Array.isArray(value)) {
            itemsOf(value, items);
            continue;
        }

        const descriptor = descriptorOf(value);
        const next = given[index + 1];
        if (typeof value === "function" && isPlainObject(next) && !descriptors.has(next)) {
            value = instanceOf(descriptor, given[++index]);
        }

        const packed = typeof value === "function" ? null : packedValue(descriptor, value);
        items.push(descriptor.id, targetOf(descriptor, value) || null, packed);
    }
    return items;
}

/**
 * Items with no values: those to remove, or with a role, the terms of a query.
 * @param {unknown[]} given
 * @param {string | null} role
 */
export function termsOf(given, role) {
    return given.flat().flatMap((value) => {
        const descriptor = descriptorOf(value);
        return [descriptor.id, targetOf(descriptor, value) || null, role];
    });
}
