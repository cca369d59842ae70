/** The entity model: components, queries and systems, in the world of scenes and services. */
declare module "troupe/ecs" {
    /** A handle. None is ever given out twice. */
    export type Entity = number;
    type EntityName = troupe.EntityName;
    type Subscription = troupe.Subscription;

    // Fields

    export interface Vector2 {
        x: number;
        y: number;
        [index: number]: number;
    }
    export interface Vector3 extends Vector2 {
        z: number;
    }
    export interface Vector4 extends Vector3 {
        w: number;
    }

    /** For each type of field, its value and its column. An integer past 2^53 is a BigInt. */
    interface FieldTypes {
        f32: [number, Float32Array];
        f64: [number, Float64Array];
        i8: [number, Int8Array];
        i16: [number, Int16Array];
        i32: [number, Int32Array];
        i64: [number, BigInt64Array];
        ui8: [number, Uint8Array];
        ui16: [number, Uint16Array];
        ui32: [number, Uint32Array];
        ui64: [number, BigUint64Array];
        eid: [Entity | null, BigUint64Array];
        boolean: [boolean, Uint8Array];
        color: [Vector4, Float32Array];
        entity: [Entity | null, BigUint64Array];
        integer: [number, BigInt64Array];
        number: [number, Float64Array];
        string: [string, never];
        vec2: [Vector2, Float32Array];
        vec3: [Vector3, Float32Array];
        vec4: [Vector4, Float32Array];
    }

    export const Types: { readonly [Name in keyof FieldTypes]: Name };

    type FieldType =
        | keyof FieldTypes
        | readonly ["f32", 2 | 3 | 4]
        | { x: "f32"; y: "f32"; z?: "f32"; w?: "f32" };

    export type Schema = Record<string, FieldType | { type: FieldType; default?: unknown }>;

    type TypeName<Field> = Field extends keyof FieldTypes ? Field
        : Field extends { type: infer Type } ? TypeName<Type>
        : Field extends { w: "f32" } | readonly ["f32", 4] ? "vec4"
        : Field extends { z: "f32" } | readonly ["f32", 3] ? "vec3"
        : "vec2";

    type FieldsOf<S> = { -readonly [Name in keyof S]: FieldTypes[TypeName<S[Name]>][0] };
    type ColumnsOf<S> = { [Name in keyof S]: FieldTypes[TypeName<S[Name]>][1] };

    /** Fields as an instance holds them, with arrays for vectors. */
    type Plain<Fields> = {
        [Name in keyof Fields]: Fields[Name] extends Vector2 ? number[] : Fields[Name];
    };

    /** Fields as they may be given. */
    type Given<Fields> = {
        [Name in keyof Fields]?: Fields[Name] extends Vector2
            ? readonly number[] | Partial<Fields[Name]>
            : Fields[Name] | (number extends Fields[Name] ? bigint : never)
                | (null extends Fields[Name] ? EntityName : never);
    };

    /** One field of every entity, indexed by its handle or its stable id. */
    type ByEntity<Value> = { [entity: Entity | string]: Value } & ([Value] extends [Vector2]
        ? { readonly [Axis in keyof Value & ("x" | "y" | "z" | "w")]: ByEntity<number> }
        : unknown);

    // Components

    const held: unique symbol;
    const columns: unique symbol;

    /** A component, or an instance of one. `Value` is what `world.get` gives for it. */
    export interface Holder<Value = unknown> {
        readonly [held]: Value;
    }

    interface Named<Value> extends Holder<Value> {
        readonly componentName: string;
    }

    type FieldsByEntity<Fields> = { readonly [Name in keyof Fields]: ByEntity<Fields[Name]> };

    /** Calling it makes an instance, which is copied into the world and read back as a view. */
    export type Component<Fields, Columns = Record<keyof Fields, Record<number, any>>> =
        Named<Fields> & FieldsByEntity<Fields> & {
            (values?: Given<Fields>): Plain<Fields> & Holder<Fields>;
            readonly [columns]: Columns;
        };

    /** Calling it makes an object, which the world then holds itself. */
    export type ObjectComponent<Value> = Named<Value> & {
        (values?: Partial<Value>): Value & Holder<Value>;
    };

