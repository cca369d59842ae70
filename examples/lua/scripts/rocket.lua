-- Climbs until its fuse has burnt, then bursts.

local speed = 6.0

property_schema = {
    speed = { type = "number", default = 6, minimum = 0 },
    fuse = { type = "number", default = 0.5, minimum = 0 },
}

function on_start()
    Timer.after(self.fuse, function()
        Events.emit("burst", Transform2D.get_position(self.entity_id))
        Entity.destroy(self.entity_id)
    end)
end

---@param dt number
function on_update(dt)
    local x, y = Transform2D.get_position(self.entity_id)
    Transform2D.set_position(self.entity_id, x, y + speed * dt)
end
