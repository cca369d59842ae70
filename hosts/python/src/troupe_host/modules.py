"""What `import` means in a project's code.

That code has builtins of its own, and so its own `__import__`. Libraries therefore never meet a
project's modules, whatever those are called, and two worlds never meet each other's. `pickle` and
`dataclasses` look a class's module up in `sys.modules`, so each is also listed there, by its whole
path and under a package that is this world's alone.
"""

import builtins
import contextlib
import importlib
import io
import itertools
import os
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from . import compiler, native, sdk, standard

# Where an absolute import looks, in order, before it looks outside the project.
SEARCHED_FOLDERS = (("scripts",), ())

BUFFERED_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)

Parts = tuple[str, ...]  # A module's path from the root, less ".py" or "/__init__.py".

importable: dict[int, ModuleType] = {}  # By version.
imported: dict[int, "Listed"] = {}  # The same, less the scripts with no owner.
namespaces: dict[Parts, ModuleType] = {}  # Folders with no __init__.py.
files: dict[Parts, str] = {}
outsiders: set[str] = set()  # Top-level names that were found outside the project.

# By name, each module and its version, oldest first. Two are shared while a reload is tried.
shared: dict[str, dict[ModuleType, int | None]] = {}
instances: dict[str, dict[ModuleType, int | None]] = {}


def claim_root() -> ModuleType:
    numbers = itertools.chain([""], itertools.count(2))
    candidates = (ModuleType(f"troupe_project{number}") for number in numbers)
    return next(root for root in candidates if sys.modules.setdefault(root.__name__, root) is root)


root = claim_root()


def qualified(parts: Parts) -> str:
    return ".".join((root.__name__, *parts))


def make_module(path: str) -> ModuleType:
    *folder, stem = os.path.splitext(path)[0].split("/")
    is_package = stem == "__init__"

    module = ModuleType(qualified((*folder,) if is_package else (*folder, stem)))
    module.__file__ = compiler.file_name(path)
    module.__package__ = qualified((*folder,))
    vars(module).update(__builtins__=vars(project_builtins), __folder__=(*folder,))
    if is_package:
        module.__path__ = []
    return module


class Listed:
    """Keeps a module in `sys.modules` while it lives and, given a version, open to `import`."""

    def __init__(self, module: ModuleType, version: int | None) -> None:
        self.module, self.name, self.version = module, module.__name__, version
        self.peers = (instances if version is None else shared).setdefault(self.name, {})
        self.peers[module] = version
        if version is not None:
            importable[version] = module
        publish(self.name)

    def __del__(self) -> None:
        del self.peers[self.module]
        flush_files(self.module)
        if sys.modules.get(root.__name__) is root:
            publish(self.name)
        if self.version is None:
            return

        if importable.get(self.version) is self.module:
            twins = (peer for peer, version in self.peers.items() if version == self.version)
            replace(importable, self.version, next(twins, None))

        # A package with a file is reloaded along with its modules. A mere folder is not.
        for namespace in namespaces.values():
            for key in [key for key, held in vars(namespace).items() if held is self.module]:
                replace(vars(namespace), key, next(reversed(self.peers), None))


def flush_files(module: ModuleType) -> None:
    """Globals are a cycle, and the collector may close a file before it empties the buffer."""
    for value in list(vars(module).values()):
        if type(value) in BUFFERED_FILES:
            with contextlib.suppress(OSError, ValueError):
                value.flush()


def publish(name: str) -> None:
    peers = shared.get(name) or instances.get(name) or {}
    replace(sys.modules, name, next(reversed(peers), None))


def replace(table: dict[Any, Any], key: object, module: ModuleType | None) -> None:
    if module is None:
        table.pop(key, None)
    else:
        table[key] = module


def run(source: "native.Source") -> None:
    path, version, _ = source
    code = compiler.code_of(source)
    module = make_module(path)

    # It is listed first, so that a circular import finds it.
    imported[version] = Listed(module, version)
    try:
        exec(code, vars(module))
    except BaseException:
        del imported[version]
        raise


def find_file(parts: Parts) -> ModuleType | None:
    if parts not in files:
        stem = "/".join(parts)
        paths = (stem + "/__init__.py", stem + ".py")
        path = next((path for path in paths if os.path.isfile(compiler.file_name(path))), None)
        if path is None:
            return None
        files[parts] = path

    # Other threads, and the code that saves an object, can use what is loaded already.
    if not native.accessible() and (loaded := shared.get(qualified(parts))):
        return next(reversed(loaded))

    version = native.module_version(files[parts])
    if version is None:
        del files[parts]
        return None

    if version not in importable:
        native.run_module(files[parts], run)
    return importable[version]


