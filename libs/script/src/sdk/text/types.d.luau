--- A path of names, which is resolved at each use.
export type PathHandle = { [string]: PathHandle }

--- A handle, a stable id, a path of names, or a path handle. Nil names the script's own entity.
export type EntityName = number | string | PathHandle

export type Point3 = { number } | vector
export type Callback = (...any) -> ...any

--- Numbers inside a component, which go by index, or by x, y, z and w.
export type Numbers = { [number | string]: number }

--- A timer, listener, observer or system. It also ends with the script that made it.
export type Subscription = {
    --- Says whether it was still active.
    cancel: (self: Subscription?) -> boolean,
}

export type Property = {
    type: "boolean" | "number" | "integer" | "string" | "enum" | "vec2" | "vec3" | "color"
        | "asset" | "entity",
    default: any,
    minimum: number?,
    maximum: number?,
    values: { any }?,
}

--- One instance of a script, with its properties.
export type ScriptInstance = {
    --- The owner's stable id.
    entity_id: string?,
    [string]: any,
}

declare self: ScriptInstance

declare Game: {
    --- Where path handles start: `Game.scene.Room.Table`.
    scene: PathHandle,
}

declare collectgarbage: (option: ("collect" | "count")?) -> number?

--- A component, or an instance of one. Its fields are known only when it is defined, so give the
--- type where a value is used: `local sprite: SpriteComponent = world:get(entity, Sprite)`.
export type Component = any

export type FieldType = "float" | "double" | "number" | "int" | "integer" | "int8_t" | "int16_t"
    | "int32_t" | "int64_t" | "uint8_t" | "uint16_t" | "uint32_t" | "uint64_t" | "bool" | "boolean"
    | "string" | "entity"

export type Phase = "PreUpdate" | "FixedUpdate" | "Update" | "PostUpdate" | "Render"

--- Each kind of component takes the options that make sense for it.
export type ComponentOptions = {
    --- Unique in the world, with no dot.
    name: string,
    --- Becomes the component. Its functions are the instances' methods.
    container: any,
    --- Names; or for a packed component, pairs of a name and a FieldType.
    fields: { any }?,
    --- One for each field, in order.
    defaults: { any }?,
    --- Of a scalar. By default that of `default`, or else "number".
    kind: FieldType?,
    default: (number | string | boolean)?,
    --- Finishes a new instance, given the same arguments.
    init: Callback?,
    --- Makes the fields, in place of taking them in order.
    constructor: Callback?,
    --- Components, or instances, that arrive with this one.
    requires: { Component }?,
    --- Makes adding and removing cheap, and iterating slower.
    sparse: boolean?,
    --- Leaves it out of saves. Excludes `serialize`.
    transient: boolean?,
    --- Gives plain data. It cannot use the world.
    serialize: ((value: any) -> any)?,
    deserialize: ((world: EcsWorld, data: any) -> any)?,
    --- Of a relationship: a new target replaces the old.
    exclusive: boolean?,
    --- Of a relationship: the source is despawned with its target.
    cascadeDelete: boolean?,
    reverseIndex: boolean?,
}

--- Entities that have the same components.
export type Archetype = {
    entities: { number },
    --- A component's values by row, or nil if these entities lack it.
    get: (self: Archetype, component: Component) -> { any },
    --- The same, marking them changed.
    getMut: (self: Archetype, component: Component) -> { any },
    markComponentDirty: (self: Archetype, component: Component) -> (),
    --- Ends the loop that gave this archetype. Call it before leaving by `break` or `return`.
    endLoop: (self: Archetype) -> (),
}

export type RowsCallback = (archetype: Archetype, first: number, last: number, count: number) -> ()

export type QueryOptions = {
    name: string?,
    --- All must be present. A link asks for that one target.
    include: { Component }?,
    --- None may be present.
    exclude: { Component }?,
    --- At least one must be present.
    includeAny: { Component }?,
    --- All must be present, and one marked since the last whole loop.
    changed: { Component }?,
    includeDisabled: boolean?,
    --- Starts at once, with those that already match.
    onEntitiesAdded: RowsCallback?,
    --- Can still read what they are losing.
    onEntitiesRemoved: RowsCallback?,
}

export type Query = {
    --- Gives each archetype, its length and its entities. Changes wait until the loop ends.
    iter: (self: Query) -> () -> (Archetype, number, { number }),
    --- How many entities match, whether they have changed or not.
    count: (self: Query) -> number,
    --- Stops its callbacks, and forgets which changes it has seen.
    cancel: (self: Query) -> (),
}

export type SystemOptions = {
    run: (dt: number, world: EcsWorld) -> (),
    name: string?,
    --- By default "Update".
    phase: Phase?,
    --- Within a phase, lower runs first.
    order: number?,
    --- Skips `run` unless it is true.
    runIf: ((dt: number, world: EcsWorld) -> any)?,
}

