import random

import numpy
import troupe
from motion import Position, Velocity
from troupe.ecs import Each, world

landed = 0
moving = world.query(Position, Velocity)


@world.system(phase="FixedUpdate")
def fall(dt: float) -> None:
    for batch in moving.batches():
        position, velocity = batch.get_mut(Position), batch.get_mut(Velocity)
        velocity.y -= 9.8 * dt
        position += velocity * dt


@world.system(phase="PostUpdate")
def land(dt: float) -> None:
    for batch in moving.batches():
        below = batch.get(Position).y < 0
        if below.any():
            world.destroy_batch(numpy.compress(below, batch.entities))


@moving.on_leave
def count(entity: int) -> None:
    global landed
    landed += 1


def spray(x: float, y: float, drops: int) -> None:
    generator = numpy.random.default_rng(random.getrandbits(64))
    sideways, upwards = generator.uniform(-1, 1, drops), generator.uniform(3, 5, drops)
    world.spawn_batch(drops, Position(x, y), Each(Velocity, x=sideways, y=upwards))


def on_start() -> None:
    troupe.Events.on("spray", spray)


def on_update(dt: float) -> None:
    if landed and moving.count() == 0:
        print(f"{landed} drops have landed.")
        troupe.quit()
