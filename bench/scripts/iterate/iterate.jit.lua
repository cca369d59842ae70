-- The bare arrays are the FFI's, of a struct of three floats. Both sides run `move` and `sum`.

local ffi = require("ffi")

local size = Bench.size()

---@param positions any
---@param velocities any
---@param length integer
---@param dt number
local function move(positions, velocities, length, dt)
    for row = 1, length do
        positions[row].x = positions[row].x + velocities[row].x * dt
        positions[row].y = positions[row].y + velocities[row].y * dt
        positions[row].z = positions[row].z + velocities[row].z * dt
    end
end

---@param positions any
---@param length integer
---@return number
local function sum(positions, length)
    local total = 0
    for row = 1, length do
        total = total + positions[row].x + positions[row].y + positions[row].z
    end
    return total
end

if Bench.is_bare() then
    local Vectors = ffi.typeof("struct { float x, y, z; }[?]")
    local positions, velocities = Vectors(size + 1), Vectors(size + 1)
    for row = 1, size do
        velocities[row] = { row % 7, 2, 3 }
    end

    return {
        Update = function(dt) move(positions, velocities, size, dt) end,
        OnDestroy = function() Bench.report(sum(positions, size)) end,
    }
end

local fields = { { "x", "float" }, { "y", "float" }, { "z", "float" } }
local Position = tecs.newFFIComponent({ name = "Position", fields = fields })
local Velocity = tecs.newFFIComponent({ name = "Velocity", fields = fields })
for row = 1, size do
    world:spawn(Position(), Velocity(row % 7, 2, 3))
end

local moving = world:query({ include = { Position, Velocity } })

function on_update(dt)
    for archetype, length in moving:iter() do
        move(archetype:getMut(Position), archetype:get(Velocity), length, dt)
    end
end

function on_destroy()
    local total = 0
    for archetype, length in moving:iter() do
        total = total + sum(archetype:get(Position), length)
    end
    Bench.report(total)
end
