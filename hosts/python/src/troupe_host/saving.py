"""Turns the fields of an object component into plain data and, by their annotations, back."""

import dataclasses
import enum
import sys
import typing
from collections import Counter, OrderedDict, deque
from types import NoneType, UnionType
from typing import Annotated, Any

from .handles import ScenePath

COLLECTIONS = (list, tuple, set, frozenset, deque)
MAPPINGS = (dict, Counter, OrderedDict)


def hints_of(kind: type) -> dict[str, Any]:
    """The annotation of each field. One that names something yet to be defined counts as Any."""
    hints: dict[str, Any] = {}
    for base in reversed(kind.__mro__):
        module = sys.modules.get(base.__module__)
        scope = vars(base).get("__scope__") or getattr(module, "__dict__", {})
        for name, annotation in getattr(base, "__annotations__", {}).items():
            holder = type("Holder", (), {"__annotations__": {name: annotation}})
            try:
                hints |= typing.get_type_hints(holder, scope, scope, include_extras=True)
            except NameError:
                hints[name] = Any
    return hints


def settled_hints_of(kind: type) -> dict[str, Any]:
    """Loading asks once for each entity, and by then the file has defined all that it will."""
    # Kept on the class. A cache would keep the class alive, and with it its script's globals.
    if "__hints__" not in vars(kind):
        setattr(kind, "__hints__", hints_of(kind))
    hints: dict[str, Any] = vars(kind)["__hints__"]
    return hints


def encode(value: Any, place: str) -> Any:
    if isinstance(value, enum.Enum):
        return encode(value.value, place)
    if value is None or isinstance(value, (bool, int, float, str, ScenePath)):
        return value
    if isinstance(value, (set, frozenset)):
        return sorted((encode(member, place) for member in value), key=repr)
    if isinstance(value, COLLECTIONS):
        return [encode(member, place) for member in value]

    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return {key: encode(member, f"{place}.{key}") for key, member in value.items()}
    if isinstance(value, dict):
        return [[encode(key, place), encode(member, place)] for key, member in value.items()]

    if type(value).__module__ == "numpy" and value.ndim == 0:
        return value.item()
    raise TypeError(
        f"cannot save {place}, which holds a {type(value).__name__}: give the component "
        "serialize and deserialize, or make it transient"
    )


def decode(hint: Any, data: Any) -> Any:
    kind: Any = typing.get_origin(hint) or hint
    arguments = typing.get_args(hint)

    if kind is Annotated:
        return decode(arguments[0], data)
    if kind in (typing.Union, UnionType):
        present = [argument for argument in arguments if argument is not NoneType]
        return decode(present[0], data) if len(present) == 1 else data
    return decode_class(kind, arguments, data) if isinstance(kind, type) else data


def decode_class(kind: Any, arguments: tuple[Any, ...], data: Any) -> Any:
    if data is None:
        return None
    if issubclass(kind, enum.Enum):
        return kind(data)
    if dataclasses.is_dataclass(kind):
        return kind(**decode_fields(kind, data))
    if kind in MAPPINGS:
        key_hint, member_hint = (*arguments, Any, Any)[:2]
        pairs = data.items() if isinstance(data, dict) else data
        members = {decode(key_hint, key): decode(member_hint, member) for key, member in pairs}
        return kind(members)

    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        hints = settled_hints_of(kind)
        return kind(*(decode(hints.get(key), part) for key, part in zip(kind._fields, data)))
    if kind is tuple and arguments and arguments[-1] is not Ellipsis:
        return tuple(map(decode, arguments, data))
    if kind in COLLECTIONS:
        return kind(decode(arguments[0] if arguments else Any, member) for member in data)
    return float(data) if kind is float and type(data) is int else data


def decode_fields(kind: type, data: dict[str, Any]) -> dict[str, Any]:
    """Leaves out what is no longer a field."""
    hints = settled_hints_of(kind)
    names = (field.name for field in dataclasses.fields(kind))
    return {name: decode(hints[name], data[name]) for name in names if name in data}
