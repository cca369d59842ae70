local Effects = require("effects")

-- For one that hits nothing. Deadlines are not saved, but after a load this runs again.
function on_start()
    Entity.destroy_after(nil, 3)
end

---@param other string
function on_trigger_enter(other)
    if Tags.has(other, "hero") then
        Events.emit("douse")
    end

    local x, y = Transform2D.get_position(nil)
    Effects.burst(x, y, 4, 3, Effects.steam)
    Entity.destroy(nil)
end
