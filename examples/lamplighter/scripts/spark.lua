-- Shrinks to nothing. Physics moves it, and a deadline removes it.
local lifetime = 0.7
local age = 0

function on_start()
    Entity.destroy_after(nil, lifetime)
end

---@param dt number
function on_fixed_update(dt)
    age = age + dt
    local size = math.max(0, 1 - (age / lifetime) ^ 2)
    Transform2D.set_scale(nil, size, size)
end
