-- A query loop's batches in LuaJIT. They cost nothing for each row: a packed column is the table's
-- own memory (see cells.lua), and the list of entities is made only if something asks for it.

local native, _, _, components, storage, queries = ...
local ffi = require("ffi")
local cast, record_of, Archetype = ffi.cast, components.record_of, queries.Archetype
local getmetatable, setmetatable = getmetatable, setmetatable
local ipairs, loadstring, next = ipairs, loadstring, next
local concat, sort, max, min = table.concat, table.sort, math.max, math.min

-- Troupe gives all of these as signed integers.
local WIDE = { int64_t = true, uint64_t = true, entity = true }

---@param member string
---@param described table A lane, as the operation `describe` gives it.
---@return troupe.ecs.Lane
local function lane_of(member, described)
    local kind, minimum, maximum = described.type, described.minimum, described.maximum
    if WIDE[kind] then
        minimum, maximum = max(minimum or 0, -2 ^ 53), min(maximum or 2 ^ 53, 2 ^ 53)
    end

    return {
        member = member,
        type = kind == "bool" and "boolean" or "number",
        whole = kind ~= "float" and kind ~= "double",
        wide = WIDE[kind] or false,
        is_entity = kind == "entity",
        minimum = minimum,
        maximum = maximum,
    }
end

---How to lend the columns of a component.
---@class troupe.ecs.Lender
---@field pointer ffi.ctype*
---@field new_loan fun(batch: troupe.ecs.Batch, data: ffi.cdata*, mark: boolean): troupe.ecs.Loan

---@param record troupe.ecs.Record
---@return troupe.ecs.Lender|false lender False unless it is packed, and made of single values.
local function make_lender(record)
    local described = record.packed and record.packed.lanes or {}
    sort(described, function(left, right) return left.offset < right.offset end)

    local members, lanes = {}, {}
    for index, lane in ipairs(described) do
        if lane.length > 0 or not lane.plain then
            return false
        end

        local member = "member" .. index
        members[index] = (WIDE[lane.type] and "int64_t" or lane.type) .. " " .. member .. ";"
        lanes[lane.name] = lane_of(member, lane)
    end

    -- A packed component has no gaps but those that C would leave.
    local struct = #members > 0 and ffi.typeof("struct {" .. concat(members) .. "}")
    if not struct or ffi.sizeof(struct) ~= record.packed.size then
        return false
    end

    local cells = loadstring(native.cells_code, "=troupe.ecs.cells")
    return {
        pointer = ffi.typeof("$*", struct),
        new_loan = cells(record, lanes, native, storage, components.records),
    }
end

---@type table<troupe.ecs.Record, troupe.ecs.Lender|false>
local lenders = setmetatable({}, {
    __index = function(made, record)
        made[record] = make_lender(record)
        return made[record]
    end,
})

---@class troupe.ecs.Batch: troupe.ecs.Rows
---@field loop troupe.ecs.Loop
---@field length integer
---@field current boolean False once its loop has moved on or ended.
---@field permit [boolean] False once the loop's callback has returned.
---@field loans table<troupe.ecs.Record, troupe.ecs.Loan>
local Batch = { endLoop = Archetype.endLoop }

local BATCH = {}

function BATCH.__index(batch, key)
    if key ~= "entities" then
        return Batch[key]
    elseif not (batch.current and batch.permit[1]) then
        native.fail("this batch of a query loop has ended; to use it afterwards, read "
            .. "archetype.entities while it lasts")
    end

    batch.entities = native.batch_entities(batch.loop.number)
    return batch.entities
end

---@param batch troupe.ecs.Batch
---@param record troupe.ecs.Record
---@param mark boolean
---@return boolean lent False if the column must be one of views.
local function lend(batch, record, mark)
    local lender = batch.current and batch.permit[1] and lenders[record]
    if not lender then
        return false
    end

    local loan = batch.loans[record]
    if loan and not mark then
        return true
    end

    local address = native.address(batch.loop.number, record.id, mark)
    if loan then
        loan.marked = true
    elseif address then
        loan = lender.new_loan(batch, cast(lender.pointer, address) - 1, mark)
        batch.loans[record], batch.columns[record] = loan, native.proxy(loan)
    end
    return true
end

---@param component table
---@return any column
function Batch:get(component)
    local record = record_of(component)
    if lend(self, record, false) then
        return self.columns[record]
    end
    return Archetype.get(self, component)
end

---@param component table
---@return any column
function Batch:getMut(component)
    local record = record_of(component)
    if lend(self, record, true) then
        return self.columns[record]
    end
    return Archetype.getMut(self, component)
end

---@param component table
function Batch:markComponentDirty(component)
    if not lend(self, record_of(component), true) then
        Archetype.markComponentDirty(self, component)
    end
end

local function entity_in_row(entities, row)
    return getmetatable(entities).batch.entities[row]
end

local function count_entities(entities)
    return getmetatable(entities).batch.length
end

local function each_entity(entities)
    return next, getmetatable(entities).batch.entities
end

---@param batch troupe.ecs.Batch
---@return userdata entities Stands for the list until a row is read.
local function entities_on_demand(batch)
    return native.proxy({
        batch = batch, __index = entity_in_row, __len = count_entities, __pairs = each_entity,
    })
end

---@param loop troupe.ecs.Loop
function queries.leave_batch(loop)
    if loop.batch then
        loop.batch.current = false
    end
end

---@param loop troupe.ecs.Loop
---@return troupe.ecs.Batch?, integer?, userdata?
function queries.next_batch(loop)
    queries.leave_batch(loop)
    local length = native.next_batch(loop.number)
    if length then
        loop.batch = setmetatable({
            loop = loop, length = length, current = true, permit = native.permit(),
            loans = {}, columns = {}, marked = {},
        }, BATCH)
        return loop.batch, length, entities_on_demand(loop.batch)
    end
end
