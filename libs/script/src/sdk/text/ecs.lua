---@meta troupe.ecs

---A component, or an instance of one. Calling a component makes an instance from its fields in
---order, after the target if it is a relationship.
---@class tecs.Component
---@field componentName string
---@field new fun(fields: table): any Makes an instance from named fields.
---@field [string] any
---@overload fun(...: any): tecs.Component

---@class tecs.Relationship: tecs.Component
---@field target integer
---@overload fun(target: troupe.Entity, ...: any): tecs.Relationship

---@alias tecs.SignedType "int"|"integer"|"int8_t"|"int16_t"|"int32_t"|"int64_t"
---@alias tecs.UnsignedType "uint8_t"|"uint16_t"|"uint32_t"|"uint64_t"
---@alias tecs.NumberType "float"|"double"|"number"|tecs.SignedType|tecs.UnsignedType
---@alias tecs.FieldType tecs.NumberType|"bool"|"boolean"|"string"|"entity"

---@alias tecs.Phase "PreUpdate"|"FixedUpdate"|"Update"|"PostUpdate"|"Render"

---@class tecs.TagOptions
---@field name string Unique in the world, with no dot.
---@field container? table Becomes the component. Its functions are the instances' methods.
---@field requires? table[] Components, or instances, that arrive with this one.
---@field sparse? boolean Makes adding and removing cheap, and iterating slower.
---@field transient? boolean Leaves it out of saves. Excludes `serialize`.

---@class tecs.DataOptions: tecs.TagOptions
---@field serialize? fun(value: any): any Gives plain data. It cannot use the world.
---@field deserialize? fun(world: tecs.World, data: any): any Undoes `serialize`.

---@class tecs.ScalarOptions: tecs.DataOptions
---@field kind? tecs.FieldType By default that of `default`, or else "number".
---@field default? number|string|boolean

---@class tecs.FieldOptions: tecs.DataOptions
---@field defaults? any[] One for each field, in order.
---@field init? fun(instance: any, ...: any) Finishes a new instance, given the same arguments.
---@field constructor? fun(...: any): table Makes the fields, in place of taking them in order.

---@class tecs.ComponentOptions: tecs.FieldOptions
---@field fields? string[]

---@class tecs.FFIComponentOptions: tecs.FieldOptions
---@field fields [string, tecs.FieldType][]

---@class tecs.LinkOptions
---@field exclusive? boolean A new target replaces the old.
---@field cascadeDelete? boolean The source is despawned with its target.
---@field reverseIndex? boolean Changes nothing: `world:sources` always works.

---@class tecs.RelationshipOptions: tecs.ComponentOptions, tecs.LinkOptions

---@class tecs.FFIRelationshipOptions: tecs.FFIComponentOptions, tecs.LinkOptions

---@alias tecs.RowsCallback
---| fun(archetype: tecs.Archetype, firstRow: integer, lastRow: integer, count: integer)

---@class tecs.QueryOptions
---@field name? string
---@field include? table[] All must be present. A link asks for that one target.
---@field exclude? table[] None may be present.
---@field includeAny? table[] At least one must be present.
---@field changed? table[] All must be present, and one marked since the last whole loop.
---@field includeDisabled? boolean
---@field onEntitiesAdded? tecs.RowsCallback Starts at once, with those that already match.
---@field onEntitiesRemoved? tecs.RowsCallback Can still read what they are losing.

---@class tecs.SystemOptions
---@field run fun(dt: number, world: tecs.World)
---@field name? string
---@field phase? tecs.Phase By default "Update".
---@field order? integer Within a phase, lower runs first.
---@field runIf? fun(dt: number, world: tecs.World): any Skips `run` unless it is true.

---Entities that have the same components.
---@class tecs.Archetype
---@field entities integer[] By row.
local Archetype = {}

---A component's values by row, or nil if these entities lack it.
---@param component table
---@return any[]
function Archetype:get(component) end

---The same, marking them changed.
---@param component table
---@return any[]
function Archetype:getMut(component) end

---Marks a component's values changed.
---@param component table
function Archetype:markComponentDirty(component) end

---Ends the loop that gave this archetype. In LuaJIT, call it before leaving by `break` or `return`.
function Archetype:endLoop() end

---@class tecs.Query
local Query = {}

---Gives each archetype, its length and its entities. Changes wait until the loop is left.
---@return fun(): tecs.Archetype, integer, integer[]
function Query:iter() end

---How many entities match, whether they have changed or not.
---@return integer
function Query:count() end

---Stops its callbacks, and forgets which changes it has seen.
function Query:cancel() end

---@class tecs.Commands
local Commands = {}

---Makes an entity, and returns its handle.
---@param ... table Instances, or components for their defaults.
---@return integer
function Commands:spawn(...) end

---Attaches or replaces, in one move. Raises if the entity is dead.
---@param entity troupe.Entity?
---@param component table An instance, or a component for its default.
---@param ... any More of them, or the raw value of a scalar.
function Commands:set(entity, component, ...) end

---Removes components, single links, or every link of a relationship.
---@param entity troupe.Entity?
---@param component table
---@param ... table
function Commands:remove(entity, component, ...) end

---Destroys the entity and its descendants. Does nothing if it is dead.
---@param entity troupe.Entity?
function Commands:despawn(entity) end

---@class tecs.World: tecs.Commands
world = {}

