"""Components as classes: defining them, and finding those that others defined."""

import copy
import dataclasses
import sys
import typing
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import MappingProxyType, NoneType, SimpleNamespace, UnionType
from typing import Annotated, Any, ClassVar

from . import native, saving, sdk
from .handles import Opaque

operations: Any = SimpleNamespace(**{row[1]: sdk.function_for(row) for row in native.operations})


@dataclasses.dataclass(frozen=True)
class Stored:
    """Marks an annotation with the type that a table holds it as."""

    name: str


Handle = Annotated[int, Stored("entity")]
Vec2 = Annotated[tuple[float, float], Stored("vec2")]
Vec3 = Annotated[tuple[float, float, float], Stored("vec3")]
Vec4 = Annotated[tuple[float, float, float, float], Stored("vec4")]

PLAIN_TYPES: dict[Any, str] = {float: "double", int: "int64_t", bool: "bool", str: "string"}
SIZED_TYPES = {"float32": "float", "float64": "double"} | {
    f"{sign}int{bits}": f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)
}


@dataclasses.dataclass
class Record:
    """What is known of one class. A component has a new class each time its definition runs."""

    name: str
    number: int
    layout: str  # tag, scalar, fields or object
    is_link: bool
    fields: dict[str, str]  # The stored name of each attribute.
    default: Any = None  # As the operations take it.
    lacks_default: bool = False
    view: type = object
    is_foreign: bool = False  # Its objects are another language's.


# By name, the class of the most recent definition.
newest: dict[str, type["Component"]] = {}


class Component:
    """The base of a component's class, which thereby becomes a dataclass."""

    __record__: ClassVar[Record]
    __component__: ClassVar[int]  # The record's number, for the C++ of batches.

    def __init_subclass__(cls, *, abstract: bool = False, **options: Any) -> None:
        super().__init_subclass__()
        if issubclass(cls, native.Place):
            return

        dataclasses.dataclass(cls)
        setattr(cls, "__scope__", getattr(sys.modules.get(cls.__module__), "__dict__", {}))
        if not abstract:
            adopt(cls, vars(cls).get("__record__") or define(cls, **options))
        elif options or hasattr(cls, "__record__"):
            raise TypeError(f"{cls.__name__} is abstract, and takes no options or concrete base")


class Relationship(Component, abstract=True):
    """The base of a kind of link. Each instance is one link, to its `target`."""

    target: Any


def record_of(kind: Any) -> Record:
    try:
        record: Record = kind.__record__
    except AttributeError:
        raise TypeError(f"expected a component, but found {kind!r}") from None
    return record


def own_fields(kind: Any) -> list["dataclasses.Field[Any]"]:
    fields = list(dataclasses.fields(kind))
    return fields[1:] if issubclass(kind, Relationship) else fields


def stored_type(annotation: Any) -> str | None:
    """None if a table cannot hold it."""
    arguments = typing.get_args(annotation)
    if typing.get_origin(annotation) is Annotated:
        marks = (mark.name for mark in arguments if isinstance(mark, Stored))
        return next(marks, None) or stored_type(arguments[0])
    if typing.get_origin(annotation) in (typing.Union, UnionType):
        present = [stored_type(argument) for argument in arguments if argument is not NoneType]
        return "entity" if present == ["entity"] else None
    if not isinstance(annotation, type):
        return None
    if annotation.__module__ == "numpy":
        return SIZED_TYPES.get(annotation.__name__)
    return PLAIN_TYPES.get(annotation)


def defaults_of(kind: type) -> dict[str, Any]:
    defaults = {}
    for field in own_fields(kind):
        if field.default is not dataclasses.MISSING:
            defaults[field.name] = field.default
        elif field.default_factory is not dataclasses.MISSING:
            defaults[field.name] = field.default_factory()
    return defaults


def define(
    kind: type[Component],
    *,
    name: str | None = None,
    requires: Iterable[Any] = (),
    objects: bool = False,
    sparse: bool = False,
    transient: bool = False,
    exclusive: bool = False,
    cascade: bool = False,
) -> Record:
    name = kind.__name__ if name is None else name
    is_link = issubclass(kind, Relationship)
    hints = saving.hints_of(kind)
    types = {field.name: stored_type(hints[field.name]) for field in own_fields(kind)}
    serializes = hasattr(kind, "serialize")

    if (exclusive or cascade) and not is_link:
        raise TypeError(f"{name} is not a Relationship, so it cannot be exclusive or cascade")
    if serializes != hasattr(kind, "deserialize"):
        raise TypeError(f"{name} needs both serialize and deserialize, or neither")
    if serializes and transient:
        raise TypeError(f"{name} is transient, so it is never saved and cannot have serialize")

    if objects or None in types.values() or (serializes and not types):
        layout = "object"
    else:
        layout = "fields" if types else "tag"

    definition = {
        "name": name,
        "layout": layout,
        "relationship": is_link,
        "sparse": bool(sparse) and not is_link,
        "transient": bool(transient),
        "exclusive": bool(exclusive),
        "cascade": bool(cascade),
    }
    default = None
    if layout == "fields":
        definition["fields"] = [{"name": key, "type": stored} for key, stored in types.items()]
        default = defaults_of(kind)

    needed = [part for required in requires for part in requirement_of(required)]
    converters = converters_for(name, layout, serializes, transient)
    number = operations.define(definition, default, *converters, *needed)
    lacks_default = layout == "object" and any(
        field.init and field.default is field.default_factory is dataclasses.MISSING
        for field in own_fields(kind)
    )
    fields = {key: key for key in types}
    return Record(name, number, layout, is_link, fields, default, lacks_default)


