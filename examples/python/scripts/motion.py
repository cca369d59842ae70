from troupe.ecs import Component, float32


class Position(Component):
    x: float32 = 0
    y: float32 = 0


class Velocity(Component, requires=[Position]):
    x: float32 = 0
    y: float32 = 0
