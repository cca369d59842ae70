import gc
from dataclasses import field

from helper import EDITION, word
from troupe import Entity, Error, Events, Tags, Timer
from troupe.ecs import Component, float32, world

property_schema = {"hat": {"type": "entity"}, "fails": {"type": "boolean", "default": False}}

fails = False
last_seen = ""


class Heat(Component):
    degrees: float32 = 0


class Diary(Component):
    entries: list[str] = field(default_factory=list)


def strike() -> None:
    spark = Entity.spawn({"name": word(), "components": {"Transform2D": {}}})
    Entity.destroy_after(spark, 0.2)
    world.set(spark, Heat(900), Diary([word()]))
    Events.emit("spark", spark, {"word": word()})

    try:
        Tags.add(word(), "lost")
    except Error:
        return
    raise AssertionError("a call that should be refused was not")


def see(other: str, *_: object) -> None:
    global last_seen
    last_seen = other


def on_start() -> None:
    hot = world.query(Heat)

    @world.system(phase="Update")
    def cool(dt: float) -> None:
        for _, heat in hot:
            heat.degrees = 800

    Timer.every(0.4, strike)
    Timer.after(1e9, strike)
    Events.on(word(), strike)
    Events.on("spark", see)

    if fails:
        Tags.add("nobody-at-all", "lost")


def on_trigger_enter(other: str) -> None:
    see(other)


def on_edition() -> None:
    print("edition 0." + EDITION)


def on_collect() -> None:
    gc.collect()
    print(0)