    export type Link<Fields> = Fields & { readonly target: Entity };

    /** Calling it makes a link, to attach or to look for. */
    export type Relationship<Fields> = Named<Link<Fields>> & {
        (target: EntityName, values?: Given<Fields>): Link<Fields> & Holder<Link<Fields>>;
    };

    /** Instances; components, each for its default or followed by its fields; or arrays of them. */
    export type Items = readonly object[];

    interface CommonOptions {
        /** What arrives with it, in the same move, unless the entity has it. */
        requires?: Items;
        /** It is never saved. */
        transient?: boolean;
    }

    export interface ComponentOptions extends CommonOptions {
        /** Makes attaching and detaching cheap, and iterating slower. It then has no column. */
        sparse?: boolean;
    }

    export interface RelationshipOptions extends CommonOptions {
        /** A new target replaces the old. */
        exclusive?: boolean;
        /** The source is destroyed with its target. Otherwise only the link goes. */
        cascadeDelete?: boolean;
    }

    /** For objects that hold more than plain data. Neither can use the world. */
    export interface Saving<Value> {
        serialize?(value: Value): unknown;
        deserialize?(data: any): Partial<Value>;
    }

    /** Fields packed as in a C struct; with none, a tag. A definition may be repeated. */
    export function defineComponent<const S extends Schema = {}>(
        name: string,
        schema?: S,
        options?: ComponentOptions,
    ): Component<FieldsOf<S>, ColumnsOf<S>>;

    export function defineTag(name: string, options?: ComponentOptions): Component<{}>;

    /** Holds instances of a class, whose state must be in public fields, or copies of defaults. */
    export function defineObjectComponent<Value extends object = Record<string, any>>(
        name: string,
        shape: new () => Value,
        options?: ComponentOptions & Saving<Value>,
    ): ObjectComponent<Value>;
    export function defineObjectComponent<Value extends object = Record<string, any>>(
        name: string,
        shape?: Value,
        options?: ComponentOptions & Saving<Value>,
    ): ObjectComponent<Value>;

    /** Links between entities, each with these fields or with an instance of that class. */
    export function defineRelationship<Value extends object>(
        name: string,
        shape: new () => Value,
        options?: RelationshipOptions & Saving<Value>,
    ): Relationship<Value>;
    export function defineRelationship<const S extends Schema = {}>(
        name: string,
        schema?: S,
        options?: RelationshipOptions,
    ): Relationship<FieldsOf<S>>;

    /** Makes an instance, as calling the component does. */
    export function component<Values, Instance>(
        type: Holder & ((values?: Values) => Instance),
        values?: NoInfer<Values>,
    ): Instance;

    type Known = { readonly [Name in keyof troupe.ComponentFields]:
        Component<troupe.ComponentFields[Name]> };

    /** The engine's components and the project's. Reading an unknown name throws. */
    export const components: Known;

    /** Any component, whoever defined it. */
    export function componentByName<Name extends keyof Known>(name: Name): Known[Name];
    export function componentByName(name: string): Component<Record<string, any>> | null;

    /** Setting it keeps the local transform. Write `eid` to set a parent, or null for none. */
    export const ChildOf: Relationship<{}> & { readonly eid: ByEntity<Entity | null> };
    export const Parent: typeof ChildOf;
    export const Disabled: Component<{}>;
    export const Name: Component<{ value: string }>;

    /** Transform3D. */
    export const LocalTransform: Known["Transform3D"];

    /** Transform3D, but `position` is read and written in world space. It has no column. */
    export const Transform: Known["Transform3D"];

    /** An entity's place among its parent's children. Writing it reorders them. */
    export const SiblingIndex: { readonly value: ByEntity<number> };

    // Queries

    export interface Filter {
        readonly role: "without" | "any";
    }
    export interface ChangeFilter<Listed> {
        readonly role: "changed";
        readonly components: Listed;
    }

    /** Matches entities with none of these. */
    export function Not(...listed: Holder[]): Filter;

    /** Matches entities with at least one of these. A query takes one such term. */
    export function Any(...listed: Holder[]): Filter;

    /** Matches entities with all of these, and one changed since the query's last whole loop. */
    export function Changed<const Listed extends Holder[]>(...listed: Listed): ChangeFilter<Listed>;

