-- Sends a larger wave whenever the last is gone, and shows the score.
local tally = require("tally")

local function send_wave()
    tally.wave = tally.wave + 1
    for number = 1, 3 * tally.wave do
        local prefab = number % 6 == 0 and "prefab://queen" or "prefab://wasp"
        local angle = 2 * math.pi * math.random()
        Prefab.spawn(prefab, { position = { 20 * math.cos(angle), 13 * math.sin(angle) } })
    end
end

function on_start()
    tally.wave, tally.points = 0, 0
    Events.on("scored", function(points)
        tally.points = tally.points + points
    end)
end

function on_update()
    if #Tags.find_all("wasp") == 0 then
        send_wave()
    end
    Components.set(nil, "Text", { text = ("Wave %d   %d points"):format(tally.wave, tally.points) })
end
