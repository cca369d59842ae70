local Progress = require("progress")

property_schema = { lamps = { type = "entity" }, clock = { type = "entity" } }

---@param dt number
function on_update(dt)
    Progress.add({ seconds = dt })

    local lamps = #Tags.find_all("lamp")
    local lit = lamps - #Tags.find_all("unlit")
    Components.set(nil, "Text", { text = tostring(Progress.get().score) })
    Components.set(self.lamps, "Text", { text = ("Lamps %d of %d"):format(lit, lamps) })
    Components.set(self.clock, "Text", { text = Progress.time_taken() })
end
