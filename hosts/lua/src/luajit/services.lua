-- Calls services through the FFI, so that a loop around one stays compiled. See services.cpp.

local entry, host = ...
local ffi = require("ffi")
local ffi_string, tonumber, type = ffi.string, tonumber, type

-- TroupeValue, and its simple kinds.
local Value = ffi.typeof([[struct {
    uint32_t kind, size;
    union { int64_t integer; double number; const char* text; };
}]])
local NIL, BOOLEAN, INTEGER, NUMBER, STRING = 0, 1, 2, 3, 4

local Values = ffi.typeof("$[?]", Value)
local call = ffi.cast(ffi.typeof("int (*)(void*, void*, $*, uint32_t)", Value), entry)

---@param slot ffi.cdata*
---@param argument any
---@return boolean stored False unless it is of a simple kind.
local function put(slot, argument)
    local kind = type(argument)
    if kind == "number" then
        slot.kind, slot.number = NUMBER, argument
    elseif kind == "string" then
        slot.kind, slot.size, slot.text = STRING, #argument, argument
    elseif kind == "boolean" then
        slot.kind, slot.integer = BOOLEAN, argument and 1 or 0
    elseif kind == "nil" then
        slot.kind = NIL
    else
        return false
    end
    return true
end

---@param slot ffi.cdata*
---@return any
local function take(slot)
    local kind = slot.kind
    if kind == NUMBER then
        return slot.number
    elseif kind == STRING then
        return (ffi_string(slot.text, slot.size))
    elseif kind == BOOLEAN then
        return slot.integer ~= 0
    elseif kind == INTEGER then
        local integer = slot.integer
        return integer >= -2 ^ 53 and integer <= 2 ^ 53 and tonumber(integer) or integer
    end
    return nil
end

-- Each service is compiled apart, so that the compiler takes its upvalues for constants.
local CALLER = [[
local call, host, service, values, put, take, select, ordinary = ...
return function(...)
    local %s = ...
    if %s call(host, service, values, select("#", ...)) ~= 0 then
        return %s
    end
    return ordinary(...)
end]]

---@param ordinary function
---@param service lightuserdata
---@param parameter_count integer
---@param result_count integer
---@return function
return function(ordinary, service, parameter_count, result_count)
    local names, puts, takes = { "_" }, {}, {}
    for index = 1, parameter_count do
        names[index] = "argument" .. index
        puts[index] = ("put(values[%d], argument%d) and "):format(index - 1, index)
    end
    for index = 1, result_count do
        takes[index] = ("(take(values[%d]))"):format(parameter_count + index - 1)
    end

    local concat = table.concat
    local text = CALLER:format(concat(names, ", "), concat(puts), concat(takes, ", "))
    return assert(loadstring(text, "=troupe.services"))(call, ffi.cast("void*", host),
        ffi.cast("void*", service), Values(parameter_count + result_count), put, take, select,
        ordinary)
end