def find_folder(parts: Parts) -> ModuleType | None:
    if parts not in namespaces and os.path.isdir(compiler.file_name("/".join(parts))):
        namespace = namespaces[parts] = ModuleType(qualified(parts))
        namespace.__path__ = []
    return namespaces.get(parts)


def find_inside(package: ModuleType, parts: Parts) -> ModuleType | None:
    module = find_file(parts) or find_folder(parts) if hasattr(package, "__path__") else None
    if module is not None:
        setattr(package, parts[-1], module)
    return module


def descend(package: ModuleType, parts: Parts, names: Sequence[str], asked: str) -> ModuleType:
    for name in names:
        parts += (name,)
        if (module := find_inside(package, parts)) is None:
            raise ModuleNotFoundError(f"No module named {asked!r}", name=asked)
        package = module
    return package


def prepare_members(package: ModuleType, parts: Parts, members: Sequence[str]) -> None:
    """Loads those of the names after `from package import` that are modules."""
    for member in getattr(package, "__all__", ()) if "*" in members else members:
        if member not in vars(package) or package is namespaces.get(parts):
            find_inside(package, (*parts, member))


def find_top(name: str) -> tuple[ModuleType, Parts] | None:
    """As in Python, a folder with no __init__.py counts only if nothing else has its name."""
    for folder in SEARCHED_FOLDERS:
        if (module := find_file((*folder, name))) is not None:
            return module, (*folder, name)

    if not standard.exists(name):
        for folder in SEARCHED_FOLDERS:
            if (module := find_folder((*folder, name))) is not None:
                return module, (*folder, name)
    else:
        outsiders.add(name)
    return None


def import_relative(name: str, folder: Parts | None, members: Sequence[str], level: int) -> Any:
    if folder is None or level > len(folder) + 1:
        raise ImportError("a relative import cannot leave the project")

    parts = folder[: len(folder) + 1 - level]
    package = (find_file(parts) if parts else None) or find_folder(parts) or root
    names = name.split(".") if name else []
    module = descend(package, parts, names, "." * level + name)
    prepare_members(module, (*parts, *names), members)
    return module


def import_in_project(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    # C code imports through its caller's builtins, and is known by passing an empty list.
    if fromlist == [] and globals is not None and globals is locals:
        return builtins.__import__(name)

    members = fromlist or ()
    if level > 0:
        return import_relative(name, (globals or {}).get("__folder__"), members, level)

    first, *rest = name.split(".")
    if first in sdk.NAMES:
        return sdk.import_module(name, members)
    if not first or "/" in name:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    if first in outsiders or (found := find_top(first)) is None:
        return standard.as_projects_see(builtins.__import__(name, fromlist=members))

    top, parts = found
    module = descend(top, parts, rest, name)
    prepare_members(module, (*parts, *rest), members)
    return module if members else top


def import_by_name(name: str, package: str | None = None) -> ModuleType:
    """`importlib.import_module`, for a project's code."""
    relative = name.lstrip(".")
    if relative == name:
        module: ModuleType = import_in_project(name, fromlist=("__name__",))
    elif package is not None and package.partition(".")[0] == root.__name__:
        folder = tuple(package.split(".")[1:])
        module = import_relative(relative, folder, (), len(name) - len(relative))
    else:
        module = importlib.import_module(name, package)
    return module


project_builtins = ModuleType("builtins")
vars(project_builtins).update(
    vars(builtins) | {compiler.OVERRIDES: {}},
    __import__=import_in_project,
    __troupe__=native,
    exit=sys.exit,  # Python's own close standard input first.
    quit=sys.exit,
)
standard.replacements["builtins"] = lambda _: project_builtins
standard.replacements["importlib"] = lambda real: standard.but(real, import_module=import_by_name)


def forget(version: int) -> None:
    imported.pop(version, None)
    importable.pop(version, None)
    files.clear()
    outsiders.clear()


def close() -> None:
    for name in [*shared, *instances, root.__name__]:
        sys.modules.pop(name, None)
    imported.clear()
    importable.clear()
