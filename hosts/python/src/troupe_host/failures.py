"""Turns an uncaught exception into a place in the project, a message and a trace."""

import sys
from types import TracebackType

from . import compiler, native

MAX_TRACE_LINES = 12
MAX_CAUSES = 4


def calls_in(traceback: TracebackType | None) -> list[tuple[str, int, str]]:
    """The file, line and function of each, innermost first, less those of this package."""
    calls = []
    while traceback is not None:
        code = traceback.tb_frame.f_code
        if not code.co_filename.startswith(("<troupe", "<frozen importlib")):
            calls.append((code.co_filename, traceback.tb_lineno or 0, code.co_qualname))
        traceback = traceback.tb_next
    return calls[::-1]


def message_of(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "a script cannot end the process; troupe.quit() ends the run"

    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = ""

    if type(error) is native.Error:
        return text
    if isinstance(error, ModuleNotFoundError):
        text += f" (in the project, or for {sys.executable})"
    return type(error).__qualname__ + (text and ": " + text)


def causes_of(error: BaseException) -> list[str]:
    """What it was raised from or while handling, and what it groups."""
    causes = list(error.exceptions) if isinstance(error, BaseExceptionGroup) else []
    cause: BaseException | None = error
    while cause is not None and len(causes) < MAX_CAUSES:
        cause = cause.__cause__ if cause.__suppress_context__ else cause.__context__
        causes += [] if cause is None else [cause]

    lines = []
    for cause in causes[:MAX_CAUSES]:
        path, line = place_of(cause)
        lines.append(f"caused by {message_of(cause)}" + (path and f", at {path}:{line}"))
    return lines


def place_of(error: BaseException) -> tuple[str, int]:
    places = [(file, line) for file, line, _ in calls_in(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.insert(0, (error.filename or "", error.lineno or 0))
    return next(((compiler.paths[f], line) for f, line in places if f in compiler.paths), ("", 0))


def column_of(error: BaseException) -> int:
    if isinstance(error, SyntaxError) and error.filename in compiler.paths:
        return max(error.offset or 0, 0)
    return 0


def as_c_string(text: str) -> str:
    return text.replace("\0", "\\0").encode(errors="backslashreplace").decode()


def explain(error: BaseException) -> tuple[str, int, str, str, int]:
    """The path, line, message, trace and column."""
    path, line = place_of(error)
    calls = [
        f"{compiler.paths.get(file, file)}:{number}: in {function}"
        for file, number, function in calls_in(error.__traceback__)
    ]

    # A single line would only repeat the place of the error.
    if len(calls) == 1 and calls[0].startswith(f"{path}:{line}:"):
        calls = []
    if len(calls) > MAX_TRACE_LINES:
        calls[MAX_TRACE_LINES:] = ["..."]

    trace = "\n".join([*getattr(error, "__notes__", ()), *calls, *causes_of(error)])
    return path, line, as_c_string(message_of(error)), as_c_string(trace), column_of(error)
