"""Compiles each version of a project's file once, for all its instances and as a module."""

import ast
import os
from types import CodeType
from typing import Any

from . import native

# The global that holds the properties which have yet to override a variable.
OVERRIDES = "__properties__"

by_version: dict[int, CodeType] = {}

# The project's path for each file name in compiled code. Those are absolute, for debuggers.
paths: dict[str, str] = {}


def file_name(path: str) -> str:
    return os.path.join(native.root, path)


def assigned_names(statement: ast.Assign | ast.AnnAssign) -> list[str]:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    return [
        node.id
        for target in targets
        for node in ast.walk(target)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def override(name: str, place: ast.Assign | ast.AnnAssign) -> ast.stmt:
    """Popping the property leaves every assignment but the first as it was written."""
    take = "get" if place.value is None else "pop"
    text = f"if {name!r} in {OVERRIDES}: {name} = {OVERRIDES}.{take}({name!r})"
    statement = ast.parse(text).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, place)
    return statement


def add_overrides(block: list[ast.stmt]) -> None:
    """Follows each assignment of the top level with the property of its name, if there is one."""
    statements = []
    for statement in block:
        statements.append(statement)
        if isinstance(statement, (ast.Assign, ast.AnnAssign)):
            statements += [override(name, statement) for name in assigned_names(statement)]
        elif isinstance(statement, (ast.If, ast.Try, ast.With)):
            for owner in (statement, *getattr(statement, "handlers", ())):
                for part in ("body", "orelse", "finalbody"):
                    add_overrides(getattr(owner, part, []))
    block[:] = statements


def decode(text: bytes, name: str) -> str:
    """Python refuses both of these faults too, but names no line."""
    offset, problem = text.find(b"\0"), "the file holds a NUL character"
    try:
        if offset < 0:
            return text.decode()
    except UnicodeDecodeError as error:
        offset, problem = error.start, "this is not UTF-8: save the file in that encoding"
    raise SyntaxError(problem, (name, text.count(b"\n", 0, offset) + 1, 1, ""))


def code_of(source: "native.Source") -> CodeType:
    path, version, text = source
    if version not in by_version:
        name = file_name(path)
        paths[name] = path

        tree: Any = compile(decode(text, name), name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        add_overrides(tree.body)
        by_version[version] = compile(tree, name, "exec", dont_inherit=True)
    return by_version[version]


def forget(version: int) -> None:
    by_version.pop(version, None)
