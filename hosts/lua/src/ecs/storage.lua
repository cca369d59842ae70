-- Reaching what entities hold. A table component is its own table. A component with fields in
-- native storage is a view, which finds its entity again at every access.

local native, values, _, components = ...
local has, read, write, place = native.has, native.read, native.write, values.place
local fail, copy, records = native.fail, values.copy, components.records
local getmetatable, setmetatable = getmetatable, setmetatable
local ipairs, next, tostring, type = ipairs, next, tostring, type
local abs, whole_number, unpack = math.abs, values.whole, table.unpack

local storage = {}

---@param entity any A handle, stable id, path or path handle; nil for the script's own entity.
---@return integer handle Zero, which is never alive, if there is no such entity.
function storage.handle(entity)
    return type(entity) == "number" and entity >= 0 and entity < 2 ^ 53 and whole_number(entity)
        or native.handle(entity) or 0
end

---A live list or map inside a component, such as a transform's position.
---@param id integer
---@param entity integer
---@param target integer?
---@param path (string|integer)[]
---@return userdata
local function part(id, entity, target, path)
    local function whole()
        return (read(id, entity, target, unpack(path)))
    end

    local function extended(key)
        local longer = { unpack(path) }
        longer[#path + 1] = type(key) == "number" and key - 1 or tostring(key)
        return longer
    end

    local function iterate()
        return next, whole()
    end

    return native.proxy({
        __metatable = values.PART,
        __call = whole,
        __len = function() return #whole() end,
        __pairs = iterate,
        __iter = iterate,
        __index = function(_, key)
            local inner = extended(key)
            local value = read(id, entity, target, unpack(inner))
            return type(value) == "table" and part(id, entity, target, inner) or value
        end,
        __newindex = function(_, key, value)
            write(copy(value), id, entity, target, unpack(extended(key)))
        end,
    })
end

---@param record troupe.ecs.Record
---@return table
local function view_metatable(record)
    local id, positions = record.id, {}
    for index, name in ipairs(record.fields) do
        positions[name] = index
    end

    local function get(view, key)
        local entity, target = place(view)
        if positions[key] then
            return part(id, entity, target, { key })
        elseif key == "target" and target then
            return target
        end

        -- Reading a field that it lacks raises, naming the nearest.
        local member = record.metatable.__index[key]
        return member == nil and read(id, entity, target, tostring(key)) or member
    end

    local function set(view, key, value)
        local entity, target = place(view)
        write(copy(value), id, entity, target, tostring(key))
    end

    local metatable = { __metatable = {}, __name = record.name }
    metatable.__index, metatable.__newindex = native.accessors(positions, get, set)

    function metatable.__pairs(view)
        return next, (read(id, place(view)))
    end

    function metatable.__eq(left, right)
        if getmetatable(left) ~= getmetatable(right) then
            return false
        end

        local entity, target = place(left)
        local other_entity, other_target = place(right)
        return entity == other_entity and target == other_target
    end

    metatable.__iter = metatable.__pairs
    metatable.__tostring = record.metatable.__tostring
    metatable.__concat = record.metatable.__concat
    records[metatable.__metatable], record.view = record, metatable
    return metatable
end

---@param record troupe.ecs.Record
---@param entity integer
---@param target integer?
---@return userdata view Whether or not the entity has the component.
function storage.view(record, entity, target)
    return native.view(record.view or view_metatable(record), record.id, entity, target)
end

---What an entity holds, or nil.
---@param record troupe.ecs.Record
---@param entity integer
---@param target integer? Which link of a relationship; by default the first.
---@param mark boolean? Whether to mark it changed.
---@return any
local function get(record, entity, target, mark)
    local id, layout = record.id, record.layout
    if not has(id, entity, target, mark) then
        return nil
    elseif record.relationship then
        target = target or native.targets(entity, id)[1]
    end

    if layout == "fields" then
        return storage.view(record, entity, target)
    elseif layout == "tag" then
        return target and setmetatable({ target = target }, record.metatable)
            or record.metatable.__index
    end

    local value, made = read(id, entity, target)
    if layout == "scalar" then
        return record.untyped_number and abs(value) < 2 ^ 53 and whole_number(value) or value
    elseif not made then
        value = components.make_object(record, value)
        write(value, id, entity, target)
    end

    if target then
        value.target = target
    end
    return value
end
storage.get = get

---Assigns to a row of a column.
---@param record troupe.ecs.Record
---@param entity integer
---@param value any An instance, or the raw value of a scalar.
---@return any data What was written.
function storage.write_row(record, entity, value)
    if record.layout == "scalar" and records[getmetatable(value)] == nil then
        if value == nil then
            fail("a column cannot remove " .. record.name .. ": call world:remove")
        end
        return write(copy(value), record.id, entity)
    end

    local given, target, data = components.item_of(value)
    if given ~= record.id then
        fail("a column of " .. record.name .. " cannot hold another component")
    end

    write(data, record.id, entity, target)
    return data
end

---The values of one component, by row. Its rows are its entities, wherever they move.
---@param record troupe.ecs.Record
---@param entities integer[]
---@param mark boolean
---@return userdata? column Nil if none of them has the component.
---@return integer first The row of the first that has.
function storage.column(record, entities, mark)
    local id, layout = record.id, record.layout

    -- References can be gathered once. Anything else would go stale, and is read at each access.
    local cell = not record.relationship
        and (layout == "object" or layout == "fields" and (record.view or view_metatable(record)))
    local cells, first, unmade = native.column(id, entities, mark, cell)
    if first == 0 then
        return nil, first
    end

    for row = first, unmade and #entities or 0 do
        cells[row] = cells[row] or get(record, entities[row])
    end

    local function read_row(_, row)
        local entity = entities[row]
        return entity and get(record, entity)
    end

    local function write_row(_, row, value)
        local entity = entities[row] or fail("this column has no row " .. tostring(row))
        local data = storage.write_row(record, entity, value)
        if layout == "object" then
            cells[row] = data
        end
    end

    return native.proxy({
        __metatable = "troupe.ecs column",
        __index = cell and cells or read_row,
        __newindex = write_row,
        __len = function() return #entities end,
    }), first
end

---@param value any An instance, a view, or a list or map inside a view.
---@return any data A copy of it as plain tables, tied to no entity.
function storage.to_table(value)
    local record = records[getmetatable(value)]
    if not record then
        return copy(value)
    elseif getmetatable(value) == record.metatable then
        return values.copy_fields(value)
    end

    local entity, target = place(value)
    local data = read(record.id, entity, target)
    data.target = target or data.target
    return data
end

return storage