    type Term = Holder | Filter | ChangeFilter<unknown>;

    /** Terms, arrays of them, and last perhaps the options. */
    type Terms = readonly (Term | readonly Term[] | { includeDisabled?: boolean })[];

    /** The components that every match has. */
    type Fetched<T> = T extends readonly [infer First, ...infer Rest]
        ? [...(First extends Holder ? [First]
            : First extends ChangeFilter<infer Listed> ? Fetched<Listed>
            : Fetched<First>), ...Fetched<Rest>]
        : [];

    type Values<Listed> = { [At in keyof Listed]: Listed[At] extends Holder<infer V> ? V : never };
    type Row<Listed extends unknown[]> = [entity: Entity, ...Values<Listed>];

    /** Element `row * stride` belongs to the entity of that row. */
    export type Column<Array> = Array & { readonly length: number; readonly stride: number };

    interface HasColumns {
        readonly [columns]: object;
    }

    interface ColumnGetter<Present> {
        <C extends HasColumns & Present, Field extends keyof C[typeof columns]>(
            type: C,
            field?: Field,
        ): Column<C[typeof columns][Field]>;

        /** Null if these entities lack it. */
        <C extends HasColumns, Field extends keyof C[typeof columns]>(
            type: C,
            field?: Field,
        ): Column<C[typeof columns][Field]> | null;
    }

    /** Some entities of one table. It and its columns expire when the loop moves on. */
    export interface Batch<Present = unknown> {
        readonly length: number;
        readonly entities: readonly Entity[];

        /** A typed array over the world's own memory: from one field, or over all of one type. */
        readonly column: ColumnGetter<Present>;

        /** The same, for writing: it marks the component changed. */
        readonly columnMut: ColumnGetter<Present>;
    }

    /** Inside `each` and loops, changes wait until the outermost one ends. */
    export interface Query<Listed extends unknown[] = []> extends Iterable<Row<Listed>> {
        /** The same as `entities`. */
        (world?: World): Entity[];

        /** The matches as they are now. A loop over these defers nothing. */
        entities(): Entity[];

        /** How many match, changed or not. */
        count(): number;

        each(callback: (...row: Row<Listed>) => void): void;
        batches(): Generator<Batch<Listed[number]>, void>;

        /** Calls back as entities begin to match, starting with those that already do. */
        onEnter(callback: (...row: Row<Listed>) => void): Subscription;

        /** Calls back as entities are about to stop matching, while they can still be read. */
        onLeave(callback: (...row: Row<Listed>) => void): Subscription;
    }

    export function defineQuery<const T extends Terms>(...terms: T): Query<Fetched<T>>;

    /** Makes a function that lists the entities that have begun to match since its last call. */
    export function enterQuery(query: Query<any>): (world?: World) => Entity[];

    /** The same, for those that have stopped. They may be dead. */
    export function exitQuery(query: Query<any>): (world?: World) => Entity[];

    // Prefabs

    export interface PrefabPart {
        /** Of a child: its entity's name. */
        name?: string;
        components?: readonly ({ type: string | Holder; data?: object } | Holder)[];
        children?: readonly PrefabPart[];
    }

    export const PrefabRegistry: {
        /** Keeps it under its name, in place of any other, for every language to spawn. */
        register(prefab: PrefabPart & { name: string }): void;
    };

    /** For the root. Any other key is a component's name, with some of its fields. */
    export interface PrefabOverrides {
        position?: troupe.Vector2 | troupe.Vector3;
        rotation?: number | troupe.Vector3;
        scale?: troupe.Vector2 | troupe.Vector3;
        name?: string;
        parent?: EntityName;
        [component: string]: unknown;
    }

    // The world

    export interface Changes {
        create(...items: Items): Entity;

        /** Attaches or replaces, in one move. Throws if the entity is dead. */
        attach(entity: EntityName, ...items: Items): void;

        /** Takes off components, single links, or all the links of a relationship. */
        detach(entity: EntityName, ...items: Items): void;

        /** With its descendants. Does nothing if it is dead. */
        destroy(entity: EntityName): void;
    }

    export type Phase = "PreUpdate" | "FixedUpdate" | "Update" | "PostUpdate" | "Render";

