// Defining components. A file runs once for each instance, and again at each reload, so a
// definition may be repeated, and then gives the same component.

import { operations } from "../native.js";
import { checkOptions, isPlainObject, kindOf } from "../values.js";
import { descriptorNamed, itemsOf } from "./components.js";
import { AXES, shapedLike } from "./descriptors.js";
import { descriptors, duplicate } from "./objects.js";

/** @import { ObjectDescriptor, Recipe } from "./objects.js" */

/** @type {Record<string, string>} The entity model's name for each type of field. */
const FIELD_TYPES = {
    f32: "float",
    f64: "double",
    i8: "int8_t",
    i16: "int16_t",
    i32: "int32_t",
    i64: "int64_t",
    ui8: "uint8_t",
    ui16: "uint16_t",
    ui32: "uint32_t",
    ui64: "uint64_t",
    eid: "entity",
    ...Object.fromEntries(
        "boolean color entity integer number string vec2 vec3 vec4".split(" ").map((n) => [n, n]),
    ),
};

export const Types = Object.freeze(Object.fromEntries(Object.keys(FIELD_TYPES).map((n) => [n, n])));

const FIELD_OPTIONS = { type: "anything", default: "anything" };
const COMMON_OPTIONS = { requires: "an array", transient: "a boolean" };
const COMPONENT_OPTIONS = { ...COMMON_OPTIONS, sparse: "a boolean" };
const LINK_OPTIONS = { ...COMMON_OPTIONS, exclusive: "a boolean", cascadeDelete: "a boolean" };
const OBJECT_OPTIONS = { serialize: "a function", deserialize: "a function" };

/** @type {Map<ObjectDescriptor, Recipe>} Those that the running top level has replaced. */
const displaced = new Map();

/**
 * A reload that fails leaves the old code running, and so the old classes.
 * @param {boolean} keep
 */
export function settleDefinitions(keep) {
    for (const [descriptor, recipe] of keep ? [] : displaced) {
        descriptor.recipe = recipe;
    }
    displaced.clear();
}

/**
 * `[f32, 3]` and `{x: f32, y: f32, z: f32}` are other ways to write vec3.
 * @param {unknown} type
 * @returns {unknown}
 */
function vectorNamed(type) {
    if (Array.isArray(type)) {
        return type[0] === "f32" && type.length === 2 ? `vec${type[1]}` : type;
    }

    const members = isPlainObject(type) ? Object.entries(type) : [];
    const isVector = members.every(([name, each], axis) => name === AXES[axis] && each === "f32");
    return members.length > 0 && isVector ? `vec${members.length}` : type;
}

/**
 * @param {string} name
 * @param {unknown} schema
 */
function readSchema(name, schema) {
    if (!isPlainObject(schema)) {
        throw new TypeError(`the fields of ${name} are an object, not ${kindOf(schema)}`);
    }

    /** @type {Record<string, unknown>} */
    const initial = {};
    const fields = Object.entries(schema).map(([field, declared]) => {
        const isLong = isPlainObject(declared) && "type" in declared;
        const type = vectorNamed(isLong ? declared.type : declared);
        if (typeof type !== "string" || !Object.hasOwn(FIELD_TYPES, type)) {
            throw new TypeError(
                `${name}.${field} needs one of the types ${Object.keys(Types).join(", ")}, or ` +
                    "{type, default}; anything else belongs in an object component",
            );
        }
        if (field === "componentName" || field === "__proto__") {
            throw new TypeError(`${name} cannot have a field called ${field}`);
        }

        if (isLong) {
            checkOptions(`${name}.${field}`, declared, FIELD_OPTIONS);
            const zeros = /^vec/.test(type) ? Array(Number(type[3])).fill(0) : undefined;
            initial[field] = shapedLike(zeros, declared.default);
        }
        return { name: field, type: FIELD_TYPES[type] };
    });
    return { fields, initial };
}

