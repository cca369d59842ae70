import math

from troupe import Bench

# The bare function is math.copysign: a built-in of two floats, called with no tuple. It gives i.
larger = math.copysign if Bench.is_bare() else Bench.larger
size = Bench.size()


def on_update(dt: float) -> None:
    call = larger
    total = 0.5
    for i in range(1, size):
        total += call(i, 0.5)
    Bench.report(total)
