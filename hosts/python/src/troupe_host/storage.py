"""Reaching what an entity holds: a view of fields that a table stores, or an object itself."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from typing import Any

from . import native
from .components import Component, defaults_of, object_from, operations, record_of
from .handles import Opaque

RESOURCES = -1  # The handle that stands for the world's resources.


def handle_of(entity: Any) -> int:
    """Zero, which is never alive, if no entity has that name."""
    return entity if type(entity) is int and entity >= 0 else operations.handle(entity) or 0


def fetch(kind: Any, entity: int, target: int | None = None) -> Any:
    """Raises if the entity lacks the component."""
    record = kind.__record__
    if not native.find(record.number, entity, target, False):
        native.read(record.number, entity, target)  # For Troupe's words on what is wrong.
    if record.is_link and target is None:
        target = operations.targets(entity, record.number)[0]

    if record.layout == "tag":
        return kind(target) if record.is_link else kind()
    if record.layout != "object":
        return native.view(record.number, entity, target, record.view)
    if record.is_foreign:
        raise native.Error(f"{record.name} holds objects of another language")

    value = native.read(record.number, entity, target)
    if not isinstance(value, Component):
        value = object_from(kind, value)
        native.write(record.number, entity, target, Opaque(value))
    elif not isinstance(value, kind):
        # Its definition has run again since, perhaps with more fields.
        value.__class__ = kind
        for name, default in defaults_of(kind).items():
            vars(value).setdefault(name, default)

    if record.is_link:
        value.target = target
    return value


def fetch_each(kind: Any, entities: list[int]) -> Iterator[Any]:
    """For entities that are known to have the component."""
    record = record_of(kind)
    if record.view is object or record.is_link:
        return map(partial(fetch, kind), entities)
    return map(native.view, repeat(record.number), entities, repeat(None), repeat(record.view))
