-- Walks with the `move` action and picks up coins. The last one ends the game.
local Input = require("troupe.input")
local Transform2D = require("troupe.transform2d")

property_schema = {
    speed = { type = "number", default = 4, minimum = 0 },
    reach = { type = "number", default = 0.75, minimum = 0 },
    bounds = { type = "vec2", default = { 6, 3 } },
}

---@param value number
---@param limit number
---@return number
local function within(value, limit)
    return math.max(-limit, math.min(value, limit))
end

---@param coin string
local function collect(coin)
    -- In a component, unlike in a variable, the score survives a save and a reload of this file.
    local score = Components.get(self.entity_id, "Score").points
    score = score + Components.get(coin, "Treasure").points
    Components.set(self.entity_id, "Score", { points = score })
    Components.set("score", "Text", { text = ("Score: %d"):format(score) })

    Entity.destroy(coin)
    print(("Picked up %s. Score: %d"):format(coin, score))

    if #Tags.find_all("coin") == 0 then
        print("You win!")
        Components.set("message", "Text", { text = "You win!", color = { 1, 0.85, 0.4, 1 } })
        Timer.after(1.5, troupe.quit)
    end
end

function on_start()
    print(("Collect the %d coins."):format(#Tags.find_all("coin")))
end

---@param dt number
function on_fixed_update(dt)
    local x, y = Transform2D.get_position(self.entity_id)
    local right, up = Input.vector("move")
    x = within(x + right * self.speed * dt, self.bounds[1])
    y = within(y + up * self.speed * dt, self.bounds[2])
    Transform2D.set_position(self.entity_id, x, y)

    for _, nearby in ipairs(World.find_in_radius({ x, y, 0 }, self.reach)) do
        -- A coin takes its children with it, and they are nearby too.
        if Entity.exists(nearby) and Tags.has(nearby, "coin") then
            collect(nearby)
        end
    end
end