/**
 * @param {unknown} name
 * @param {Record<string, any>} options
 * @param {object} layout The rest of the definition.
 * @param {unknown[]} values The default, and the functions that save, load and copy.
 */
function define(name, options, layout, [initial, save, load, copy]) {
    if (typeof name !== "string") {
        throw new TypeError(`a component's name comes first, and is a string, not ${kindOf(name)}`);
    }

    const definition = {
        name,
        relationship: false,
        sparse: options.sparse ?? false,
        transient: options.transient ?? false,
        exclusive: options.exclusive ?? false,
        cascade: options.cascadeDelete ?? false,
        ...layout,
    };
    operations.define(definition, initial, save, load, copy, ...itemsOf(options.requires ?? []));
    return descriptorNamed(name);
}

/**
 * @param {string} name
 * @param {unknown} schema
 * @param {Record<string, any>} options
 * @param {boolean} relationship
 */
function definePacked(name, schema, options, relationship) {
    const { fields, initial } = readSchema(name, schema ?? {});
    if (relationship && fields.some((field) => field.name === "target")) {
        throw new TypeError(`${name} is a relationship, and has its target without declaring it`);
    }

    const layout = fields.length > 0 ? { layout: "fields", fields } : { layout: "tag" };
    return define(name, options, { ...layout, relationship }, [initial]).component;
}

/**
 * @param {string} name
 * @param {any} shape A class, or the default members.
 * @param {Record<string, any>} options
 * @param {boolean} relationship
 */
function defineObjects(name, shape, options, relationship) {
    const { serialize, deserialize, transient } = options;
    const Class = typeof shape === "function" && shape.prototype ? shape : undefined;
    if (Class === undefined && !isPlainObject(shape)) {
        throw new TypeError(`${name} needs a class or an object of defaults, not ${kindOf(shape)}`);
    }
    if (transient && serialize) {
        throw new TypeError(`${name} is transient, so it is never saved and cannot have serialize`);
    }

    // These outlive any one definition.
    const current = () => /** @type {ObjectDescriptor} */ (descriptorNamed(name));
    const save = transient ? null : (/** @type {unknown} */ stored) => current().save(stored);
    const copy = (/** @type {object} */ object) => current().copy(object);
    define(name, options, { layout: "object", relationship }, [null, save, null, copy]);

    const descriptor = current();
    if (descriptor.recipe !== undefined && !displaced.has(descriptor)) {
        displaced.set(descriptor, descriptor.recipe);
    }

    const defaults = duplicate(shape);
    const create = Class ? () => new Class() : () => duplicate(defaults);
    descriptor.recipe = { create, Class, serialize, deserialize };
    if (Class !== undefined) {
        descriptors.set(Class.prototype, descriptor);
    }
    return descriptor.component;
}

/**
 * @param {string} name
 * @param {unknown} [schema]
 */
export function defineComponent(name, schema, options = {}) {
    checkOptions("defineComponent", options, COMPONENT_OPTIONS);
    return definePacked(name, schema, options, false);
}

/** @param {string} name */
export function defineTag(name, options = {}) {
    checkOptions("defineTag", options, COMPONENT_OPTIONS);
    return definePacked(name, {}, options, false);
}

/** @param {string} name */
export function defineObjectComponent(name, shape = {}, options = {}) {
    checkOptions("defineObjectComponent", options, { ...COMPONENT_OPTIONS, ...OBJECT_OPTIONS });
    return defineObjects(name, shape, options, false);
}

/**
 * @param {string} name
 * @param {unknown} [schema] Or a class, for links that hold objects.
 */
export function defineRelationship(name, schema, options = {}) {
    const holdsObjects = typeof schema === "function";
    checkOptions("defineRelationship", options, {
        ...LINK_OPTIONS,
        ...(holdsObjects ? OBJECT_OPTIONS : {}),
    });
    return (holdsObjects ? defineObjects : definePacked)(name, schema, options, true);
}
