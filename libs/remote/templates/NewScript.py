import troupe

property_schema = {
    "speed": {"type": "number", "default": 1},
}

speed: float = 1


def on_start() -> None:
    print(f"{troupe.entity_id()} has started, at speed {speed:g}")


def on_update(dt: float) -> None:
    """`dt` is the frame's length, in seconds."""