---The entity's component or link, or nil. Of a scalar, its raw value.
---@generic T
---@param entity troupe.Entity?
---@param component T
---@return T
function world:get(entity, component) end

---The same, marking it changed.
---@generic T
---@param entity troupe.Entity?
---@param component T
---@return T
function world:getMut(entity, component) end

---The entity's oldest link of that relationship, or nil.
---@generic T
---@param entity troupe.Entity?
---@param relationship T
---@return T
function world:getFirstRelationship(entity, relationship) end

---Whether it has the component, any link of a relationship, or that one link.
---@param entity troupe.Entity?
---@param component table
---@return boolean
function world:has(entity, component) end

---Marks a component changed after a write through a reference got earlier.
---@param entity troupe.Entity?
---@param component table
function world:markComponentDirty(entity, component) end

---False until a deferred spawn applies.
---@param entity troupe.Entity?
---@return boolean
function world:isAlive(entity) end

---What the entity links to, oldest first.
---@param entity troupe.Entity?
---@param relationship table
---@return integer[]
function world:targets(entity, relationship) end

---What links to the entity.
---@param entity troupe.Entity?
---@param relationship table
---@return integer[]
function world:sources(entity, relationship) end

---Holds changes back until `commit`, or the end of the running callback.
function world:defer() end

---Ends the last `defer`.
function world:commit() end

---The world's queue. What is queued in a frame applies at its end.
---@return tecs.Commands
function world:commands() end

---@param options tecs.QueryOptions
---@return tecs.Query
function world:query(options) end

---Calls back when an entity gains the component, has it set, or is about to lose it.
---@param event "add"|"set"|"remove"
---@param component table
---@param observer fun(entity: integer, target: integer?)
---@return troupe.Subscription
function world:observe(event, component, observer) end

---Runs a function in each frame, for as long as the calling script lives.
---@param options tecs.SystemOptions
---@return troupe.Subscription
function world:addSystem(options) end

---Spawns all of the entities or none. `fill` writes their values before any observer sees them.
---@param count integer
---@param components table[]
---@param fill tecs.RowsCallback?
---@return integer[]
function world:batchSpawn(count, components, fill) end

---Gives each match its own copy of the values.
---@param query tecs.Query
---@param component table
---@param ... any
function world:batchSet(query, component, ...) end

---@param query tecs.Query
---@param component table
---@param ... table
function world:batchRemove(query, component, ...) end

---@param query tecs.Query
function world:batchDespawn(query) end

---Copies the entity and its descendants, under the same parent.
---@param entity troupe.Entity?
---@return integer
function world:clone(entity) end

---Keeps a copy of the entity and its descendants for `spawnPrefab`.
---@param name string
---@param entity troupe.Entity?
function world:addPrefab(name, entity) end

---@param name string
---@param ... table Instances that the root gets in place of its own.
---@return integer
function world:spawnPrefab(name, ...) end

---Makes an instance the world's one value of its component.
---@param component table
---@param ... any
function world:setResource(component, ...) end

---The resource, or nil.
---@generic T
---@param component T
---@return T
function world:getResource(component) end

---Keeps a copy of plain data on the entity. Nil erases it.
---@param entity troupe.Entity?
---@param key string
---@param data any
function world:setMetadata(entity, key, data) end

---@param entity troupe.Entity?
---@param key string
---@return any
function world:getMetadata(entity, key) end

---@class tecs
tecs = {}

tecs.world = world

---@class tecs.Name: tecs.Component
---@field value string
---@overload fun(value: string?): tecs.Name

---@class tecs.Position: tecs.Component
---@field x number
---@field y number
---@overload fun(x: number?, y: number?): tecs.Position

---@class tecs.Builtins
---@field Name tecs.Name The entity's name, as in scenes and paths.
---@field Position tecs.Position A point for the game's own use. It is not a transform.
---@field ChildOf tecs.Relationship The hierarchy. Setting it keeps the local transform.
---@field Disabled tecs.Component Hides a subtree from queries, and pauses its scripts.
tecs.builtins = {}

---@class tecs.Phases
---@field PreUpdate "PreUpdate"
---@field FixedUpdate "FixedUpdate"
---@field Update "Update"
---@field PostUpdate "PostUpdate"
---@field Render "Render"
tecs.phases = {}

---Defines a component whose values are Lua tables.
---@param options tecs.ComponentOptions
---@return tecs.Component
function tecs.newComponent(options) end

---Defines a component whose fields are packed as in a C struct.
---@param options tecs.FFIComponentOptions
---@return tecs.Component
function tecs.newFFIComponent(options) end

---Defines a component with no data.
---@param options tecs.TagOptions
---@return tecs.Component
function tecs.newTagComponent(options) end

---Defines a component that is one number, string or boolean.
---@param options tecs.ScalarOptions
---@return any
function tecs.newScalarComponent(options) end

---Defines links between entities, each of which may hold a Lua table.
---@param options tecs.RelationshipOptions
---@return tecs.Relationship
function tecs.newRelationship(options) end

---Defines links between entities, each with packed fields.
---@param options tecs.FFIRelationshipOptions
---@return tecs.Relationship
function tecs.newFFIRelationship(options) end

---A copy of a component's value, or of a list inside one, as plain tables.
---@param value any
---@return any
function tecs.toTable(value) end

---The component of that name, whether a script, the project or the engine defined it; or nil.
---@param name string
---@return tecs.Component
-- The world's own components follow.
function tecs.componentByName(name) end

return tecs
