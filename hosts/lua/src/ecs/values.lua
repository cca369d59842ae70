-- Copying and checking the Lua values that pass through troupe.ecs.

local native = ...
local fail = native.fail
local concat, sort = table.concat, table.sort
local getmetatable, setmetatable = getmetatable, setmetatable
local next, tostring, type = next, tostring, type

local MAX_DEPTH = 64

local values = {}

---What `getmetatable` gives for a live list or map inside a component. Calling one gives a copy.
values.PART = "troupe.ecs part"

---@type fun(number: number): integer? Nil unless it is whole. Only Lua 5.4 has a type for those.
values.whole = math.tointeger or function(number)
    return number % 1 == 0 and number or nil
end

---@param view any A view, or a cell of a column in LuaJIT, which gives its view when called.
---@return integer entity
---@return integer? target
function values.place(view)
    return native.place(type(view) == "table" and view() or view)
end

---Copies plain tables, however nested. Anything with a metatable is a handle, and stays shared.
---@param value any
---@param copies table? Those made so far, by original.
---@param depth integer?
---@return any
local function copy(value, copies, depth)
    if type(value) == "userdata" and getmetatable(value) == values.PART then
        return value()
    elseif type(value) ~= "table" or getmetatable(value) ~= nil then
        return value
    end
    return copies and copies[value] or values.copy_fields(value, copies, depth)
end
values.copy = copy

---A plain copy of a table's own fields, whatever its metatable.
---@param source table
---@param copies table?
---@param depth integer?
---@return table
function values.copy_fields(source, copies, depth)
    local made = {}
    depth = (depth or 0) + 1
    if depth > MAX_DEPTH then
        fail("a component's tables are nested more than 64 deep")
    end

    if copies then
        copies[source] = made
    end
    for key, field in next, source do
        local kind = type(field)
        if kind == "table" or kind == "userdata" then
            copies = copies or { [source] = made }
            field = copy(field, copies, depth)
        end
        made[key] = field
    end
    return made
end

---An equal instance that shares no plain table with this one.
---@generic T: table
---@param instance T
---@return T
function values.duplicate(instance)
    return setmetatable(values.copy_fields(instance), getmetatable(instance))
end

---Refuses an unknown option, and one of the wrong type.
---@param caller string
---@param options any
---@param ... table<string, string> The type of each option, by name.
function values.check_options(caller, options, ...)
    if type(options) ~= "table" then
        fail(caller .. " takes a table of options, not " .. type(options))
    end

    local types = {}
    for _, group in next, { ... } do
        for key, wanted in next, group do
            types[key] = wanted
        end
    end

    for key, given in next, options do
        local wanted = types[key]
        if not wanted then
            local names = {}
            for name in next, types do
                names[#names + 1] = name
            end
            sort(names)
            fail(caller .. " has no option '" .. tostring(key) .. "'; it has "
                .. concat(names, ", "))
        elseif wanted ~= "any" and type(given) ~= wanted then
            fail(caller .. ": '" .. key .. "' must be a " .. wanted .. ", not a " .. type(given))
        end
    end
end

---The last index of a list, so that a nil left by a misspelt name is met and not skipped.
---@param caller string
---@param list table
---@return integer
function values.extent(caller, list)
    local last = 0
    for index in next, list do
        if type(index) ~= "number" then
            fail(caller .. " must be a list, such as {Position, Velocity}")
        end
        last = index > last and index or last
    end
    return last
end

return values
