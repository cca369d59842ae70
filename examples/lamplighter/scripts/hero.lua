-- Wick, the flame that the player steers. Its collider has no friction, so that it slides down
-- walls, and this script sets its speed in every step.
local Effects = require("effects")
local Progress = require("progress")

property_schema = {
    flame = { type = "entity" },
    run_speed = { type = "number", default = 7.5, minimum = 0 },
    jump_speed = { type = "number", default = 14, minimum = 0 },
    flare_speed = { type = "number", default = 12.5, minimum = 0 },
}

local acceleration = 65
local fastest_fall = 20

-- A jump still works this long after leaving a ledge, or when pressed this long before landing.
local forgiveness = 0.1

local since_ground, since_press = math.huge, math.huge
local can_flare, can_cut_short, doused = true, false, false

-- How fast the last thing that it stood on was going.
local drift = 0

---@return string? ground
local function find_ground()
    for _, other in ipairs(Physics2D.get_contacts(nil)) do
        local _, normal_y = Physics2D.get_contact(nil, other)
        if normal_y > 0.6 then
            return other
        end
    end
end

---@param rising number
---@param dt number
local function feel_the_ground(rising, dt)
    since_ground = since_ground + dt

    local ground = find_ground()
    local ground_x, ground_y = 0, 0
    if ground and Tags.has(ground, "moving") then
        ground_x, ground_y = Physics2D.get_velocity(ground)
    end

    -- In the step of a jump it still touches the ground, but is already leaving it.
    if ground and rising < ground_y + 5 then
        since_ground, can_flare, drift = 0, true, ground_x
    end
end

---@param rising number
---@param dt number
---@return number rising
local function jump(rising, dt)
    since_press = Input.pressed("jump") and 0 or since_press + dt

    if since_press < forgiveness and since_ground < forgiveness then
        since_press, since_ground, can_cut_short = math.huge, math.huge, true
        Effects.play("hop", 0.4)
        return self.jump_speed
    elseif since_press == 0 and can_flare then
        since_press, can_flare, can_cut_short, drift = math.huge, false, true, 0
        local x, y = Transform2D.get_position(nil)
        Effects.burst(x, y - 0.4, 8, 5, Effects.fire)
        Effects.play("hop", 0.4, 5)
        return math.max(rising, self.flare_speed)
    elseif can_cut_short and rising > 0 and not Input.down("jump") then
        can_cut_short = false
        return rising / 2
    end
    return math.max(rising, -fastest_fall)
end

---@param alight boolean
local function set_alight(alight)
    doused, drift = not alight, 0
    Entity.set_enabled(self.flame, alight)
    Physics2D.set_velocity(nil, 0, 0)
    Components.set(nil, "Rigidbody2D", { body_type = alight and "dynamic" or "static" })
end

local function go_home()
    local home = Components.get(nil, "Home").position
    Transform2D.set_position(nil, home[1], home[2])
    Entity.skip_interpolation(nil)
    set_alight(true)
end

local function douse()
    if doused then
        return
    end

    local x, y = Transform2D.get_position(nil)
    Effects.burst(x, y, 16, 7, Effects.steam)
    Effects.play("hiss", 0.6)
    Progress.add({ dousings = 1 })
    set_alight(false)

    Timer.after(0.6, function()
        go_home()
        x, y = Transform2D.get_position(nil)
        Effects.burst(x, y, 12, 5, Effects.fire)
    end)
end

---@param speed number
local function bounce(speed)
    Physics2D.set_velocity(nil, (Physics2D.get_velocity(nil)), speed)
    since_ground, can_flare, can_cut_short = math.huge, true, false
end

function on_start()
    Events.on("douse", douse)
    Events.on("bounce", bounce)

    -- Only after a load does it have one already.
    if Components.has(nil, "Home") then
        go_home()
    else
        Components.set(nil, "Home", { position = { Transform2D.get_position(nil) } })
    end
end

---@param dt number
function on_fixed_update(dt)
    if doused then
        return
    end

    local running, rising = Physics2D.get_velocity(nil)
    feel_the_ground(rising, dt)

    local wanted = drift + Input.value("run") * self.run_speed
    local most = acceleration * dt
    running = running + math.max(-most, math.min(most, wanted - running))
    Physics2D.set_velocity(nil, running, jump(rising, dt))
end
