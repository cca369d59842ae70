-- Moves a piece of scenery gently about its parent, out of step with its neighbours.
property_schema = {
    reach = { type = "vec2", default = { 0, 0.1 } },
    turn = { type = "number", default = 0 },
    speed = { type = "number", default = 3 },
}

local head_start = 0

function on_start()
    head_start = Transform2D.get_position(Hierarchy.get_parent(nil))
end

function on_fixed_update()
    local swing = math.sin(self.speed * Clock.time() + head_start)
    Transform2D.set_local_position(nil, self.reach[1] * swing, self.reach[2] * swing)
    Transform2D.set_rotation(nil, self.turn * swing)
end
