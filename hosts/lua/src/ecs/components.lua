-- Defining components, making their instances, and turning both into the items that the entity
-- model's operations take.

local native, values, constructors = ...
local fail, copy, copy_fields = native.fail, values.copy, values.copy_fields
local getmetatable, setmetatable, rawget, rawset = getmetatable, setmetatable, rawget, rawset
local ipairs, next, select, tostring, type = ipairs, next, select, tostring, type
local unpack = table.unpack

---What is known of one component, however many containers stand for it.
---@class troupe.ecs.Record
---@field id integer
---@field name string
---@field layout "tag"|"scalar"|"fields"|"object"
---@field relationship boolean
---@field fields string[] Those in storage.
---@field initial any The default value in storage.
---@field metatable table Of its instances. Its `__index` is the latest container.
---@field packed table? Where its numbers lie, if it can be viewed as an array.
---@field view table? The metatable of its views.
---@field untyped_number boolean? A scalar that holds whole numbers and fractions alike.

---How one container makes instances.
---@class troupe.ecs.Recipe
---@field fields string[]
---@field defaults table<string, any>
---@field options table

---A call of a definer.
---@class troupe.ecs.Definition
---@field container table
---@field requires table[]
---@field apply fun(requires: table[]): troupe.ecs.Record Makes the component, with these for now.

local components = {}

---@type table<table, troupe.ecs.Record> By container, and by the metatable of an instance or view.
local records = setmetatable({}, { __mode = "k" })
components.records = records

-- A recipe refers to its container, which only Lua 5.4 would then collect if it were held here.
---@type table<table, troupe.ecs.Recipe> By container.
local recipes = setmetatable({}, { __mode = "kv" })

---@type table<table, integer> By their metatable, the components whose instances hold no tables.
local flat = {}

---@type table<string, troupe.ecs.Record>
local by_name = {}

---@type troupe.ecs.Definition[] Those that require a container which has yet to be defined.
local waiting = {}

---@type table<table, troupe.ecs.Definition> The same, by container.
local waiting_for = {}

local function refuse_waiting()
    fail("this component requires a table that has not been defined as a component yet")
end

---@param value any A component, or an instance of one.
---@return troupe.ecs.Record record
---@return boolean is_instance
local function record_of(value)
    local record = records[value]
    if record then
        return record, false
    end

    record = records[getmetatable(value)]
    if not record then
        if waiting_for[value] then
            refuse_waiting()
        end
        fail("expected a component, but found " .. (value == nil and "nil" or "a " .. type(value)))
    end
    return record, true
end
components.record_of = record_of

-- Instances

---@param record troupe.ecs.Record
---@param target any
---@return integer
local function target_handle(record, target)
    return target ~= nil and native.handle(target)
        or fail(record.name .. " needs an entity as its target, not " .. tostring(target))
end

---Gives an instance its defaults and its metatable.
---@param record troupe.ecs.Record
---@param recipe troupe.ecs.Recipe
---@param instance any
---@return table
local function complete(record, recipe, instance)
    if type(instance) ~= "table" then
        fail("an instance of " .. record.name .. " is made from a table, not a " .. type(instance))
    end

    for name, default in next, recipe.defaults do
        if rawget(instance, name) == nil then
            rawset(instance, name, copy(default))
        end
    end
    return setmetatable(instance, record.metatable)
end

