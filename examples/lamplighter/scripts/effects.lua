-- Sparks and sounds, for every script to share.
local Effects = {
    fire = { 1, 0.62, 0.2, 1 },
    steam = { 0.55, 0.75, 1, 1 },
}

---Throws sparks out in all directions from a point.
---@param x number
---@param y number
---@param count integer
---@param speed number
---@param color number[]
function Effects.burst(x, y, count, speed, color)
    for index = 1, count do
        local angle = (index + math.random()) / count * 2 * math.pi
        local thrown = speed * (0.5 + math.random() / 2)

        Prefab.spawn("prefab://spark", {
            position = { x, y },
            overrides = {
                ["spark.Sprite.color"] = color,
                ["spark.Rigidbody2D.velocity"] = {
                    thrown * math.cos(angle),
                    thrown * math.sin(angle),
                },
            },
        })
    end
end

---@param name string A file in assets/sounds.
---@param volume number
---@param semitones? number Above the sound as it was made.
function Effects.play(name, volume, semitones)
    Audio.play_once("asset://sounds/" .. name, volume, 2 ^ ((semitones or 0) / 12))
end

---Plays notes one after another.
---@param notes number[] In semitones.
function Effects.arpeggio(notes)
    for index, note in ipairs(notes) do
        Timer.after(0.08 * (index - 1), function()
            Effects.play("chime", 0.5, note)
        end)
    end
end

---Warms every window near a point, as a wave that spreads from it.
---@param x number
---@param y number
---@param radius number
function Effects.light_windows(x, y, radius)
    for _, nearby in ipairs(World.find_in_radius({ x, y, 0 }, radius)) do
        if Tags.has(nearby, "window") then
            local window_x, window_y = Transform2D.get_position(nearby)
            local distance = math.sqrt((window_x - x) ^ 2 + (window_y - y) ^ 2)

            Timer.after(distance / 12, function()
                Entity.set_enabled(nearby, true)
            end)
        end
    end
end

return Effects