def adopt(kind: type[Component], record: Record) -> None:
    kind.__record__ = record
    kind.__component__ = record.number
    if record.layout in ("fields", "scalar"):
        record.view = view_class(kind, record)
    newest[record.name] = kind


def view_class(kind: type[Component], record: Record) -> type:
    """A subclass whose fields are an entity's own, so that methods and properties work on those."""

    def snapshot(view: Any) -> Component:
        plain = object.__new__(kind)
        for field in dataclasses.fields(kind):
            setattr(plain, field.name, getattr(view, field.name))
        return plain

    members: dict[str, Any] = {
        attribute: native.field(index if record.layout == "fields" else None)
        for index, attribute in enumerate(record.fields)
    }
    if record.is_link:
        members["target"] = vars(native.Place)["__target__"]

    # With `__class__`, a view compares, prints and is replaced as its dataclass is.
    members["__class__"] = kind
    members["__reduce_ex__"] = lambda view, protocol: snapshot(view).__reduce_ex__(protocol)
    return type(kind.__name__, (native.Place, kind), members)


# Objects, saves and copies


def blank(kind: type[Component], members: Mapping[str, Any]) -> Component:
    """An object made without `__init__`, with the defaults of the fields that are not given."""
    made = object.__new__(kind)
    for key, member in (defaults_of(kind) | dict(members)).items():
        setattr(made, key, member)
    return made


def object_from(kind: Any, data: Any) -> Component:
    """For a component that arrived as its default, which is None, or as saved data."""
    if data is None:
        made: Component = kind(None) if issubclass(kind, Relationship) else kind()
    elif hasattr(kind, "deserialize"):
        made = kind.deserialize(data)
    else:
        made = blank(kind, saving.decode_fields(kind, data))
    return made


def converters_for(
    name: str, layout: str, serializes: bool, transient: bool
) -> list[Callable[[Any], Any] | None]:
    """The functions that save, load and copy a value. They outlive any one definition."""

    def save_object(value: Any) -> Any:
        if not isinstance(value, Component):
            value = object_from(newest[name], value)
        if hasattr(value, "serialize"):
            return value.serialize()
        return {
            field.name: saving.encode(getattr(value, field.name), f"{name}.{field.name}")
            for field in own_fields(type(value))
        }

    def save_fields(stored: dict[str, Any]) -> Any:
        return getattr(blank(newest[name], stored), "serialize")()

    def load_fields(data: Any) -> Any:
        return value_of(object_from(newest[name], data))

    if layout == "object":
        return [None if transient else save_object, None, lambda old: Opaque(copy.deepcopy(old))]
    return [save_fields, load_fields, None] if serializes else [None] * 3


# Items, as the operations take them: a component's number, a target and a value.


def value_of(instance: Any) -> Any:
    record = instance.__record__
    if record.layout == "fields":
        return {stored: getattr(instance, key) for key, stored in record.fields.items()}
    if record.layout == "object":
        return Opaque(instance)
    return instance.value if record.layout == "scalar" else None


def default_item(kind: Any) -> tuple[int, None, Any]:
    """A default object is made when it is first read, which would be too late to fail."""
    record = record_of(kind)
    if record.lacks_default:
        raise TypeError(f"{record.name} has a field with no default, so it needs an instance")
    return record.number, None, record.default


def requirement_of(required: Any) -> tuple[int, None, Any]:
    record = record_of(required)
    if isinstance(required, type):
        return default_item(required)
    if record.layout == "object":
        raise TypeError(f"every entity would share that {record.name}: require its class")
    return record.number, None, value_of(required)


def items_of(components: Iterable[Any]) -> list[Any]:
    """Each is an instance, a class for its default, or a mapping from names to fields."""
    items: list[Any] = []
    for given in components:
        if isinstance(given, Component):
            record = record_of(given)
            items += record.number, getattr(given, "target") if record.is_link else None
            items.append(value_of(given))
        elif isinstance(given, Mapping):
            items += (part for name in given for part in item_from_data(name, given[name]))
        else:
            items += default_item(given)
    return items


def item_from_data(name: str, data: Any) -> tuple[int, Any, Any]:
    kind: Any = by_name(name)
    record = kind.__record__
    if data is None:
        return default_item(kind)
    if record.layout == "scalar":
        return record.number, None, data

    fields = dict(data)
    target = fields.pop("target", None) if record.is_link else None
    if record.layout == "object":
        if hasattr(kind, "deserialize"):
            return record.number, target, Opaque(kind.deserialize(fields))
        links = {"target": target} if record.is_link else {}
        return record.number, target, Opaque(kind(**links, **fields))
    return record.number, target, (record.default or {}) | fields


# The components of the engine, the project and other languages


def frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: frozen(member) for key, member in value.items()})
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def by_name(name: str) -> type[Component]:
    """The class of the component with that name, whoever defined it."""
    if name in newest:
        return newest[name]

    number = operations.find_component(name)
    if number is None:
        raise native.Error(f"there is no component called {name!r}")

    described = operations.describe(number)
    layout, is_link, initial = described["layout"], described["relationship"], described["initial"]
    initial = {"value": initial} if layout == "scalar" else initial or {}
    fields = {sdk.identifier_for(key): key for key in described["fields"] or initial}
    record = Record(name, number, layout, is_link, fields, is_foreign=layout == "object")

    members = {
        attribute: dataclasses.field(default_factory=partial(frozen, initial[key]))
        for attribute, key in fields.items()
    }
    members.update(
        __annotations__=dict.fromkeys(fields, Any),
        __module__="troupe.ecs.components",
        __record__=record,
    )
    base = Relationship if is_link else Component
    return type(sdk.identifier_for(name.removeprefix("troupe.")), (base,), members)
