-- Walks with the `move` action and picks up coins. The last one ends the game.
local Input = require("troupe.input")
local Transform2D = require("troupe.transform2d")

property_schema = {
    speed = { type = "number", default = 4, minimum = 0 },
    reach = { type = "number", default = 0.75, minimum = 0 },
}

---@type integer
local score = 0

---@param coin string
local function collect(coin)
    score = score + Components.get(coin, "Treasure").points
    Entity.destroy(coin)
    print(("Picked up %s. Score: %d"):format(coin, score))

    if #Tags.find_all("coin") == 0 then
        print("You win!")
        troupe.quit()
    end
end

function on_start()
    print(("Collect the %d coins."):format(#Tags.find_all("coin")))
end

---@param dt number
function on_fixed_update(dt)
    local x, y = Transform2D.get_position(self.entity_id)
    local right, up = Input.vector("move")
    x = x + right * self.speed * dt
    y = y + up * self.speed * dt
    Transform2D.set_position(self.entity_id, x, y)

    for _, nearby in ipairs(World.find_in_radius({ x, y, 0 }, self.reach)) do
        if Tags.has(nearby, "coin") then
            collect(nearby)
        end
    end
end