export type Commands = {
    --- Makes an entity from instances, or components for their defaults, and returns its handle.
    spawn: (self: Commands, ...Component) -> number,
    --- Attaches or replaces, in one move. Raises if the entity is dead.
    set: (self: Commands, entity: EntityName?, component: Component, ...any) -> (),
    --- Removes components, single links, or every link of a relationship.
    remove: (self: Commands, entity: EntityName?, component: Component, ...Component) -> (),
    --- Destroys the entity and its descendants. Does nothing if it is dead.
    despawn: (self: Commands, entity: EntityName?) -> (),
}

export type EcsWorld = Commands & {
    --- The entity's component or link, or nil. Of a scalar, its raw value.
    get: (self: EcsWorld, entity: EntityName?, component: Component) -> any,
    --- The same, marking it changed.
    getMut: (self: EcsWorld, entity: EntityName?, component: Component) -> any,
    --- The entity's oldest link of that relationship, or nil.
    getFirstRelationship: (self: EcsWorld, entity: EntityName?, relationship: Component) -> any,
    --- Whether it has the component, any link of a relationship, or that one link.
    has: (self: EcsWorld, entity: EntityName?, component: Component) -> boolean,
    markComponentDirty: (self: EcsWorld, entity: EntityName?, component: Component) -> (),
    --- False until a deferred spawn applies.
    isAlive: (self: EcsWorld, entity: EntityName?) -> boolean,
    --- What the entity links to, oldest first.
    targets: (self: EcsWorld, entity: EntityName?, relationship: Component) -> { number },
    --- What links to the entity.
    sources: (self: EcsWorld, entity: EntityName?, relationship: Component) -> { number },
    --- Holds changes back until `commit`, or the end of the running callback.
    defer: (self: EcsWorld) -> (),
    commit: (self: EcsWorld) -> (),
    --- The world's queue. What is queued in a frame applies at its end.
    commands: (self: EcsWorld) -> Commands,
    query: (self: EcsWorld, options: QueryOptions) -> Query,
    --- Calls back when an entity gains the component, has it set, or is about to lose it.
    observe: (self: EcsWorld, event: "add" | "set" | "remove", component: Component,
        observer: (entity: number, target: number?) -> ()) -> Subscription,
    --- Runs a function in each frame, for as long as the calling script lives.
    addSystem: (self: EcsWorld, options: SystemOptions) -> Subscription,
    --- Spawns all of the entities or none. `fill` writes their values before any observer sees them.
    batchSpawn: (self: EcsWorld, count: number, components: { Component }, fill: RowsCallback?)
        -> { number },
    --- Gives each match its own copy of the values.
    batchSet: (self: EcsWorld, query: Query, component: Component, ...any) -> (),
    batchRemove: (self: EcsWorld, query: Query, component: Component, ...Component) -> (),
    batchDespawn: (self: EcsWorld, query: Query) -> (),
    --- Copies the entity and its descendants, under the same parent.
    clone: (self: EcsWorld, entity: EntityName?) -> number,
    --- Keeps a copy of the entity and its descendants for `spawnPrefab`.
    addPrefab: (self: EcsWorld, name: string, entity: EntityName?) -> (),
    --- The root gets the given instances in place of its own.
    spawnPrefab: (self: EcsWorld, name: string, ...Component) -> number,
    --- Makes an instance the world's one value of its component.
    setResource: (self: EcsWorld, component: Component, ...any) -> (),
    getResource: (self: EcsWorld, component: Component) -> any,
    --- Keeps a copy of plain data on the entity. Nil erases it.
    setMetadata: (self: EcsWorld, entity: EntityName?, key: string, data: any) -> (),
    getMetadata: (self: EcsWorld, entity: EntityName?, key: string) -> any,
}

export type Ecs = {
    world: EcsWorld,
    builtins: { Name: Component, Position: Component, ChildOf: Component, Disabled: Component },
    phases: {
        PreUpdate: "PreUpdate",
        FixedUpdate: "FixedUpdate",
        Update: "Update",
        PostUpdate: "PostUpdate",
        Render: "Render",
    },
    --- Defines a component whose values are tables.
    newComponent: (options: ComponentOptions) -> Component,
    --- Defines a component whose fields are packed as in a C struct.
    newFFIComponent: (options: ComponentOptions) -> Component,
    --- Defines a component with no data.
    newTagComponent: (options: ComponentOptions) -> Component,
    --- Defines a component that is one number, string or boolean.
    newScalarComponent: (options: ComponentOptions) -> Component,
    --- Defines links between entities, each of which may hold a table.
    newRelationship: (options: ComponentOptions) -> Component,
    --- Defines links between entities, each with packed fields.
    newFFIRelationship: (options: ComponentOptions) -> Component,
    --- A copy of a component's value, or of a list inside one, as plain tables.
    toTable: (value: any) -> any,
    --- The component of that name, whether a script, the project or the engine defined it; or nil.
    componentByName: (name: string) -> Component,
}

declare tecs: Ecs
declare world: EcsWorld
