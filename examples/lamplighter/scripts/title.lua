local Effects = require("effects")
local Progress = require("progress")

function on_start()
    Entity.set_enabled("continue", Save.exists(Progress.slot))
end

function on_update()
    if Input.pressed("jump") then
        Progress.reset()
        Effects.arpeggio({ 0, 7, 12 })
        Events.emit("leave", "scene://lamplighter/harbour")
    elseif Input.pressed("continue") and Save.exists(Progress.slot) then
        Save.load(Progress.slot)
    end
end
