-- The module itself, and its `world`. What each function promises is in the annotations that
-- `troupe sdk` writes, and in docs/lua-ecs.md.

local native, values, _, components, storage, queries = ...
local fail, has, get, handle = native.fail, native.has, storage.get, storage.handle
local flatten, item_of, term_of = components.flatten, components.item_of, components.term_of
local record_of, records = components.record_of, components.records
local getmetatable, setmetatable = getmetatable, setmetatable
local next, select, tostring, type = next, select, tostring, type
local error, pcall, unpack = error, pcall, table.unpack

local spawn, set = components.with_items("spawn", 1), components.with_items("set", 2)

---The handle that stands for the world's resources.
local RESOURCES = -1

---Turns `Component, raw value` into an instance, and passes any other arguments on.
---@param ... any
---@return any ...
local function with_raw_value(...)
    local component, value = ...
    local record = select("#", ...) == 2 and records[component]
    local is_raw = not records[value] and not records[getmetatable(value)]

    if record and is_raw and (value ~= nil or record.layout == "scalar") then
        return component(value)
    end
    return ...
end

---The four changes, which the world makes and its queue records.
---@param queued boolean
---@return table
local function changes(queued)
    return {
        spawn = function(_, ...)
            return spawn(queued, ...)
        end,
        set = function(_, entity, first, ...)
            set(queued, entity, with_raw_value(first, ...))
        end,
        remove = function(_, entity, first, ...)
            native.remove(queued, entity, flatten(term_of, first, ...))
        end,
        despawn = function(_, entity)
            native.destroy(queued, entity)
        end,
    }
end

local world, commands = changes(false), changes(true)
components.world = world

-- Reading

---@param entity any
---@param component any
---@param mark boolean
---@return any
local function fetch(entity, component, mark)
    local record, is_instance = record_of(component)
    local target = is_instance and record.relationship and component.target or nil
    return get(record, handle(entity), target, mark)
end

function world:get(entity, component)
    return fetch(entity, component, false)
end

function world:getMut(entity, component)
    return fetch(entity, component, true)
end

function world:getFirstRelationship(entity, relationship)
    local record = record_of(relationship)
    if not record.relationship then
        fail(record.name .. " is not a relationship")
    end
    return get(record, handle(entity))
end

function world:has(entity, component)
    local id, target = term_of(component)
    return has(id, handle(entity), target, false)
end

function world:markComponentDirty(entity, component)
    local id, target = term_of(component)
    has(id, handle(entity), target, true)
end

function world:isAlive(entity)
    return native.alive(entity)
end

function world:targets(entity, relationship)
    return native.targets(entity, record_of(relationship).id)
end

function world:sources(entity, relationship)
    return native.sources(entity, record_of(relationship).id)
end

-- Timing

---@param surplus nil A function here would never be called, and the scope would stay open.
function world:defer(surplus)
    if surplus ~= nil then
        fail("world:defer takes no arguments: make the changes after it, then call world:commit()")
    end
    native.defer()
end

function world:commit()
    native.commit()
end

function world:commands()
    return commands
end

-- Queries, observers and systems

function world:query(options)
    return queries.new(options)
end

function world:observe(event, component, observer)
    return native.observe(event, record_of(component).id, observer)
end

local SYSTEM_OPTIONS = {
    name = "string", phase = "string", order = "number", run = "function", runIf = "function",
}

function world:addSystem(options)
    values.check_options("world:addSystem", options, SYSTEM_OPTIONS)
    local run, condition = options.run or fail("a system needs a function to 'run'"), options.runIf
    local name, phase, order = options.name or "", options.phase or "Update", options.order or 0

    return native.add_system(name, phase, order, function(dt)
        if not condition or condition(dt, world) then
            run(dt, world)
        end
    end)
end

-- Batches

---@param value any A component, which stands for its default, or an instance.
---@return any instance One that no other entity has.
local function fresh(value)
    local record, is_instance = record_of(value)
    if not is_instance then
        return record.relationship and value or value()
    elseif getmetatable(value) ~= record.metatable then
        return setmetatable(storage.to_table(value), record.metatable)
    end
    return values.duplicate(value)
