-- Fits LuaJIT's standard library to the game, and returns what the host cannot do from C.

local write_output = ...
local ffi = require("ffi")
local abs, format, metatable_of = math.abs, string.format, debug.getmetatable
local error, require, select, type = error, require, select, type

local helpers = {}

-- Numbers

local int64, uint64, plain_tostring = ffi.typeof("int64_t"), ffi.typeof("uint64_t"), tostring
helpers.new_integer = int64

---@param value any
---@return ffi.cdata*? integer An `int64_t`, if the value is a 64-bit integer of the FFI.
function helpers.as_integer(value)
    return (ffi.istype(int64, value) or ffi.istype(uint64, value)) and int64(value) or nil
end

---LuaJIT's own keeps 14 digits, and so would spell different handles alike.
---@param value any
---@return string
function tostring(value)
    local size = type(value) == "number" and abs(value) or 0
    if size >= 1e14 and size <= 2 ^ 53 and size % 1 == 0 then
        return (format("%d", value))
    end
    return (plain_tostring(value))
end
helpers.tostring = tostring

-- What later versions of Lua have, and views need

table.unpack = unpack

---@param ... any
---@return table
function table.pack(...)
    return { n = select("#", ...), ... }
end

local plain_pairs, plain_ipairs = pairs, ipairs

---@param list any
---@param index integer
---@return integer?, any
local function next_element(list, index)
    local element = list[index + 1]
    if element ~= nil then
        return index + 1, element
    end
end

---@param list any
---@return function, any, integer
function ipairs(list)
    if type(list) == "userdata" then
        return next_element, list, 0
    end
    local step, state, first = plain_ipairs(list)
    return step, state, first
end

---@param value any
---@return function, any, any
function pairs(value)
    local metatable = metatable_of(value)
    local step, state, first = (metatable and rawget(metatable, "__pairs") or plain_pairs)(value)
    return step, state, first
end

-- Standard output

local stdout, current_output, file_methods = io.stdout, io.output, metatable_of(io.stdout).__index
local write_file = file_methods.write

---@param file file*
---@param ... string|number
---@return any ...
function file_methods.write(file, ...)
    if file ~= stdout then
        return write_file(file, ...)
    end

    for index = 1, select("#", ...) do
        local piece = select(index, ...)
        if type(piece) ~= "string" and type(piece) ~= "number" then
            error(format("bad argument #%d to 'write' (string expected)", index), 2)
        end
        write_output(helpers.tostring(piece))
    end
    return file
end

---@param ... string|number
---@return any ...
function io.write(...)
    return current_output():write(...)
end

-- Modules

-- What runs must not depend on the working folder, and a C module could not find Lua's functions.
package.path = package.path:gsub("%./%?%.lua;", "")
package.cpath = ""

---@param name string
---@return any module Nil if LuaJIT has none of that name.
function helpers.installed_module(name)
    if package.loaded[name] or package.preload[name] or package.searchpath(name, package.path) then
        return require(name)
    end
end

return helpers
