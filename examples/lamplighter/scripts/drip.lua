-- A walking drop of water. Landing on it turns it to steam; any other touch puts the hero out.
local Effects = require("effects")
local Progress = require("progress")

---@param hero string
function on_trigger_enter(hero)
    local x, y = Transform2D.get_position(nil)
    local _, rising = Physics2D.get_velocity(hero)
    if rising >= -1 then
        Events.emit("douse")
        return
    end

    Events.emit("bounce", 13)
    Effects.burst(x, y, 14, 6, Effects.steam)
    Effects.play("hiss", 0.5, 7)
    Progress.add({ score = 50 })
    Entity.destroy(nil)
end
