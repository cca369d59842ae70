-- A black sprite in front of the camera. It fades each scene in, and on a "leave" event fades it
-- out and loads the next.
local seconds = 0.6
local darkness = 1

---@type string?
local destination

function on_start()
    Events.on("leave", function(scene)
        destination = scene
    end)
end

---@param dt number
function on_update(dt)
    darkness = math.max(0, math.min(1, darkness + (destination and dt or -dt) / seconds))
    Components.set(nil, "Sprite", { color = { 0.02, 0.02, 0.06, darkness } })

    if destination and darkness == 1 then
        Scene.load(destination)
    end
end
