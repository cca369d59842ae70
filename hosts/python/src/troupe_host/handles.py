"""The values of the SDK that are not plain data."""

from types import SimpleNamespace
from typing import Any

from . import native


class ScenePath:
    """Names from a root of the scene down, which are looked up at each use."""

    __slots__ = ("__names__",)

    def __init__(self, names: tuple[str, ...]) -> None:
        self.__names__ = names

    def __getattr__(self, name: str) -> "ScenePath":
        if name.startswith("__"):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, name: str) -> "ScenePath":
        if not isinstance(name, str):
            raise TypeError(f"an entity's name is a string, not {type(name).__name__}")
        return ScenePath((*self.__names__, name))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScenePath) and self.__names__ == other.__names__

    def __hash__(self) -> int:
        return hash(self.__names__)

    def __str__(self) -> str:
        return "/".join(self.__names__)

    def __repr__(self) -> str:
        return "Game.scene" + "".join(f"[{name!r}]" for name in self.__names__)


class Subscription:
    """A timer, listener, observer or system. It ends with its script, if not before."""

    __slots__ = ("_number",)

    def __init__(self, number: int) -> None:
        self._number = number

    def cancel(self) -> bool:
        """Ends it, and says whether it was still active."""
        return native.cancel(self._number)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Subscription) and self._number == other._number

    def __hash__(self) -> int:
        return self._number


class Properties(SimpleNamespace):
    """A script's `self`."""

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


class Opaque:
    """Has Troupe hold the object itself, even one that could pass for data or a function."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value
