"""What the plug-in's C++ asks of this package."""

import os
from collections.abc import Mapping
from types import CodeType, FunctionType
from typing import Any

from . import compiler, modules, native
from .failures import explain
from .handles import Opaque, Properties, ScenePath, Subscription

__all__ = ["Opaque", "ScenePath", "Subscription", "explain"]

VARIABLE_ARGUMENTS = 0x04  # Of a code object's flags. `inspect` is slow to import.


class Instance:
    """One running copy of a file."""

    listed: modules.Listed | None = None

    def __init__(
        self, source: "native.Source", entity_id: str | None, authored: dict[str, Any]
    ) -> None:
        path, version, _ = source
        self.properties = Properties()
        vars(self.properties).update(authored, entity_id=entity_id)

        # A script with no owner is also a module, and `import` gives the others these globals.
        imported = modules.imported.get(version) if entity_id is None else None
        module = imported.module if imported else modules.make_module(path)
        self.globals = vars(module)
        self.globals["self"] = self.properties

        if imported is None:
            self.listed = modules.Listed(module, version if entity_id is None else None)
            self.run(compiler.code_of(source), authored)
        self.apply_schema(entity_id)

    def run(self, code: CodeType, authored: dict[str, Any]) -> None:
        self.globals[compiler.OVERRIDES] = dict(authored)
        try:
            exec(code, self.globals)
        except BaseException:
            self.listed = None
            raise

    def apply_schema(self, entity_id: str | None) -> None:
        if (schema := self.globals.get("property_schema")) is None:
            return

        complete = native.apply_schema(schema)
        vars(self.properties).update(complete, entity_id=entity_id)
        for name in self.globals.get("__annotations__", ()):
            if name in complete:
                self.globals.setdefault(name, complete[name])


def check(source: "native.Source") -> None:
    compiler.code_of(source)


def forget(version: int) -> None:
    compiler.forget(version)
    modules.forget(version)


def close() -> None:
    modules.close()


def parameters_of(hook: object) -> tuple[bool, bool]:
    """Whether it takes `self`, and whether it has room for an argument."""
    if not isinstance(hook, FunctionType):
        return False, True

    code = hook.__code__
    takes_self = code.co_argcount > 0 and code.co_varnames[0] == "self"
    return takes_self, code.co_argcount > takes_self or bool(code.co_flags & VARIABLE_ARGUMENTS)


def as_plain(value: Any) -> object:
    """The data that an object of no built-in type stands for, or else that object."""
    if isinstance(value, native.Column):
        value = value._array()
    if hasattr(type(value), "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value


def find_numpy() -> Any:
    try:
        import numpy
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "using a column as an array needs NumPy: install python3-numpy, or use the "
            "memoryview that is its `data`",
            name="numpy",
        ) from error
    return numpy
