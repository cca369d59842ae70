import numpy
from troupe import Bench
from troupe.ecs import Component, float32, world


class Position(Component):
    x: float32 = 0
    y: float32 = 0
    z: float32 = 0


class Velocity(Component):
    x: float32 = 1
    y: float32 = 2
    z: float32 = 3


size = Bench.size()
moving = world.query(Position, Velocity)

if Bench.is_bare():
    positions = numpy.zeros((size, 3), numpy.float32)
    velocities = numpy.tile(numpy.array([1, 2, 3], numpy.float32), (size, 1))

    def on_update(dt: float) -> None:
        position = positions
        position += velocities * dt

    def on_destroy() -> None:
        Bench.report(positions.sum(dtype=float))

else:
    world.spawn_batch(size, Position, Velocity)

    def on_update(dt: float) -> None:
        for batch in moving.batches():
            position = batch.get_mut(Position)
            position += batch.get(Velocity) * dt

    def on_destroy() -> None:
        Bench.report(sum(batch.get(Position).sum(dtype=float) for batch in moving.batches()))
