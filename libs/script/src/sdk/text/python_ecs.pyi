"""Components, queries and systems."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import field
from typing import Any, Generic, Literal, TypeVar, Union, dataclass_transform, overload

from troupe import EntityName, Subscription
from troupe.ecs import components as components

_A = TypeVar("_A", bound=Component)
_B = TypeVar("_B", bound=Component)
_C = TypeVar("_C", bound=Component)
_D = TypeVar("_D", bound=Component)
_E = TypeVar("_E", bound=Component)
_F = TypeVar("_F", bound=Component)
_Row = TypeVar("_Row", covariant=True)

# A class, or a link that says which target.
_Term = Union[type[_A], _A]
_Terms = Iterable[type[Component] | Relationship]

# An instance, a class for its default, or a mapping from the names of components to their fields.
_Item = Union[Component, type[Component], Mapping[str, Any]]

_Phase = Literal["PreUpdate", "FixedUpdate", "Update", "PostUpdate", "Render"]
_System = Callable[[float], object]
_Observe = Callable[[Callable[[int], object] | Callable[[int, int], object]], Subscription]

# A field of one of these types is stored at that size. A plain float or int has 64 bits.
float32 = float
float64 = float
int8 = int
int16 = int
int32 = int
int64 = int
uint8 = int
uint16 = int
uint32 = int
uint64 = int

# Of 32-bit floats.
Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Vec4 = tuple[float, float, float, float]

Handle = int
"""A field that names an entity, and follows it through clones and saves. It is None if unset."""

@dataclass_transform(field_specifiers=(field,))
class Component:
    """The base of a component's class, which thereby becomes a dataclass.

    With no fields it is a tag. With only numbers, vectors, bools, strings and handles, tables store
    its fields. With any other, or with `objects=True`, they hold its instances themselves.
    """

    def __init__(self, *fields: Any, **named: Any) -> None: ...
    def __init_subclass__(
        cls, *, name: str | None = None, requires: Iterable[Component | type[Component]] = (),
        objects: bool = False, sparse: bool = False, transient: bool = False,
        exclusive: bool = False, cascade: bool = False, abstract: bool = False,
    ) -> None: ...

class Relationship(Component):
    """The base of a kind of link. Each instance is one link, and takes its target first."""

    target: Any
    """Given as any name of an entity, and read from the world as a handle."""

class ChildOf(Relationship):
    """The hierarchy. Setting it keeps the local transform."""

class Disabled(Component):
    """Hides an entity and its descendants from queries."""

class Name(Component):
    value: str = ...

def component(name: str) -> type[Any]:
    """The class of the component with that name, whoever defined it. Raises if there is none."""

class Column:
    """One packed component, or one field of it, for each entity of a batch.

    It acts as a NumPy array over the table's own memory, with a row for each entity. Its fields are
    attributes and keys. It raises once its batch has ended.
    """

    @property
    def data(self) -> memoryview:
        """The same memory, with no need for NumPy."""
    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any: ...
    def __getattr__(self, name: str) -> Any: ...
    def __setattr__(self, name: str, values: Any) -> None: ...
    def __getitem__(self, key: Any) -> Any: ...
    def __setitem__(self, key: Any, values: Any) -> None: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...
    def __add__(self, other: Any) -> Any: ...
    def __radd__(self, other: Any) -> Any: ...
    def __iadd__(self, other: Any) -> Column: ...
    def __sub__(self, other: Any) -> Any: ...
    def __rsub__(self, other: Any) -> Any: ...
    def __isub__(self, other: Any) -> Column: ...
    def __mul__(self, other: Any) -> Any: ...
    def __rmul__(self, other: Any) -> Any: ...
    def __imul__(self, other: Any) -> Column: ...
    def __truediv__(self, other: Any) -> Any: ...
    def __rtruediv__(self, other: Any) -> Any: ...
    def __itruediv__(self, other: Any) -> Column: ...
    def __floordiv__(self, other: Any) -> Any: ...
    def __rfloordiv__(self, other: Any) -> Any: ...
    def __ifloordiv__(self, other: Any) -> Column: ...
    def __mod__(self, other: Any) -> Any: ...
    def __rmod__(self, other: Any) -> Any: ...
    def __imod__(self, other: Any) -> Column: ...
    def __pow__(self, other: Any) -> Any: ...
    def __rpow__(self, other: Any) -> Any: ...
    def __ipow__(self, other: Any) -> Column: ...
    def __matmul__(self, other: Any) -> Any: ...
    def __rmatmul__(self, other: Any) -> Any: ...
    def __imatmul__(self, other: Any) -> Column: ...
    def __and__(self, other: Any) -> Any: ...
    def __rand__(self, other: Any) -> Any: ...
    def __iand__(self, other: Any) -> Column: ...
    def __or__(self, other: Any) -> Any: ...
    def __ror__(self, other: Any) -> Any: ...
    def __ior__(self, other: Any) -> Column: ...
    def __xor__(self, other: Any) -> Any: ...
    def __rxor__(self, other: Any) -> Any: ...
    def __ixor__(self, other: Any) -> Column: ...
    def __lshift__(self, other: Any) -> Any: ...
    def __rlshift__(self, other: Any) -> Any: ...
    def __ilshift__(self, other: Any) -> Column: ...
    def __rshift__(self, other: Any) -> Any: ...
    def __rrshift__(self, other: Any) -> Any: ...
    def __irshift__(self, other: Any) -> Column: ...
    def __eq__(self, other: Any) -> Any: ...
    def __ne__(self, other: Any) -> Any: ...
    def __lt__(self, other: Any) -> Any: ...
    def __le__(self, other: Any) -> Any: ...
    def __gt__(self, other: Any) -> Any: ...
    def __ge__(self, other: Any) -> Any: ...
    def __neg__(self) -> Any: ...
    def __pos__(self) -> Any: ...
    def __abs__(self) -> Any: ...
    def __invert__(self) -> Any: ...

class Batch:
    """Matching entities that are neighbours in one table, for one turn of a loop."""

    @property
    def entities(self) -> list[int]:
        """Their handles, by row, in a new list."""
    def get(self, component: type[Component], /) -> Column:
        """A read-only column. Raises if these entities lack the component."""
    def get_mut(self, component: type[Component], /) -> Column:
        """A column to write, which is marked changed."""
    def try_get(self, component: type[Component], /) -> Column | None: ...
    def try_get_mut(self, component: type[Component], /) -> Column | None: ...
    def __len__(self) -> int: ...

class Query(Generic[_Row]):
    """The entities that have some components. Changes made during a loop apply when it ends."""

    def __iter__(self) -> Iterator[_Row]: ...
    def batches(self) -> Iterator[Batch]:
        """The matches as columns, which is far faster than an entity at a time."""
    def entities(self) -> list[int]: ...
    def count(self) -> int: ...
    def on_enter(self, callback: Callable[[int], object]) -> Subscription:
        """Calls back with each entity that begins to match, starting with those that do."""
    def on_leave(self, callback: Callable[[int], object]) -> Subscription:
        """Calls back with each that is about to stop matching, and can still be read."""

class Each:
    """In `spawn_batch`, a packed component with a sequence or an array for some of its fields."""

    def __init__(self, component: Component | type[Component], /, **fields: Any) -> None: ...

class Part:
    """A child in a prefab, with children of its own."""

    def __init__(self, *components: _Item, children: Iterable[Part] = ()) -> None: ...

class Commands:
    def spawn(self, *components: _Item) -> int:
        """Makes an entity, and gives its handle."""
    def destroy(self, entity: EntityName) -> None:
        """Destroys it and its descendants. Does nothing if it is dead."""
    def set(self, entity: EntityName, *components: _Item) -> None:
        """Attaches or replaces, in one move."""
    def remove(self, entity: EntityName, *components: type[Component] | Relationship) -> None:
        """Removes components, single links, or all the links of a relationship."""

class World(Commands):
    commands: Commands
    """Queues its changes for the end of the frame."""

    def alive(self, entity: EntityName) -> bool: ...
    def has(self, entity: EntityName, component: type[Component] | Relationship) -> bool: ...
    def get(self, entity: EntityName, component: _Term[_A]) -> _A:
        """A view of its fields, or the object itself. Raises if the entity lacks it."""
    def get_mut(self, entity: EntityName, component: _Term[_A]) -> _A:
        """The same, marked changed. A view marks its own writes, so this is for objects."""
    def try_get(self, entity: EntityName, component: _Term[_A]) -> _A | None: ...
    def mark_dirty(self, entity: EntityName, component: type[Component] | Relationship) -> None: ...
    def targets(self, entity: EntityName, relationship: type[Relationship]) -> list[int]:
        """What it links to, oldest first."""
    def sources(self, entity: EntityName, relationship: type[Relationship]) -> list[int]:
        """What links to it."""
    @overload
    def query(
        self, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int]]:
        """The entities with the given components, which a loop gives after each handle.

        They also have all of `having`, none of `without` and at least one of `any_of`. They have
        all of `changed`, one of which was marked since this query's last whole loop.
        """
    @overload
    def query(
        self, a: _Term[_A], /, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int, _A]]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], /, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int, _A, _B]]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], c: _Term[_C], /, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int, _A, _B, _C]]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], c: _Term[_C], d: _Term[_D], /, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int, _A, _B, _C, _D]]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], c: _Term[_C], d: _Term[_D], e: _Term[_E], /, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int, _A, _B, _C, _D, _E]]: ...
    @overload
    def query(
        self, a: _Term[_A], b: _Term[_B], c: _Term[_C], d: _Term[_D], e: _Term[_E], f: _Term[_F],
        /, *,
        having: _Terms = (), without: _Terms = (), any_of: _Terms = (), changed: _Terms = (),
        include_disabled: bool = False,
    ) -> Query[tuple[int, _A, _B, _C, _D, _E, _F]]: ...
    def on_add(self, component: type[Component]) -> _Observe:
        """Decorates an observer, which takes the entity and, of a relationship, the target."""
    def on_set(self, component: type[Component]) -> _Observe: ...
    def on_remove(self, component: type[Component]) -> _Observe: ...
    @overload
    def system(
        self, run: _System, /, *, phase: _Phase = "Update", order: int = 0, name: str | None = None
    ) -> Subscription:
        """Calls back with `dt` in that phase of each frame. A lower order is earlier."""
    @overload
    def system(
        self, /, *, phase: _Phase = "Update", order: int = 0, name: str | None = None
    ) -> Callable[[_System], Subscription]: ...
    def defer(self) -> AbstractContextManager[None]:
        """Holds changes back until the `with` ends."""
    def spawn_batch(self, count: int, *components: _Item | Each) -> list[int]:
        """Spawns all or none, each with its own copy of the components."""
    def destroy_batch(self, entities: Iterable[EntityName]) -> None: ...
    def clone(self, entity: EntityName) -> int:
        """Copies its subtree, under the same parent."""
    def add_prefab(self, name: str, *components: _Item, children: Iterable[Part] = ()) -> None:
        """Keeps a tree of entities to spawn, in place of any other of that name."""
    def capture_prefab(self, name: str, entity: EntityName) -> None:
        """The same, from a copy of an entity's subtree."""
    def spawn_prefab(self, name: str, *overrides: _Item) -> int:
        """An instance replaces the root's component. A mapping overrides only its fields."""
    def set_resource(self, *components: _Item) -> None:
        """Makes each the world's one value of its class."""
    def resource(self, component: type[_A]) -> _A: ...
    def try_resource(self, component: type[_A]) -> _A | None: ...
    def metadata(self, entity: EntityName, key: str) -> Any:
        """A copy of the data under that key, or None."""
    def set_metadata(self, entity: EntityName, key: str, data: Any) -> None:
        """Keeps plain data on an entity. None erases it."""

world: World
