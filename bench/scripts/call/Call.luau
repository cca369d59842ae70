-- The bare native function is math.max, through a variable so that it is called and not inlined.

local larger: (number, number) -> number = if Bench.is_bare() then math.max else Bench.larger
local size: number = Bench.size()

function on_update()
    local call, sum = larger, 0
    for index = 0, size - 1 do
        sum += call(index, 0.5)
    end
    Bench.report(sum)
end
