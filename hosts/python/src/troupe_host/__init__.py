"""The part of the Python host that is written in Python.

This file runs once in a process, and holds what worlds must share. Each of the others runs once for
each world, so their globals are that world's state.
"""

import builtins
import io
import os
import sys
from collections.abc import Sequence
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

sources: dict[str, str] = globals()["sources"]  # This package's files, which the plug-in supplies.
compiled: dict[str, CodeType] = {}

# These come from the first `native`, which would keep its whole world alive.
running_world: Any = None
interpreter_is_ours = False

first_process = os.getpid()
really_exit = os._exit


def calling_world() -> Any:
    """The `native` of the world whose code this thread is running, or None."""
    if (running := running_world()) is not None:
        return running

    # Perhaps a script started this thread.
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and "__troupe__" not in frame.f_builtins:
        frame = frame.f_back
    return frame and frame.f_builtins["__troupe__"]


def is_forked() -> bool:
    return os.getpid() != first_process


class BinaryOutput(io.RawIOBase):
    def __init__(self, others: Any) -> None:
        self.others = others

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        data = bytes(data)
        if (world := calling_world()) is not None and not is_forked():
            world.write_output(data)
        elif self.others is not None:
            self.others.buffer.write(data)
            self.others.flush()
        return len(data)


class Output(io.TextIOBase):
    """Stands in for `sys.stdout`. What no script printed goes on to the stream that was there."""

    encoding = "utf-8"
    errors = "backslashreplace"

    def __init__(self, others: Any) -> None:
        self.others = others
        self.buffer = BinaryOutput(others)

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if (world := calling_world()) is not None and not is_forked():
            world.write_output(str.encode(text, self.encoding, self.errors))
        elif self.others is not None:
            self.others.write(text)
            if interpreter_is_ours:
                self.others.flush()  # No finalization will.
        return len(text)

    def flush(self) -> None:
        if self.others is not None and not self.others.closed:
            self.others.flush()

    def close(self) -> None:
        """Other scripts still need it."""

    def reconfigure(self, **options: Any) -> None:
        if calling_world() is None:
            self.others.reconfigure(**options)

    def fileno(self) -> int:
        return int(self.others.fileno())

    def isatty(self) -> bool:
        return calling_world() is None and bool(self.others and self.others.isatty())

    def __getattr__(self, name: str) -> Any:
        return getattr(self.others, name)


def guarded_exit(status: int) -> NoReturn:
    """Stands in for `os._exit`, which a child process still needs."""
    if not is_forked() and (interpreter_is_ours or calling_world() is not None):
        raise SystemExit(status)
    really_exit(status)


def open_session(native: ModuleType) -> ModuleType:
    """Makes a world's own copy of this package, and returns its module `session`."""
    global running_world, interpreter_is_ours
    if running_world is None:
        running_world, interpreter_is_ours = native.running, native.interpreter_is_ours
        os._exit = guarded_exit
    if not isinstance(sys.stdout, Output):
        sys.stdout = Output(sys.stdout)  # type: ignore[assignment]

    package = ModuleType("troupe")
    parts = vars(package)
    parts["native"] = native

    def load(name: str) -> ModuleType:
        if name not in parts:
            if name not in compiled:
                compiled[name] = compile(sources[name], f"<troupe/{name}.py>", "exec")
            part = ModuleType("troupe." + name)
            vars(part)["__builtins__"] = own_builtins
            exec(compiled[name], vars(part))
            parts[name] = part
        loaded: ModuleType = parts[name]
        return loaded

    def import_part(
        name: str, scope: Any = None, _: Any = None, members: Sequence[str] = (), level: int = 0
    ) -> ModuleType:
        if level == 0:
            return __import__(name, fromlist=members)
        if name:
            return load(name)
        for member in members:
            load(member)
        return package

    own_builtins = vars(builtins) | {"__import__": import_part}
    return load("session")
