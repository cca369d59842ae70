-- Turns a hub. Everything below it in the hierarchy is carried round.
local Transform2D = require("troupe.transform2d")

property_schema = {
    speed = { type = "number", default = 1 }, -- radians a second, counter-clockwise
}

---@type number
local angle = 0

---@param dt number
function on_update(dt)
    angle = (angle + self.speed * dt) % (2 * math.pi)
    Transform2D.set_rotation(self.entity_id, angle)
end
