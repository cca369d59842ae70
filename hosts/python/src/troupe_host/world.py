"""The world, as scripts see it. What each method promises is in the stubs that `troupe sdk` writes,
and in docs/languages/python-ecs.md."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from . import native, spawning
from .components import items_of, operations, record_of
from .handles import Subscription
from .queries import Query, term_of
from .storage import RESOURCES, fetch, handle_of

Observer = Callable[..., object]


class Commands:
    """The four changes, which the world makes and its queue records."""

    _queued = True

    def spawn(self, *components: Any) -> int:
        return int(operations.spawn(self._queued, *items_of(components)))

    def destroy(self, entity: Any) -> None:
        operations.destroy(self._queued, entity)

    def set(self, entity: Any, *components: Any) -> None:
        operations.set(self._queued, entity, *items_of(components))

    def remove(self, entity: Any, *components: Any) -> None:
        terms = (part for given in components for part in term_of(given))
        operations.remove(self._queued, entity, *terms)


def place_of(entity: Any, component: Any) -> tuple[int, int, int | None]:
    """`component` is a class, or a link that says which target."""
    record = record_of(component)
    if not record.is_link or isinstance(component, type):
        return record.number, handle_of(entity), None

    # No link leads to the handle 1, whose generation is 0. A target of 0 would mean the first link.
    return record.number, handle_of(entity), handle_of(component.target) or 1


def get(entity: Any, component: Any, mark: bool, required: bool) -> Any:
    number, handle, target = place_of(entity, component)
    if not native.find(number, handle, target, mark):
        if not required:
            return None
        if handle == 0:
            raise native.Error(f"there is no entity {entity!r}")
    return fetch(component if isinstance(component, type) else component.__class__, handle, target)


def observe(event: str, component: Any) -> Callable[[Observer], Subscription]:
    record = record_of(component)

    def subscribe(observer: Observer) -> Subscription:
        if not callable(observer):
            raise TypeError(f"expected a function, but found {observer!r}")
        tell = observer if record.is_link else lambda entity, _: observer(entity)
        subscription: Subscription = operations.observe(event, record.number, tell)
        return subscription

    return subscribe


class World(Commands):
    _queued = False
    commands = Commands()

    # Reading

    def alive(self, entity: Any) -> bool:
        return bool(operations.alive(entity))

    def has(self, entity: Any, component: Any) -> bool:
        return native.find(*place_of(entity, component), False)

    def get(self, entity: Any, component: Any) -> Any:
        return get(entity, component, False, True)

    def get_mut(self, entity: Any, component: Any) -> Any:
        return get(entity, component, True, True)

    def try_get(self, entity: Any, component: Any) -> Any:
        return get(entity, component, False, False)

    def mark_dirty(self, entity: Any, component: Any) -> None:
        native.find(*place_of(entity, component), True)

    def targets(self, entity: Any, relationship: Any) -> list[int]:
        return list(operations.targets(entity, record_of(relationship).number))

    def sources(self, entity: Any, relationship: Any) -> list[int]:
        return list(operations.sources(entity, record_of(relationship).number))

    # Queries, observers and systems

    def query(self, *components: Any, **filters: Any) -> Query:
        return Query(*components, **filters)

    def on_add(self, component: Any) -> Callable[[Observer], Subscription]:
        return observe("add", component)

    def on_set(self, component: Any) -> Callable[[Observer], Subscription]:
        return observe("set", component)

    def on_remove(self, component: Any) -> Callable[[Observer], Subscription]:
        return observe("remove", component)

    def system(
        self, run: Any = None, /, *, phase: str = "Update", order: int = 0, name: str | None = None
    ) -> Any:
        def add(function: Any) -> Any:
            title = getattr(function, "__name__", "") if name is None else name
            return operations.add_system(title, phase, order, function)

        return add if run is None else add(run)

    @contextmanager
    def defer(self) -> Iterator[None]:
        scope = operations.defer()
        try:
            yield
        finally:
            if native.accessible():
                operations.close(scope)

    # Batches, copies and prefabs

    def spawn_batch(self, count: int, *components: Any) -> list[int]:
        return spawning.spawn_batch(count, components)

    def destroy_batch(self, entities: Iterable[Any]) -> None:
        with self.defer():
            for entity in entities:
                operations.destroy(False, entity)

    def clone(self, entity: Any) -> int:
        return int(operations.clone(entity))

    def add_prefab(
        self, name: str, *components: Any, children: Iterable[spawning.Part] = ()
    ) -> None:
        spawning.add_prefab(name, spawning.Part(*components, children=children))

    def capture_prefab(self, name: str, entity: Any) -> None:
        operations.add_prefab(name, entity)

    def spawn_prefab(self, name: str, *overrides: Any) -> int:
        return spawning.spawn_prefab(name, overrides)

    # Resources and metadata

    def set_resource(self, *components: Any) -> None:
        operations.set_resource(*items_of(components))

    def resource(self, component: Any) -> Any:
        record_of(component)
        return fetch(component, RESOURCES)

    def try_resource(self, component: Any) -> Any:
        exists = native.find(record_of(component).number, RESOURCES, None, False)
        return fetch(component, RESOURCES) if exists else None

    def metadata(self, entity: Any, key: str) -> Any:
        return operations.metadata(entity, key)

    def set_metadata(self, entity: Any, key: str, data: Any) -> None:
        operations.set_metadata(entity, key, data)
