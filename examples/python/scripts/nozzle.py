from troupe import Entity, Events, Timer, Transform2D, self

drops = 100

property_schema = {
    "drops": {"type": "integer", "default": 100, "minimum": 1},
    "bursts": {"type": "integer", "default": 3, "minimum": 1},
}


def spray() -> None:
    x, y = Transform2D.get_position(self.entity_id)
    Events.emit("spray", x, y, drops)


def on_start() -> None:
    Timer.every(0.25, spray, count=self.bursts)
    Entity.destroy_after(self.entity_id, delay=1)


def on_destroy() -> None:
    print("The nozzle closes.")
