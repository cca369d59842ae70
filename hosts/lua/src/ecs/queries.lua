-- Queries, and the archetypes that they hand out.

local native, values, _, components, storage = ...
local record_of = components.record_of
local getmetatable, setmetatable = getmetatable, setmetatable
local error, ipairs, pcall, unpack = error, ipairs, pcall, table.unpack

local queries = {}

---@class troupe.ecs.Loop
---@field number integer Of its deferred scope.
---@field ended boolean?
---@field batch troupe.ecs.Rows? The current one, for a dialect that must know.

---Some entities of one table, with their columns.
---@class troupe.ecs.Rows
---@field entities integer[]
---@field loop troupe.ecs.Loop?
---@field columns table<troupe.ecs.Record, userdata|false>
---@field marked table<troupe.ecs.Record, integer> A row of each marked column.
local Archetype = {}
Archetype.__index = Archetype
queries.Archetype = Archetype

---@param entities integer[]
---@param loop troupe.ecs.Loop?
---@return troupe.ecs.Rows
local function archetype_of(entities, loop)
    return setmetatable({ entities = entities, loop = loop, columns = {}, marked = {} }, Archetype)
end

-- LuaJIT replaces these two.

---@param loop troupe.ecs.Loop
---@return troupe.ecs.Rows?, integer?, integer[]?
function queries.next_batch(loop)
    local entities = native.next_rows(loop.number)
    if entities then
        return archetype_of(entities, loop), #entities, entities
    end
end

---Comes before the loop's scope ends.
---@param _ troupe.ecs.Loop
function queries.leave_batch(_) end

---@param loop troupe.ecs.Loop
local function end_loop(loop)
    queries.leave_batch(loop)
    loop.ended = true
    native.close(loop.number)
end

---@param component table
---@return userdata?
function Archetype:get(component)
    local record = record_of(component)
    if self.columns[record] == nil then
        self.columns[record] = storage.column(record, self.entities, false) or false
    end
    return self.columns[record] or nil
end

---@param component table
---@return userdata?
function Archetype:getMut(component)
    local record = record_of(component)
    local first = self.marked[record]

    if first then
        native.has(record.id, self.entities[first], nil, true)
    else
        local column
        column, self.marked[record] = storage.column(record, self.entities, true)
        self.columns[record] = column or false
    end
    return self.columns[record] or nil
end

---@param component table
function Archetype:markComponentDirty(component)
    native.column(record_of(component).id, self.entities, true, false)
end

function Archetype:endLoop()
    end_loop(self.loop or native.fail("this archetype does not come from a query loop"))
end

---@class troupe.ecs.Terms
---@field package terms any[] A component, a target and a role for each.
---@field package size integer
---@field package remembers boolean Whether it asks about changes.
---@field package memory userdata?
---@field package watch userdata?
local Query = {}
Query.__index = Query

local LOOP = { __close = end_loop }

---What a query has seen is kept by the script that first ran it. When that ends, it starts afresh.
---@param query troupe.ecs.Terms
---@return integer
local function begin_loop(query)
    if not query.remembers then
        return native.begin_loop(unpack(query.terms, 1, query.size))
    end

    local number = query.memory and native.begin_remembered_loop(query.memory)
    if not number then
        query.memory = native.remember(unpack(query.terms, 1, query.size))
    end
    return number or native.begin_remembered_loop(query.memory)
end

---@return fun(): troupe.ecs.Rows?, integer?, integer[]?
---@return nil
---@return nil
---@return table closer In Lua 5.4, it ends the deferred scope however the loop is left.
function Query:iter()
    local loop = setmetatable({ number = begin_loop(self) }, LOOP)
    local function step()
        if not loop.ended then
            return queries.next_batch(loop)
        end
    end
    return step, nil, nil, loop
end

---@return integer
function Query:count()
    return native.count(unpack(self.terms, 1, self.size))
end

function Query:cancel()
    if self.watch then
        self.watch:cancel()
    end
    if self.memory then
        self.memory:cancel()
    end
end

local QUERY_OPTIONS = {
    name = "string", include = "table", exclude = "table", includeAny = "table", changed = "table",
    includeDisabled = "boolean", onEntitiesAdded = "function", onEntitiesRemoved = "function",
}

local ROLES = {
    { "include", "with" },
    { "exclude", "without" },
    { "includeAny", "any" },
    { "changed", "changed" },
}

---@param callback function?
---@return function?
local function with_archetype(callback)
    return callback and function(entities)
        callback(archetype_of(entities), 1, #entities, #entities)
    end
end

---@param options table
---@return troupe.ecs.Terms
function queries.new(options)
    values.check_options("world:query", options, QUERY_OPTIONS)

    local terms, size = {}, 0
    local function add(component, role)
        terms[size + 1], terms[size + 2] = components.term_of(component)
        terms[size + 3], size = role, size + 3
    end

    for _, role in ipairs(ROLES) do
        local listed = options[role[1]] or {}
        for index = 1, values.extent("world:query: '" .. role[1] .. "'", listed) do
            add(listed[index], role[2])
        end
    end
    if options.includeDisabled then
        add(components.by_name("troupe.Disabled"), "disabled_too")
    end

    local query = { terms = terms, size = size, remembers = options.changed ~= nil }
    local added = with_archetype(options.onEntitiesAdded)
    local removed = with_archetype(options.onEntitiesRemoved)
    if added or removed then
        query.watch = native.watch(added, removed, unpack(terms, 1, size))
    end
    return setmetatable(query, Query)
end

---Calls back for each entity of a query, inside its deferred scope.
---@param query troupe.ecs.Terms
---@param action fun(entity: integer)
function queries.each(query, action)
    if getmetatable(query) ~= Query then
        native.fail("a batch takes a query, which world:query makes")
    end

    local step, _, _, loop = query:iter()
    local worked, problem = pcall(function()
        for _, length, entities in step do
            for row = 1, length do
                action(entities[row])
            end
        end
    end)

    end_loop(loop)
    if not worked then
        error(problem, 0)
    end
end

---An archetype for entities that have yet to arrive, whose columns are plain lists.
---@param entities integer[]
---@param columns table<troupe.ecs.Record, table>
---@return table
function queries.staged(entities, columns)
    local function get(_, component)
        return columns[record_of(component)]
    end
    return { entities = entities, get = get, getMut = get, markComponentDirty = get }
end

return queries
