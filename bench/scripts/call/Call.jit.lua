-- The bare native function is bare_larger, called through the FFI from a compiled loop.

local ffi = require("ffi")
ffi.cdef("double bare_larger(double first, double second);")

-- Its functions do not keep a library loaded, so it is kept on the instance.
self.library = ffi.load(Bench.library())

local larger = Bench.is_bare() and self.library.bare_larger or Bench.larger
local size = Bench.size()

function on_update()
    local sum = 0
    for index = 0, size - 1 do
        sum = sum + larger(index, 0.5)
    end
    Bench.report(sum)
end
