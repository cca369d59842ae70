local Effects = require("effects")
local Progress = require("progress")

local colors = { Effects.fire, { 1, 0.35, 0.5, 1 }, { 0.4, 0.9, 0.8, 1 }, { 1, 0.9, 0.5, 1 } }

local function firework()
    local x, y = -12 + 18 * math.random(), 4 + 3 * math.random()
    Effects.burst(x, y, 36, 11, colors[math.random(#colors)])
    Effects.play("hiss", 0.15, -8)
end

function on_start()
    local tallies = Progress.get()
    local summary = ("%d of %d lamps, %d of %d embers, put out %d times, in %s"):format(
        tallies.lamps,
        tallies.lamps + tallies.lamps_missed,
        tallies.embers,
        tallies.embers + tallies.embers_missed,
        tallies.dousings,
        Progress.time_taken()
    )
    Components.set("score", "Text", { text = ("%d points"):format(tallies.score) })
    Components.set("summary", "Text", { text = summary })
    print(("The boats are coming home. %d points: %s."):format(tallies.score, summary))

    Save.delete(Progress.slot)
    Effects.light_windows(10, 5, 40)
    Timer.every(0.45, firework)

    -- Not at once, or a last jump would skip the ending.
    Timer.after(2, function()
        Entity.set_enabled("again", true)
    end)
end

function on_update()
    if Input.pressed("jump") and Entity.is_enabled("again") then
        Events.emit("leave", "scene://lamplighter/title")
    end
end
