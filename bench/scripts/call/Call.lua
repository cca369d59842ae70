-- The bare native function is math.max.

local larger = Bench.is_bare() and math.max or Bench.larger
local size = Bench.size()

function on_update()
    local call, sum = larger, 0.0
    for index = 0, size - 1 do
        sum = sum + call(index, 0.5)
    end
    Bench.report(sum)
end
