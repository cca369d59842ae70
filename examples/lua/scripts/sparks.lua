-- A script with no owner. It turns each burst into sparks, and ends the run when they have faded.

local components = require("components")
local Position, Velocity, Glow = components.Position, components.Velocity, components.Glow

local SPARKS = 100

Events.on("burst", function(x, y)
    print(("%d sparks at height %.1f"):format(SPARKS, y))
    for index = 1, SPARKS do
        local angle = 2 * math.pi * index / SPARKS
        world:spawn(Position(x, y), Velocity(math.cos(angle), math.sin(angle)), Glow)
    end
end)

local moving = world:query({ include = { Position, Velocity } })

world:addSystem({
    name = "Movement",
    phase = tecs.phases.Update,
    run = function(dt)
        for archetype, length in moving:iter() do
            local positions, velocities = archetype:getMut(Position), archetype:get(Velocity)
            for row = 1, length do
                local position, velocity = positions[row], velocities[row]
                position.x = position.x + velocity.x * dt
                position.y = position.y + velocity.y * dt
            end
        end
    end,
})

local faded = 0

local glowing = world:query({
    include = { Glow },
    onEntitiesRemoved = function(_, _, _, count)
        faded = faded + count
        if faded == SPARKS then
            print("all have faded")
            troupe.quit()
        end
    end,
})

world:addSystem({
    name = "Fading",
    run = function(dt)
        for archetype, length, entities in glowing:iter() do
            local glows = archetype:getMut(Glow)
            for row = 1, length do
                glows[row] = glows[row] - dt
                if glows[row] <= 0 then
                    world:despawn(entities[row])
                end
            end
        end
    end,
})
