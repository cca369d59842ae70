"""The standard modules that a project's code sees differently. Libraries see the real ones."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from . import native

# By name, what makes a project's module from the real one.
replacements: dict[str, Callable[[Any], ModuleType]] = {}
made: dict[str, ModuleType] = {}


def exists(name: str) -> bool:
    """Whether Python would find that top-level module outside the project."""
    if name in sys.modules or name in sys.stdlib_module_names:
        return True

    from importlib.util import find_spec

    # A program that embeds Python may have the project's own folder on its path.
    found = find_spec(name)
    return found is not None and (found.origin is not None or not any(
        folder.startswith(native.root) for folder in found.submodule_search_locations or ()))


def as_projects_see(module: ModuleType) -> ModuleType:
    name = getattr(module, "__name__", "")
    if name in replacements and name not in made:
        made[name] = replacements[name](module)
    return made.get(name, module)


def but(real: ModuleType, **members: object) -> ModuleType:
    """A module that is the real one but for those members."""
    module = ModuleType(real.__name__, real.__doc__)
    vars(module).update(members, __getattr__=lambda name: getattr(real, name))
    return module


def seeded_by_world(real: Any) -> ModuleType:
    """`random`, with no state but the world's, so that saves and checkpoints hold all of it."""

    class WorldRandom(real.Random):  # type: ignore[misc]
        def random(self) -> float:
            return (native.random() >> 11) / (1 << 53)

        def getrandbits(self, count: int) -> int:
            if count < 0:
                raise ValueError("number of bits must be non-negative")
            if count <= 64:
                return native.random() >> (64 - count)

            words = b"".join(native.random().to_bytes(8) for _ in range((count + 63) // 64))
            return int.from_bytes(words) >> (-count % 64)

        def seed(self, a: Any = None, version: int = 2) -> None:
            if a is not None:
                native.seed_random(a if isinstance(a, int) else real.Random(a).getrandbits(64))

        def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
            # The inherited one keeps a second value for its next call.
            return float(self.normalvariate(mu, sigma))

        def getstate(self, *_: object) -> NoReturn:
            raise NotImplementedError("the world holds this state; make your own random.Random")

        setstate = getstate

    generator = WorldRandom()
    functions = [name for name in real.__all__ if hasattr(generator, name)]
    return but(real, **{name: getattr(generator, name) for name in functions})


replacements["random"] = seeded_by_world
