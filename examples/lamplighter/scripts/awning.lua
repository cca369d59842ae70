-- Throws the hero high, if it lands on top.
local Effects = require("effects")

property_schema = { cloth = { type = "entity" } }

local since_bounce = 10

---@param other string
function on_collision_enter(other)
    local _, normal_y = Physics2D.get_contact(other, nil)
    if Tags.has(other, "hero") and normal_y > 0.3 then
        Events.emit("bounce", 23)
        Effects.play("boing", 0.6)
        since_bounce = 0
    end
end

---@param dt number
function on_fixed_update(dt)
    since_bounce = since_bounce + dt
    local wobble = math.cos(25 * since_bounce) * math.exp(-6 * since_bounce)
    Transform2D.set_scale(self.cloth, 1 + 0.15 * wobble, 1 - 0.5 * wobble)
end
