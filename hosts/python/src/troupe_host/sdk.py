"""The package that scripts import as `troupe`, made from the service table."""

import keyword
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from . import native
from .handles import Properties, ScenePath, Subscription

NAMES = ("troupe", "rustic", "demi")


def identifier_for(text: str) -> str:
    """Spells a name as `troupe sdk` does."""
    name = "".join(
        chr(byte) if byte < 128 and (chr(byte).isalnum() or chr(byte) == "_") else f"_{byte}"
        for byte in text.encode()
    )
    name = "_" + name if not text or text[0] in "0123456789" else name
    return name + "_" if keyword.iskeyword(name) else name


def signature_of(name: str, parameters: Sequence["native.Parameter"]) -> str:
    """As `help` and `inspect` read it from the start of a built-in function's documentation."""
    spelled: list[str] = []
    optional = True
    for parameter, omittable, variadic, default in reversed(parameters):
        optional = optional and omittable
        suffix = f"={default!a}" if optional and not variadic else ""
        spelled.insert(0, "*" * variadic + identifier_for(parameter) + suffix)
    return f"{name}({', '.join(spelled)})\n--\n\n"


def function_for(service: "native.Service") -> Callable[..., Any]:
    _, name, help_text, parameters, bind = service
    name = identifier_for(name)
    keywords = tuple(identifier_for(each) for each, _, variadic, _ in parameters if not variadic)
    return bind(name, signature_of(name, parameters) + help_text, keywords)


package = ModuleType("troupe", "Troupe's services.")
members = vars(package)
submodules: dict[str, ModuleType] = {}


def group_named(group: str) -> ModuleType:
    """`Tags` is also the module `troupe.tags`."""
    name, lower = identifier_for(group), identifier_for(group.lower())
    if name not in members:
        members[name] = ModuleType("troupe." + lower)
        submodules.setdefault(lower, members[name])
    module: ModuleType = members[name]
    return module


def find_member(name: str) -> Any:
    if name == "ecs":
        from .ecs import public

        return public
    if name == "self" and "self" in (importer := sys._getframe(1).f_globals):
        return importer["self"]
    if name in submodules:
        return submodules[name]
    raise AttributeError(f"module 'troupe' has no attribute {name!r}")


def import_module(name: str, asked: Sequence[str]) -> Any:
    module: Any = package
    for part in name.split(".")[1:]:
        module = getattr(module, part, None)
        if not isinstance(module, ModuleType):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    return module if asked else package


def add_services() -> None:
    for service in native.services:
        function = function_for(service)
        setattr(group_named(service[0]) if service[0] else package, function.__name__, function)


add_services()
vars(group_named("Game"))["scene"] = ScenePath(())
members.update(
    EntityName=int | str | ScenePath | None,
    Error=native.Error,
    Properties=Properties,
    ScenePath=ScenePath,
    Subscription=Subscription,
)
members["__all__"] = [name for name in members if not name.startswith("__")]
members["__getattr__"] = find_member
