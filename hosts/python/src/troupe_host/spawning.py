"""Spawning many entities from one description: batches and prefabs."""

import array
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from . import native
from .components import items_of, operations, record_of

TYPE_CODES = {"bool": "B", "float": "f", "double": "d", "entity": "q"} | {
    f"{sign}int{bits}_t": code.upper() if sign else code
    for sign in ("", "u")
    for bits, code in ((8, "b"), (16, "h"), (32, "i"), (64, "q"))
}


class Each:
    """In `spawn_batch`, a packed component with a sequence or an array for some of its fields."""

    def __init__(self, component: Any, /, **fields: Any) -> None:
        self.component = component
        self.fields = fields

    def columns(self) -> list[Any]:
        record = record_of(self.component)
        packed = operations.describe(record.number)["packed"]
        if packed is None:
            raise native.Error(f"{record.name} is not packed, so it has no columns to fill")

        lanes = {lane["name"]: lane for lane in packed["lanes"]}
        columns: list[Any] = []
        for field, values in self.fields.items():
            if field not in record.fields:
                raise TypeError(f"{record.name} has no field {field!r}")
            name = record.fields[field]
            columns += record.number, name, pack(values, lanes[name], f"{record.name}.{field}")
        return columns


def pack(values: Any, lane: Mapping[str, Any], place: str) -> bytes:
    """The values as a table holds them. One that the field cannot hold raises."""
    code = TYPE_CODES[lane["type"]]
    if not hasattr(values, "__array__"):
        values = chain.from_iterable(values) if lane["length"] else values
        if lane["type"] == "entity":
            values = (handle or 0 for handle in values)
        return array.array(code, map(bool, values) if lane["type"] == "bool" else values).tobytes()

    given = values.__array__()
    if given.shape[1:] != ((lane["length"],) if lane["length"] else ()):
        raise ValueError(f"{place} cannot be filled from an array of shape {given.shape}")

    stored = given.astype("?" if lane["type"] == "bool" else code, copy=False)
    if code not in "fd" and stored is not given and not (stored == given).all():
        raise ValueError(f"{place} cannot hold all of those values exactly")
    return bytes(stored.tobytes())


def spawn_batch(count: int, components: Iterable[Any]) -> list[int]:
    items: list[Any] = []
    columns: list[Any] = []
    for given in components:
        items += items_of([given.component if isinstance(given, Each) else given])
        columns += given.columns() if isinstance(given, Each) else ()

    spawned: list[int] = operations.spawn_batch(count, len(items) // 3, *items, *columns)
    return spawned


class Part:
    """A child in a prefab, with children of its own."""

    def __init__(self, *components: Any, children: Iterable["Part"] = ()) -> None:
        self.components = components
        self.children = tuple(children)
        for child in self.children:
            if not isinstance(child, Part):
                raise TypeError(f"a prefab's child is a Part, not {child!r}")


def add_prefab(name: str, root: Part) -> None:
    parts: list[Any] = []
    pending: list[tuple[int | None, Part]] = [(None, root)]
    while pending:
        parent, part = pending.pop()
        pending += ((len(parts), child) for child in reversed(part.children))
        parts.append([parent, items_of(part.components)])
    operations.define_prefab(name, parts)


def spawn_prefab(name: str, overrides: Iterable[Any]) -> int:
    fields: dict[str, Any] = {}
    whole = []
    for given in overrides:
        if isinstance(given, Mapping):
            fields.update(given)
        else:
            whole.append(given)
    return int(operations.spawn_prefab_with(name, fields or None, *items_of(whole)))
