-- Takes a kinematic body out along its Patrol and back. It sets the velocity and not the position,
-- so that riders are carried.

---@param dt number
function on_fixed_update(dt)
    local patrol = Components.get(nil, "Patrol")
    local phase = (patrol.phase + dt / patrol.seconds) % 1
    Components.set(nil, "Patrol", { phase = phase })

    -- How far along the route it is at a phase: from 0 to 1 and back, slowing at each end.
    ---@param at number
    ---@return number
    local function along(at)
        local out = 1 - math.abs(1 - 2 * at)
        return out * out * (3 - 2 * out)
    end

    local pace = (along(phase) - along(patrol.phase)) / dt
    Physics2D.set_velocity(nil, patrol.route[1] * pace, patrol.route[2] * pace)
end
