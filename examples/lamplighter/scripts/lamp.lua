-- Lighting a lamp wakes the street around it, makes it the hero's home, and saves the game.
local Effects = require("effects")
local Progress = require("progress")

property_schema = { light = { type = "entity" } }

---@param hero string
function on_trigger_enter(hero)
    local x, y = Transform2D.get_position(nil)
    Components.set(hero, "Home", { position = { x, y + 0.5 } })

    -- A save remembers that an authored tag has been removed, but not that one has been added.
    if not Tags.remove(nil, "unlit") then
        return
    end

    Entity.set_enabled(self.light, true)
    Effects.burst(x, y + 2.5, 18, 8, Effects.fire)
    Effects.light_windows(x, y, 14)
    Effects.arpeggio({ 0, 4, 7, 12 })
    Progress.add({ lamps = 1, score = 100 })

    -- Timers are not saved, so wait until the last window has had its turn. By then the
    -- hero may have gone through the gate.
    Timer.after(1.25, function()
        if Entity.is_enabled(hero) then
            Save.write(Progress.slot)
        end
    end)
end
