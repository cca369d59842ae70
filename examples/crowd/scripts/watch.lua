-- Counts the dancers that pass by, and follows one torch through the crowd.
local Transform2D = require("troupe.transform2d")

property_schema = {
    favourite = { type = "entity" },
    sight = { type = "number", default = 20, minimum = 0 },
}

---@type integer
local seconds = 0

---@return integer
local function dancers_in_sight()
    local x, y = Transform2D.get_position(self.entity_id)
    local count = 0

    for _, id in ipairs(World.find_in_radius({ x, y, 0 }, self.sight)) do
        if Tags.has(id, "dancer") then
            count = count + 1
        end
    end
    return count
end

local function report()
    seconds = seconds + 1

    local x, y = Transform2D.get_position(self.favourite)
    local line = "%2d s: %d dancers in sight, and the torch is at (%.1f, %.1f)"
    print(line:format(seconds, dancers_in_sight(), x, y))
end

function on_start()
    print(("%d dancers take the floor."):format(#Tags.find_all("dancer")))
    Timer.every(1, report)
end
