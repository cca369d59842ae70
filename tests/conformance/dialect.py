"""What a language must say for itself, for the cases to be spelled in it."""

import json
from dataclasses import dataclass

SHAPES = "any boolean integer number string entity vec2 vec3 vec4 function subscription".split()


@dataclass
class Parameter:
    """A parameter or a result, as the service table describes it."""

    name: str
    shape: str
    nullable: bool = False
    omittable: bool = False
    list_of: bool = False
    variadic: bool = False
    fallback: object = None


@dataclass
class Service:
    group: str  # Empty for a function of the SDK's root.
    name: str
    parameters: list
    results: list


@dataclass
class Hook:
    name: str
    parameter: Parameter | None  # The function calls it `argument`.
    lines: list


class Dialect:
    """Methods return an expression, or one line of statements. One object spells one file."""

    host = ""  # The plug-in, less ".so".
    path = "scripts/{}.txt"
    project = {}  # What the project file must say.

    can_catch = True
    can_exit = True  # Whether there is a way to try to end the process.
    state_per_instance = True
    wide_literals = True  # Whether it can spell any 64-bit integer.
    tells_columns = True  # Whether its compiler says where in a line an error is.

    def file(self, name, hooks, schema, properties):
        """The whole script. `schema` is None or JSON; `properties` maps those read to types."""
        raise NotImplementedError

    def literal(self, value, parameter):
        """JSON data, as an argument for that parameter."""
        raise NotImplementedError

    def call(self, service, arguments):
        """Arguments that have defaults may be missing."""
        return f"{service.group or 'troupe'}.{service.name}({', '.join(arguments)})"

    def statement(self, expression):
        return expression + ";"

    def unpack(self, expression, service, use):
        """Binds a call's several results, around the line that `use` makes from a list of them."""
        raise NotImplementedError

    def callback(self, lines):
        raise NotImplementedError

    def hook_argument(self):
        return "argument"

    def callback_argument(self):
        """The first, as a value of any type."""
        return "argument"

    def entity_from_handle(self, expression):
        return expression

    def property(self, name, kind):
        """`kind` is boolean, integer, number or string."""
        raise NotImplementedError

    def count(self):
        """Adds 1 to an integer variable of the file, which starts at 0, and gives it."""
        raise NotImplementedError

    def say(self, text):
        raise NotImplementedError

    def fail(self, message):
        raise NotImplementedError

    def exit(self, status):
        raise NotImplementedError

    def catch(self, line):
        """Runs it, and passes the message of its error to Probe.show_string."""
        raise NotImplementedError

    def only_for(self, entity_id, line):
        """Runs it if the script is that entity's. Needed only without `can_catch`."""
        raise NotImplementedError

    def syntax_error(self):
        return "if ) this were a program"


def quoted(text):
    """A string literal, in the languages that take JSON's."""
    return json.dumps(text, ensure_ascii=False)