end

---@param value any
---@return integer component
---@return integer? target
---@return any value
local function fresh_item(value)
    return item_of(fresh(value))
end

---Entities are spawned bare, for their handles. They get their components in one move each, once
---`fill` has written them, so that observers see final values.
---@param entities integer[] Filled in here.
---@param count integer
---@param listed table
---@param fill function?
local function spawn_batch(entities, count, listed, fill)
    for row = 1, count do
        entities[row] = native.spawn(false)
    end

    local columns, by_record = {}, {}
    for index = 1, values.extent("world:batchSpawn: the components", listed) do
        local record, column = record_of(listed[index]), {}
        for row = 1, count do
            column[row] = fresh(listed[index])
            if record.layout == "scalar" then
                column[row] = column[row].value
            end
        end
        columns[index], by_record[record] = column, column
    end

    if fill and count > 0 then
        fill(queries.staged(entities, by_record), 1, count, count)
    end

    local instances = {}
    for row = 1, count do
        for index, column in next, columns do
            local record = record_of(listed[index])
            instances[index] = column[row]
            if record.layout == "scalar" and not records[getmetatable(column[row])] then
                instances[index] = record.metatable.__index(column[row])
            end
        end
        set(false, entities[row], unpack(instances, 1, #columns))
    end
end

function world:batchSpawn(count, listed, fill)
    local whole = type(count) == "number" and values.whole(count)
    if not whole or whole < 0 or type(listed) ~= "table" then
        fail("world:batchSpawn takes a count, a list of components, and perhaps a function")
    end

    local entities, scope = {}, native.defer()
    local worked, problem = pcall(spawn_batch, entities, whole, listed, fill)
    for row = 1, worked and 0 or #entities do
        native.destroy(false, entities[row])
    end

    native.close(scope)
    return worked and entities or error(problem, 0)
end

function world:batchSet(query, first, ...)
    local given, count = { with_raw_value(first, ...) }, select("#", with_raw_value(first, ...))
    queries.each(query, function(entity)
        native.set(false, entity, flatten(fresh_item, unpack(given, 1, count)))
    end)
end

function world:batchRemove(query, first, ...)
    local given, count = { first, ... }, 1 + select("#", ...)
    queries.each(query, function(entity)
        native.remove(false, entity, flatten(term_of, unpack(given, 1, count)))
    end)
end

function world:batchDespawn(query)
    queries.each(query, function(entity)
        native.destroy(false, entity)
    end)
end

-- Copies, resources and metadata

function world:clone(entity)
    return native.clone(entity)
end

function world:addPrefab(name, entity)
    native.add_prefab(name, entity)
end

function world:spawnPrefab(name, ...)
    return native.spawn_prefab(name, flatten(item_of, ...))
end

function world:setResource(first, ...)
    native.set_resource(flatten(item_of, with_raw_value(first, ...)))
end

function world:getResource(component)
    return get(record_of(component), RESOURCES)
end

function world:setMetadata(entity, key, data)
    native.set_metadata(entity, key, storage.to_table(data))
end

function world:getMetadata(entity, key)
    return native.metadata(entity, key)
end

-- The module

local ecs = {
    world = world,
    builtins = {},
    phases = {},
    componentByName = components.by_name,
    toTable = storage.to_table,
}

for name, definer in next, components.definers do
    ecs[name] = definer
end
for _, name in next, { "Name", "Position", "ChildOf", "Disabled" } do
    ecs.builtins[name] = components.by_name("troupe." .. name)
end
for _, name in next, { "PreUpdate", "FixedUpdate", "Update", "PostUpdate", "Render" } do
    ecs.phases[name] = name
end

-- A misspelt phase would otherwise be nil, and mean the default.
setmetatable(ecs.phases, {
    __index = function(_, name)
        fail("there is no phase " .. tostring(name) .. "; there are PreUpdate, FixedUpdate, "
            .. "Update, PostUpdate and Render")
    end,
})

local names = records[ecs.builtins.Name].metatable
function names.__tostring(name)
    return name.value
end
function names.__concat(left, right)
    return tostring(left) .. tostring(right)
end

return ecs
