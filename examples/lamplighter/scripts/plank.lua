-- Gives way soon after it is trodden on, and comes back a while later.
local Effects = require("effects")

property_schema = { board = { type = "entity" } }

local creaking = false

---@param whole boolean
local function set_whole(whole)
    creaking = false
    Entity.set_enabled(self.board, whole)
    Transform2D.set_rotation(self.board, 0)
    Components.set(nil, "BoxCollider2D", { is_trigger = not whole })
end

local function give_way()
    set_whole(false)
    Effects.play("hiss", 0.3, -12)

    local x, y = Transform2D.get_position(nil)
    for side = -1, 1, 2 do
        local half = Prefab.spawn("prefab://splinter", { position = { x + 0.55 * side, y } })
        Physics2D.set_angular_velocity(half, 3 * side)
    end

    Timer.after(2.5, function()
        set_whole(true)
    end)
end

-- The game may have been saved while it was broken.
function on_start()
    set_whole(true)
end

function on_collision_enter()
    if not creaking then
        creaking = true
        Timer.after(0.6, give_way)
    end
end

function on_fixed_update()
    if creaking then
        Transform2D.set_rotation(self.board, 0.05 * math.sin(60 * Clock.time()))
    end
end
