-- What must come of three_waves.input.json: two waves are shot down, and the third wins.
local tally = require("tally")
local queens = 0

function on_start()
    Events.on("scored", function(points)
        queens = queens + (points == 100 and 1 or 0)
    end)
end

function on_destroy()
    assert(Scene.get_loaded()[1] == "scene://swarm/game_over", "the ship was not stung")
    assert(tally.wave == 3, "it ended in wave " .. tally.wave)
    assert(queens == 1, queens .. " queens fell")
    assert(Save.get_value("best") == 210, "the best score is not 210")
end
