-- Flies with the `move` action, and fires at the pointer.
property_schema = {
    speed = { type = "number", default = 6, minimum = 0 },
}

local reloading = 0

---@param dt number
function on_fixed_update(dt)
    local x, y = Transform2D.get_position(nil)
    local right, up = Input.vector("move")
    x = math.max(-14, math.min(x + right * self.speed * dt, 14))
    y = math.max(-7, math.min(y + up * self.speed * dt, 7))
    Transform2D.set_position(nil, x, y)

    local aim_x, aim_y = Input.mouse_world_position()
    local angle = math.atan(aim_y - y, aim_x - x)
    Transform2D.set_rotation(nil, angle - math.pi / 2)

    reloading = reloading - dt
    if Input.down("fire") and reloading <= 0 then
        reloading = 0.15
        local shot = Prefab.spawn("prefab://shot", { position = { x, y } })
        Physics2D.set_velocity(shot, 20 * math.cos(angle), 20 * math.sin(angle))
        Entity.destroy_after(shot, 1)
    end
end

-- The project's physics layers let only wasps touch the ship.
function on_trigger_enter()
    Scene.load("scene://swarm/game_over")
end
