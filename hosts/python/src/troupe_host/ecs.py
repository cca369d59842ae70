"""The package that scripts import as `troupe.ecs`."""

from types import ModuleType
from typing import Annotated

from . import native
from .components import SIZED_TYPES, Component, Handle, Relationship, Stored, by_name
from .components import Vec2, Vec3, Vec4
from .queries import Query
from .spawning import Each, Part
from .world import Commands, World


def find_component(name: str) -> type[Component]:
    if not name.startswith("__"):
        try:
            return by_name(name)
        except native.Error:
            pass
    raise AttributeError(f"the world has no component called {name!r}")


components = ModuleType("troupe.ecs.components", "The world's components, by name.")
vars(components)["__getattr__"] = find_component

members: dict[str, object] = {
    "Batch": native.Batch,
    "Column": native.Column,
    "Commands": Commands,
    "Component": Component,
    "Each": Each,
    "Handle": Handle,
    "Part": Part,
    "Query": Query,
    "Relationship": Relationship,
    "Vec2": Vec2,
    "Vec3": Vec3,
    "Vec4": Vec4,
    "World": World,
    "component": by_name,
    "components": components,
    "world": World(),
}
for builtin in ("ChildOf", "Disabled", "Name"):
    members[builtin] = by_name("troupe." + builtin)
for title, stored in SIZED_TYPES.items():
    members[title] = Annotated[float if title.startswith("float") else int, Stored(stored)]

public = ModuleType("troupe.ecs", "Components, queries and systems.")
vars(public).update(members, __all__=list(members))
