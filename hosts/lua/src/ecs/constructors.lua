-- Calling a component makes an instance. For most components that is one table constructor, so it
-- is written out and compiled, which is many times faster than going through the fields in a loop.

local native, values = ...
local concat, ipairs, setmetatable = table.concat, ipairs, setmetatable

-- Each is a local variable, of which a function may have 200.
local MAX_FIELDS = 64

local CONSTRUCTOR = [[
local metatable, defaults, copy, setmetatable, refuse = ...
return function(_, %s surplus)
    if surplus ~= nil then refuse() end
    %s
    return (setmetatable({ %s }, metatable))
end]]

local constructors = {}

---@type table<string, function> By their text, since each instance of a file defines anew.
local chunks = {}

---@param name string
---@param most integer
function constructors.refuse_surplus(name, most)
    native.fail(name .. " takes " .. most .. " values, and was given more")
end

---@param record troupe.ecs.Record
---@param recipe troupe.ecs.Recipe
---@return function? constructor Nil if making an instance takes more than filling in its fields.
function constructors.specialised(record, recipe)
    local options, count = recipe.options, #recipe.fields
    if record.relationship or options.init or options.constructor or count > MAX_FIELDS then
        return nil
    end

    local parameters, fallbacks, members = {}, {}, {}
    for index, name in ipairs(recipe.fields) do
        local value, key = "value" .. index, ("[%q]"):format(name)
        parameters[index] = value .. ","
        fallbacks[index] = ("if %s == nil then %s = copy(defaults%s) end"):format(value, value, key)
        members[index] = key .. " = " .. value
    end

    local text =
        CONSTRUCTOR:format(concat(parameters), concat(fallbacks, " "), concat(members, ","))
    chunks[text] = chunks[text] or native.compile(text)
    return chunks[text](record.metatable, recipe.defaults, values.copy, setmetatable, function()
        constructors.refuse_surplus(record.name, count)
    end)
end

return constructors
