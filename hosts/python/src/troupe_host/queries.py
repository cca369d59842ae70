"""Queries, which give their matches an entity at a time or a batch of columns at a time."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from types import GenericAlias
from typing import Any

from . import native
from .components import by_name, operations, record_of
from .handles import Subscription
from .storage import fetch, fetch_each, handle_of


def term_of(given: Any, role: str | None = None) -> tuple[int, Any, str | None]:
    """Of a class, or of a link, which also gives its target."""
    record = record_of(given)
    is_one_link = record.is_link and not isinstance(given, type)
    return record.number, given.target if is_one_link else None, role


def column_of(given: Any, entities: list[int]) -> Iterator[Any]:
    if isinstance(given, type):
        return fetch_each(given, entities)
    target = handle_of(given.target)
    return (fetch(given.__class__, entity, target) for entity in entities)


class Query:
    """The entities that have some components, now or whenever it is next used."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(
        self,
        *components: Any,
        having: Iterable[Any] = (),
        without: Iterable[Any] = (),
        any_of: Iterable[Any] = (),
        changed: Iterable[Any] = (),
        include_disabled: bool = False,
    ) -> None:
        roles = {
            "with": (*components, *having),
            "without": tuple(without),
            "any": tuple(any_of),
            "changed": tuple(changed),
            "disabled_too": (by_name("troupe.Disabled"),) if include_disabled else (),
        }
        for given in chain(*roles.values()):
            if not record_of(given).is_link and not isinstance(given, type):
                raise TypeError(f"a query takes the class {type(given).__name__}, not an instance")

        self._components = components
        terms = (term_of(given, role) for role, listed in roles.items() for given in listed)
        self._terms = list(chain.from_iterable(terms))
        self._native = native.terms(self._terms, bool(roles["changed"]))

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        # With no generator in the chain, leaving a `for` frees the loop, and so ends it, at once.
        return chain.from_iterable(map(self._rows_of, self.batches()))

    def _rows_of(self, batch: native.Batch) -> Iterator[tuple[Any, ...]]:
        entities = batch.entities
        return zip(entities, *(column_of(given, entities) for given in self._components))

    def batches(self) -> Iterator[native.Batch]:
        return native.loop(self._native)

    def entities(self) -> list[int]:
        return [entity for batch in self.batches() for entity in batch.entities]

    def count(self) -> int:
        return int(operations.count(*self._terms))

    def on_enter(self, callback: Callable[[int], object]) -> Subscription:
        return self._watch(for_each(callback), None)

    def on_leave(self, callback: Callable[[int], object]) -> Subscription:
        return self._watch(None, for_each(callback))

    def _watch(self, entered: object, left: object) -> Subscription:
        subscription: Subscription = operations.watch(entered, left, *self._terms)
        return subscription


def for_each(callback: Callable[[int], object]) -> Callable[[list[int]], None]:
    if not callable(callback):
        raise TypeError(f"expected a function, but found {callback!r}")

    def tell(entities: list[int]) -> None:
        for entity in entities:
            callback(entity)

    return tell


# How NumPy's own functions take a column. Its operators are in C++.


def as_array(column: native.Column, dtype: Any = None, copy: bool | None = None) -> Any:
    array = column._array()
    return array.astype(dtype or array.dtype, copy=bool(copy))


def apply_ufunc(_: native.Column, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
    def plain(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(plain, value))
        return value._array() if isinstance(value, native.Column) else value

    return getattr(ufunc, method)(*plain(inputs), **{key: plain(options[key]) for key in options})


def describe(column: native.Column) -> str:
    try:
        return f"Column({column._array()})"
    except (native.Error, TypeError, ImportError):
        return "Column(...)"


setattr(native.Column, "__array__", as_array)
setattr(native.Column, "__array_ufunc__", apply_ufunc)
setattr(native.Column, "__repr__", describe)
