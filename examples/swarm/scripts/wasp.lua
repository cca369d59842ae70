-- Chases the ship until it is shot down.
function on_fixed_update()
    local x, y = Transform2D.get_position(nil)
    local ship_x, ship_y = Transform2D.get_position("ship")
    local angle = math.atan(ship_y - y, ship_x - x)
    local speed = Components.get(nil, "Wasp").speed

    Physics2D.set_velocity(nil, speed * math.cos(angle), speed * math.sin(angle))
    Transform2D.set_rotation(nil, angle - math.pi / 2)
end

---@param other string
function on_trigger_enter(other)
    -- A shot that touched two wasps in one step has been spent on the first.
    if not (Entity.exists(other) and Tags.has(other, "shot")) then
        return
    end
    Entity.destroy(other)

    local wasp = Components.get(nil, "Wasp")
    Components.set(nil, "Wasp", { health = wasp.health - 1 })
    if wasp.health <= 1 then
        Events.emit("scored", wasp.points)
        Entity.destroy(nil)
    end
end
