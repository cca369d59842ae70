-- The columns of one packed component, over the table's own memory.
--
-- No pointer is ever handed to a script. `column[row]` checks the row and gives a cell, and a cell
-- checks that its batch is current before each access. The compiler removes the cell, and moves all
-- but the row's check out of the loop. Anything out of the ordinary goes to the entity's view.
--
-- This file is compiled anew for each component, so that how one is used does not shape the traces
-- of another. Its metamethods make no tail calls, which the compiler cannot return from.

local record, lanes, native, storage, records = ...
local floor, tobit = math.floor, require("bit").tobit
local next, setmetatable, type = next, setmetatable, type
local loan_of, tonumber, tostring = debug.getmetatable, tonumber, tostring

---How a field is reached directly.
---@class troupe.ecs.Lane
---@field member string Its name in the FFI's struct.
---@field type "number"|"boolean"
---@field whole boolean
---@field wide boolean Whether it has 64 bits, and so may not fit a number.
---@field is_entity boolean Whether zero stands for nil.
---@field minimum number? Without one, any number will do.
---@field maximum number?

---One column of one batch. It is also that column's metatable, so that lending makes no closures.
---@class troupe.ecs.Loan
---@field batch troupe.ecs.Batch
---@field data ffi.cdata* Indexed from 1.
---@field length integer
---@field marked boolean

---@param loan troupe.ecs.Loan
---@return boolean
local function is_current(loan)
    local batch = loan.batch
    return batch.current and batch.permit[1]
end

---@param loan troupe.ecs.Loan
---@param row integer
---@param lane troupe.ecs.Lane
---@return any
local function read(loan, row, lane)
    local value = loan.data[row][lane.member]
    if not lane.wide or value < -2 ^ 53 or value > 2 ^ 53 then
        return value
    elseif lane.is_entity and value == 0 then
        return nil
    end
    return (tonumber(value))
end

---@param loan troupe.ecs.Loan
---@param lane troupe.ecs.Lane?
---@param value any
---@return boolean? writable Whether the value can simply be stored.
local function may_store(loan, lane, value)
    if not lane or type(value) ~= lane.type or not is_current(loan) then
        return false
    elseif not loan.marked then
        loan.batch:markComponentDirty(record.metatable.__index)
    end

    return not lane.minimum or value >= lane.minimum and value <= lane.maximum
        and (not lane.whole or floor(value) == value)
end

---@param loan troupe.ecs.Loan
---@param row integer
---@return integer
local function entity_at(loan, row)
    return loan.batch.entities[row]
end

-- A cell's own keys are no names that a field could have by mistake.
local Cell = { __metatable = {} }
records[Cell.__metatable] = record

---@param cell table
---@return userdata
local function view_of(cell)
    return (storage.view(record, entity_at(cell["(loan)"], cell["(row)"])))
end
Cell.__call = view_of

function Cell.__index(cell, key)
    local loan, lane = cell["(loan)"], lanes[key]
    if lane and is_current(loan) then
        return (read(loan, cell["(row)"], lane))
    end
    return not lane and record.metatable.__index[key] or view_of(cell)[key]
end

function Cell.__newindex(cell, key, value)
    local loan, lane = cell["(loan)"], lanes[key]
    if may_store(loan, lane, value) then
        loan.data[cell["(row)"]][lane.member] = value
    else
        view_of(cell)[key] = value
    end
end

function Cell.__pairs(cell)
    return next, storage.to_table(cell)
end

function Cell.__eq(left, right)
    return view_of(left) == view_of(right)
end

---@param loan troupe.ecs.Loan
---@param row any
---@return boolean
local function has_row(loan, row)
    return type(row) == "number" and tobit(row) == row and row >= 1 and row <= tobit(loan.length)
end

local function index_fields(column, row)
    local loan = loan_of(column)
    if has_row(loan, row) then
        return (setmetatable({ ["(loan)"] = loan, ["(row)"] = row }, Cell))
    end
end

local function index_scalars(column, row)
    local loan = loan_of(column)
    if not has_row(loan, row) then
        return nil
    elseif is_current(loan) then
        return (read(loan, row, lanes.value))
    end
    return (storage.get(record, entity_at(loan, row)))
end

local function assign_row(column, row, value)
    local loan = loan_of(column)
    if not has_row(loan, row) then
        native.fail("this column has no row " .. tostring(row))
    elseif record.layout == "scalar" and may_store(loan, lanes.value, value) then
        loan.data[row][lanes.value.member] = value
    else
        storage.write_row(record, entity_at(loan, row), value)
    end
end

local function length_of(column)
    return loan_of(column).length
end

---@param batch troupe.ecs.Batch
---@param data ffi.cdata*
---@param marked boolean
---@return troupe.ecs.Loan
return function(batch, data, marked)
    return {
        batch = batch, data = data, length = batch.length, marked = marked,
        __index = record.layout == "fields" and index_fields or index_scalars,
        __newindex = assign_row,
        __len = length_of,
        __metatable = "troupe.ecs column",
    }
end
