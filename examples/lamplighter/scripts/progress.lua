-- The score and the tallies. They live in a component on a persistent entity, and not in Lua
-- variables, so that they outlast a change of scene and go into saves.
local Progress = { slot = "lamplighter" }

local keeper = "game/keeper"

---@return table<string, number>
function Progress.get()
    return Components.get(keeper, "Progress")
end

---@param amounts table<string, number> What to add to each tally.
function Progress.add(amounts)
    local tallies = Progress.get()
    for name, amount in pairs(amounts) do
        tallies[name] = tallies[name] + amount
    end
    Components.set(keeper, "Progress", tallies)
end

function Progress.reset()
    Components.remove(keeper, "Progress")
    Components.set(keeper, "Progress")
end

---@return string
function Progress.time_taken()
    local seconds = math.floor(Progress.get().seconds)
    return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return Progress
