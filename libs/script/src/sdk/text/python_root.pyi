from troupe import ecs as ecs

_Item = _typing.TypeVar("_Item", covariant=True)

class _Listable(_typing.Protocol):
    def tolist(self) -> _typing.Any: ...

# A list, a tuple, a range, or an array of NumPy's or the standard library's.
_Several = _typing.Union[_abc.Sequence[_Item], _Listable]

class Error(Exception):
    """Troupe refused a call, and changed nothing."""

class ScenePath:
    """Names from a root of the scene down, which are looked up at each use."""

    def __getattr__(self, name: str) -> ScenePath: ...
    def __getitem__(self, name: str) -> ScenePath: ...

EntityName = _typing.Union[int, str, ScenePath, None]
"""A handle, a stable id, a path, or None for the script's own entity."""

class Subscription:
    """A timer, listener, observer or system. It ends with its script, if not before."""

    def cancel(self) -> bool:
        """Ends it, and says whether it was still active."""

class Properties:
    """The properties of one instance of a script, with its schema's defaults."""

    entity_id: str | None
    """The stable id of its entity; None if it has none."""

    def __getattr__(self, name: str) -> _typing.Any: ...
    def __setattr__(self, name: str, value: _typing.Any) -> None: ...
    def __getitem__(self, name: str) -> _typing.Any: ...

self: Properties
"""A global of every script. Importing it only tells editors so."""
