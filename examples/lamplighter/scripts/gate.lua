-- The end of a level. It counts what was left behind, for the ending to tell.
local Effects = require("effects")
local Progress = require("progress")

property_schema = { leads_to = { type = "string" } }

---@param hero string
function on_trigger_enter(hero)
    local x, y = Transform2D.get_position(hero)
    Effects.burst(x, y, 24, 9, Effects.fire)
    Effects.arpeggio({ 0, 7, 12, 16, 19 })
    Entity.set_enabled(hero, false)

    Progress.add({
        embers_missed = #Tags.find_all("ember"),
        lamps_missed = #Tags.find_all("unlit"),
    })
    Events.emit("leave", self.leads_to)
end
