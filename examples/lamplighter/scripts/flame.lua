-- How Wick looks. This is a child of the body, so it can stretch and lean while the collider stays
-- as it is.
property_schema = { face = { type = "entity" }, tip = { type = "entity" } }

local stretch, lean = 1, 0

---@param dt number
function on_fixed_update(dt)
    local running, rising = 0, 0
    local body = Hierarchy.get_parent(nil)
    if body then
        running, rising = Physics2D.get_velocity(body)
    end

    stretch = stretch + (1 + math.min(math.abs(rising), 16) / 60 - stretch) * 16 * dt
    lean = lean + (running / 7.5 - lean) * 12 * dt

    local time = Clock.time()
    local breath = 1 + 0.035 * math.sin(6 * time)
    Transform2D.set_scale(nil, 1 / (stretch * breath), stretch * breath)
    Transform2D.set_rotation(self.tip, 0.5 * lean + 0.1 * math.sin(11 * time))
    Transform2D.set_local_position(self.face, 0.12 * lean, 0)
end