---@param record troupe.ecs.Record
---@param recipe troupe.ecs.Recipe
---@param ... any A relationship's target, then the fields in order.
---@return table
local function construct(record, recipe, ...)
    local options, skipped = recipe.options, record.relationship and 1 or 0
    local instance = {}

    if options.constructor then
        instance = options.constructor(...)
    elseif select("#", ...) - skipped > #recipe.fields and not options.init then
        constructors.refuse_surplus(record.name, #recipe.fields + skipped)
    else
        for index, name in ipairs(recipe.fields) do
            instance[name] = (select(index + skipped, ...))
        end
    end

    complete(record, recipe, instance)
    if record.relationship then
        instance.target = target_handle(record, (...))
    end
    if options.init then
        options.init(instance, ...)
    end
    return instance
end

---Makes the object of a table component that arrived as a default or as data.
---@param record troupe.ecs.Record
---@param data any
---@return table
function components.make_object(record, data)
    local recipe = recipes[record.metatable.__index]
    if data == nil and not record.relationship then
        return construct(record, recipe)
    elseif data ~= nil and recipe.options.deserialize then
        data = recipe.options.deserialize(components.world, data)
    end
    return complete(record, recipe, data or {})
end

-- Items

---@param value any A component, which stands for its default, or an instance.
---@return integer component
---@return integer? target
---@return any value
local function item_of(value)
    local record, is_instance = record_of(value)
    local layout = record.layout
    if not is_instance then
        if record.relationship or layout == "tag" then
            return record.id, nil, nil
        end
        value = value()
    end

    local target = record.relationship and value.target or nil
    if layout == "tag" then
        return record.id, target, nil
    elseif layout == "object" then
        return record.id, target, value
    elseif layout == "scalar" then
        return record.id, target, copy(value.value)
    elseif getmetatable(value) ~= record.metatable then
        return record.id, target, (native.read(record.id, values.place(value)))
    end

    local fields = copy_fields(value)
    if target then
        fields.target = nil
    end
    return record.id, target, fields
end
components.item_of = item_of

---An operation that takes components and instances in place of items.
---@param operation string
---@param leading integer How many arguments come before them.
---@return function
function components.with_items(operation, leading)
    return native.with_items(operation, leading, item_of, flat)
end

---@param value any A component, or a link, which also gives its target.
---@return integer component
---@return integer? target
---@return nil
function components.term_of(value)
    local record, is_instance = record_of(value)
    return record.id, is_instance and record.relationship and value.target or nil, nil
end

---The three results of `convert` for each value, one after another.
---@param convert fun(value: any): integer, integer?, any
---@param ... any
---@return any ...
local function flatten(convert, ...)
    if select("#", ...) > 0 then
        local component, target, value = convert((...))
        return component, target, value, flatten(convert, select(2, ...))
    end
end
components.flatten = flatten

---A required component is built anew for each entity, and a required instance is kept as it is.
---@param value any
---@return integer component
---@return integer? target
---@return any value
local function requirement_of(value)
    local record, is_instance = record_of(value)
    local options = not is_instance and recipes[value].options
    if options and (record.layout == "object" or not (options.init or options.constructor)) then
        return record.id, nil, nil
    end
    return item_of(value)
end

-- Containers

---@param record troupe.ecs.Record
---@return boolean
local function is_flat(record)
    for _, name in ipairs(record.fields) do
        if record.initial[name] == nil or type(record.initial[name]) == "table" then
            return false
        end
    end
    return true
end

---@param id integer
---@param name string
---@return troupe.ecs.Record
local function record_for(id, name)
    if not by_name[name] then
        local record = native.describe(id)
        record.id, record.name, record.metatable = id, name, {}
        by_name[name], records[record.metatable] = record, record
        if record.layout == "fields" and not record.relationship and is_flat(record) then
            flat[record.metatable] = id
        end
    end
    return by_name[name]
end

---Its metatable may be a class's, which others share.
---@param container table
---@return table
local function copy_metatable(container)
    local metatable = {}
    for key, member in next, getmetatable(container) or {} do
        metatable[key] = member
    end
    return metatable
end

---Makes a table stand for the component: calling it makes an instance.
---@param record troupe.ecs.Record
---@param container table
---@param recipe troupe.ecs.Recipe
---@return table container
local function bind(record, container, recipe)
    if record.layout == "scalar" then
        recipe.fields = { "value" }
        recipe.defaults = { value = record.initial }
        if recipe.options.default ~= nil then
            recipe.defaults.value = recipe.options.default
        end
    end
    for name, initial in next, record.layout == "fields" and record.initial or {} do
        if recipe.defaults[name] == nil then
            recipe.defaults[name] = initial
        end
    end

    local metatable = copy_metatable(container)
    metatable.__recipe = recipe
    metatable.__call = constructors.specialised(record, recipe) or function(_, ...)
        return construct(record, recipe, ...)
    end

    rawset(container, "componentName", record.name)
    rawset(container, "new", rawget(container, "new") or function(fields)
        local instance = complete(record, recipe, copy(fields or {}))
        if record.relationship then
            instance.target = target_handle(record, instance.target)
        end
        return instance
    end)

    local displaced = native.displaced
    displaced[record.metatable] = displaced[record.metatable] or record.metatable.__index
    record.metatable.__index = container
    records[container], recipes[container] = record, recipe
    return setmetatable(container, metatable)
end

---The component of that name, whether a script, the project or the engine defined it.
---@param name string
---@return table?
function components.by_name(name)
    local id = native.find_component(name)
    if not id then
        return nil
    end

    local record = record_for(id, name)
    return record.metatable.__index
        or bind(record, {}, { fields = record.fields, defaults = {}, options = {} })
end

-- Definitions

---The functions that save, load and copy a component's values. They outlive any one definition.
---@param name string
---@param layout string
---@param options table
---@return function? save
---@return function? load
---@return function? copy
local function converters(name, layout, options)
    local function save(value)
        local record = by_name[name]
        local recipe = recipes[record.metatable.__index]
        if layout == "object" and records[getmetatable(value)] ~= record then
            value = components.make_object(record, value)
        elseif layout == "fields" then
            value = setmetatable(value, record.metatable)
        end

        if recipe.options.serialize then
            value = recipe.options.serialize(value)
            return records[getmetatable(value)] and copy_fields(value) or value
        end

        local data = copy_fields(value)
        if record.relationship then
            data.target = nil
        end
        return data
    end

    local function load(data)
        local deserialize = recipes[by_name[name].metatable.__index].options.deserialize
        if deserialize then
            data = deserialize(components.world, data)
        end
        return records[getmetatable(data)] and (select(3, item_of(data))) or data
    end

    if layout == "object" then
        return not options.transient and save or nil, nil, values.duplicate
    elseif options.serialize then
        return save, load, nil
    end
end

---@param value any
---@return boolean
local function is_undefined(value)
    return type(value) == "table" and not (records[value] or records[getmetatable(value)])
end

---Whether a definer has been called for all that it requires, however indirectly.
---@param definition troupe.ecs.Definition?
---@param seen table<troupe.ecs.Definition, boolean>
---@return boolean
local function is_ready(definition, seen)
    if not definition or seen[definition] then
        return definition ~= nil
    end

    seen[definition] = true
    for _, value in ipairs(definition.requires) do
        if is_undefined(value) and not is_ready(waiting_for[value], seen) then
            return false
        end
    end
    return true
end

---Applies the definitions that are ready. Those of a cycle are made first, and then joined up.
local function apply_ready()
    local ready, unready = {}, {}
    for _, definition in ipairs(waiting) do
        local list = is_ready(definition, {}) and ready or unready
        list[#list + 1] = definition
    end

    waiting = unready
    for _, definition in ipairs(ready) do
        waiting_for[definition.container] = nil
    end

    local rules = {}
    for _, definition in ipairs(ready) do
        local now, later = {}, {}
        for _, value in ipairs(definition.requires) do
            local list = is_undefined(value) and later or now
            list[#list + 1] = value
        end
        rules[#rules + 1] = { id = definition.apply(now).id, later = later }
    end

    for _, rule in ipairs(rules) do
        native.require(rule.id, flatten(requirement_of, unpack(rule.later)))
    end
end

---Applies a definition now, or as soon as all that it requires has been defined.
---@param definition troupe.ecs.Definition
local function submit(definition)
    local container = definition.container
    waiting[#waiting + 1], waiting_for[container] = definition, definition
    apply_ready()

    if waiting_for[container] then
        local metatable = copy_metatable(container)
        metatable.__call = refuse_waiting
        setmetatable(container, metatable)
    end
end

local COMMON_OPTIONS = {
    name = "string", container = "table", requires = "table", sparse = "boolean",
    transient = "boolean", serialize = "function", deserialize = "function",
}
local FIELD_OPTIONS = {
    fields = "table", defaults = "table", init = "function", constructor = "function",
}
local SCALAR_OPTIONS = { kind = "string", default = "any" }

-- Every relationship is sparse and can be followed backwards, so those two ask for nothing more.
local LINK_OPTIONS = { exclusive = "boolean", cascadeDelete = "boolean", reverseIndex = "boolean" }

---@param caller string
---@param options table
---@param typed boolean Whether each field is a name and a type, and not just a name.
---@param relationship boolean
---@return troupe.ecs.Recipe recipe
---@return {name: string, type: string}[] fields
local function read_fields(caller, options, typed, relationship)
    local recipe, fields = { fields = {}, defaults = {}, options = options }, {}
    local listed, defaults = options.fields or {}, options.defaults or {}

    for index = 1, values.extent(caller .. ": 'fields'", listed) do
        local name, kind = listed[index], "any"
        if typed and type(name) == "table" then
            name, kind = name[1], name[2]
        elseif typed then
            name = nil
        end

        if type(name) ~= "string" or type(kind) ~= "string" then
            local wanted = typed and '{"name", "type"}' or "a name"
            fail(caller .. ": field " .. index .. " must be " .. wanted)
        elseif relationship and name == "target" then
            fail(caller .. ": a relationship has its 'target' without declaring it")
        end
        recipe.fields[index], recipe.defaults[name] = name, defaults[index]
        fields[index] = { name = name, type = kind }
    end

    if values.extent(caller .. ": 'defaults'", defaults) > #fields then
        fail(caller .. ": there are more defaults than fields")
    end
    return recipe, fields
end

---@param caller string
---@param options table
---@param layout "tag"|"scalar"|"fields"|"object"
---@param relationship boolean
---@return table container
local function define(caller, options, layout, relationship)
    local name, container = options.name, options.container or {}
    if not name then
        fail(caller .. " needs a name")
    elseif options.transient and options.serialize then
        fail(name .. " is transient, so it is never saved and cannot have 'serialize'")
    elseif layout == "tag" and (options.serialize or options.deserialize) then
        fail(name .. " holds no data to serialize")
    elseif layout ~= "object" and options.deserialize and not options.serialize then
        fail(name .. " has 'deserialize', and so needs 'serialize'")
    elseif records[container] and records[container].name ~= name then
        fail("the container of " .. name .. " already stands for " .. records[container].name)
    end

    local recipe, fields = read_fields(caller, options, layout == "fields", relationship)
    local definition = {
        name = name,
        layout = layout,
        relationship = relationship,
        sparse = options.sparse and not relationship or false,
        transient = options.transient or false,
        exclusive = options.exclusive or false,
        cascade = options.cascadeDelete or false,
    }

    local initial
    if layout == "fields" then
        definition.fields, initial = fields, recipe.defaults
    elseif layout == "scalar" then
        initial = options.default
        definition.type = options.kind or initial ~= nil and type(initial) or "number"
    end

    local requires = {}
    for index = 1, values.extent(caller .. ": 'requires'", options.requires or {}) do
        requires[index] = options.requires[index]
        if not is_undefined(requires[index]) then
            record_of(requires[index])
        end
    end

    local function apply(required)
        local save, load, duplicate = converters(name, layout, options)
        local id = native.define(definition, initial, save, load, duplicate,
            flatten(requirement_of, unpack(required)))

        local record = record_for(id, name)
        record.untyped_number = definition.type == "number"
        bind(record, container, recipe)
        return record
    end

    submit({ container = container, requires = requires, apply = apply })
    return container
end

---@type table<string, fun(options: table): table>
components.definers = {}

---@param caller string
---@param layout "tag"|"scalar"|"fields"|"object"
---@param relationship boolean
---@param ... table<string, string> Its options, besides the common ones.
local function add_definer(caller, layout, relationship, ...)
    local groups = { ... }
    components.definers[caller] = function(options)
        values.check_options(caller, options, COMMON_OPTIONS, unpack(groups))

        local has_data = options.fields or options.init or options.constructor or options.serialize
        local bare_link = layout == "object" and relationship and not has_data
        return define(caller, options, bare_link and "tag" or layout, relationship)
    end
end

add_definer("newComponent", "object", false, FIELD_OPTIONS)
add_definer("newFFIComponent", "fields", false, FIELD_OPTIONS)
add_definer("newTagComponent", "tag", false)
add_definer("newScalarComponent", "scalar", false, SCALAR_OPTIONS)
add_definer("newRelationship", "object", true, FIELD_OPTIONS, LINK_OPTIONS)
add_definer("newFFIRelationship", "fields", true, FIELD_OPTIONS, LINK_OPTIONS)

return components
