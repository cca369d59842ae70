-- The project's layers let only the hero into this trigger, so there is no need to ask who it is.
local Effects = require("effects")
local Progress = require("progress")

local scale = { 12, 14, 16, 19, 21, 24 }

function on_trigger_enter()
    local x, y = Transform2D.get_position(nil)
    Effects.burst(x, y, 6, 4, Effects.fire)
    Effects.play("chime", 0.35, scale[Progress.get().embers % #scale + 1])

    Progress.add({ embers = 1, score = 10 })
    Entity.destroy(nil)
end
