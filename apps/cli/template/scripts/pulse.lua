-- Swells and shrinks its entity.
local Transform2D = require("troupe.transform2d")

function on_update()
    local scale = 1 + 0.15 * math.sin(3 * Clock.time())
    Transform2D.set_scale(self.entity_id, scale, scale)
end
