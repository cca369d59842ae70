-- Shows the scores, keeps the best, and starts a game at a click.
local tally = require("tally")

function on_start()
    local best = math.max(Save.get_value("best") or 0, tally.points)
    Save.set_value("best", best)

    local last = tally.wave > 0 and ("%d points\n"):format(tally.points) or ""
    Components.set(nil, "Text", { text = ("%sBest: %d"):format(last, best) })
end

function on_update()
    if Input.pressed("fire") then
        Scene.load("scene://swarm/arena")
    end
end
