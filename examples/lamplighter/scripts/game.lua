-- On the one persistent entity, so it runs on through every scene: the music, and the way out.
local Effects = require("effects")

-- Each bar is one chord, in semitones from C, picked in the same pattern.
local chords = { { -15, -8, -3, 0 }, { -19, -12, -7, -3 }, { -12, -5, 0, 4 }, { -17, -10, -5, 2 } }
local pattern = { 1, 2, 3, 4, 3, 2 }

function on_start()
    local beat = 0
    Timer.every(0.3, function()
        local chord = chords[beat // #pattern % #chords + 1]
        local place = beat % #pattern + 1
        Effects.play("chime", place == 1 and 0.2 or 0.1, chord[pattern[place]])
        beat = beat + 1
    end)
end

function on_update()
    if Input.pressed("quit") then
        troupe.quit()
    end
end