    export interface System {
        run(dt: number, world: World): void;
        runIf?(dt: number, world: World): unknown;
        name?: string;
        /** By default, Update. */
        phase?: Phase;
        /** Lower is earlier. */
        order?: number;
    }

    /** Changes apply at once, except in loops, observers and `defer`. */
    export interface World extends Changes {
        /** These four are other names for `create`, `attach`, `detach` and `destroy`. */
        createImmediate: Changes["create"];
        attachImmediate: Changes["attach"];
        detachImmediate: Changes["detach"];
        destroyImmediate: Changes["destroy"];

        /** Throws if the entity lacks it, or is dead. */
        get<Value>(entity: EntityName, type: Holder<Value>): Value;

        /** Also marks it changed, which writing to an object cannot do. */
        getMut<Value>(entity: EntityName, type: Holder<Value>): Value;
        tryGet<Value>(entity: EntityName, type: Holder<Value>): Value | null;
        has(entity: EntityName, type: Holder): boolean;
        markChanged(entity: EntityName, type: Holder): void;
        exists(entity: EntityName): boolean;

        /** The handle of the entity so named. */
        find(entity: EntityName): Entity | null;

        /** What it links to, oldest link first. */
        targets(entity: EntityName, relationship: Holder): Entity[];

        /** What links to it. */
        sources(entity: EntityName, relationship: Holder): Entity[];
        parent(entity: EntityName): Entity | null;
        children(entity: EntityName): Entity[];

        /** Queues changes for the end of the frame or, between frames, the start of the next. */
        commands(): Changes;

        /** The changes that the function makes apply when it ends. */
        defer<Result>(changes: () => Result): Result;

        /** Fulfilled at the start of the next frame, when everything queued has been applied. */
        nextFrame(): Promise<void>;

        query: typeof defineQuery;

        /** `target` is that of a link. */
        observe(
            event: "add" | "set" | "remove",
            type: Holder,
            observer: (entity: Entity, target: Entity | null) => void,
        ): Subscription;

        addSystem(system: System | System["run"]): Subscription;

        /** Makes all or none: alike, or each with what the function gives for its index. */
        createMany(count: number, items?: Items | ((index: number) => Items | object)): Entity[];

        /** Copies it and its descendants, under the same parent. */
        clone(entity: EntityName): Entity;

        /** Keeps a copy of it and its descendants as a prefab. */
        addPrefab(name: string, entity: EntityName): void;

        /** The items replace whole components of the root. */
        spawnPrefab(name: string, overrides?: PrefabOverrides | Holder, ...items: Items): Entity;

        /** Makes each the world's one value of its component. */
        setResource(...items: Items): void;
        getResource<Value>(type: Holder<Value>): Value | null;
    }

    export const world: World;

    // As functions

    export function addEntity(world: World, ...items: Items): Entity;
    export function removeEntity(world: World, entity: EntityName): void;
    export function entityExists(world: World, entity: EntityName): boolean;

    /** Its slot. Slots count from 0, and the last freed is the first reused. */
    export function entityIndex(entity: EntityName): number;

    interface EitherOrder<Result> {
        (world: World, type: Holder, entity: EntityName): Result;
        (world: World, entity: EntityName, type: Holder): Result;
    }

    /** Keeps the value that the entity has, unless it is given an instance. */
    export const addComponent: EitherOrder<void>;
    export const removeComponent: EitherOrder<void>;
    export const hasComponent: EitherOrder<boolean>;

    export function spawnPrefab(world: World, ...given: Parameters<World["spawnPrefab"]>): Entity;

    /** Its name, which paths go by. Null removes it. */
    export function setEntityDisplayName(entity: EntityName, name: string | null): void;
    export function getEntityDisplayName(entity: EntityName): string | null;

    /** Keeps a copy of plain data until the entity dies. Null erases the key. */
    export function setMetadata(entity: EntityName, key: string, data: unknown): void;

    /** A copy, or null. */
    export function getMetadata(entity: EntityName, key: string): any;
    export function clearEntityMetadata(entity: EntityName): void;

    // Only what is marked above is exported.
    export {};
}

declare module "rustic/ecs" {
    export * from "troupe/ecs";
}

declare module "demi/ecs" {
    export * from "troupe/ecs";
}
