"""Teaches gdb to print Troupe's handles: `source` this file, here or from ~/.gdbinit."""

from __future__ import annotations

import gdb

MAX_GENERATION = (1 << 21) - 1


class EntityPrinter:
    """Prints a troupe::Entity as error messages do, with its index and generation."""

    def __init__(self, value: gdb.Value) -> None:
        self.bits = int(value["bits_"])

    def to_string(self) -> str:
        index, generation = self.bits & 0xFFFFFFFF, self.bits >> 32
        if self.bits == 0:
            return "null entity"
        if generation > MAX_GENERATION:
            return f"pending entity {index}"
        return f"entity {index}v{generation}"


def find_printer(value: gdb.Value) -> EntityPrinter | None:
    """Sees through aliases and const, and leaves references to gdb."""
    is_entity = value.type.strip_typedefs().unqualified().tag == "troupe::Entity"
    return EntityPrinter(value) if is_entity else None


gdb.pretty_printers.append(find_printer)
