-- A child of the camera goes wherever it does, as the stars should. Sliding one back by a share of
-- the way makes it look nearer.
property_schema = { nearness = { type = "number", default = 0.2, minimum = 0, maximum = 1 } }

function on_fixed_update()
    local x, y = Transform2D.get_position(Hierarchy.get_parent(nil))
    Transform2D.set_local_position(nil, -x * self.nearness, -y * (0.3 + self.nearness))
end
