import keyword

from dialect import Dialect


def identifier(name):
    return name + "_" if keyword.iskeyword(name) else name


class Language(Dialect):
    host = "python"
    path = "scripts/{}.py"

    def __init__(self):
        # A lambda holds no statements, so these are functions of the file.
        self.functions = []

    def function(self, name, parameters, lines):
        return "\n    ".join([f"def {name}({parameters}):", *(lines or ["pass"])])

    def hoisted(self, parameters, lines):
        name = f"function{len(self.functions)}"
        self.functions.append(self.function(name, parameters, lines))
        return name

    def file(self, name, hooks, schema, properties):
        parts = [
            "import itertools, sys, troupe",
            "counter = itertools.count(1)",
            f"property_schema = {schema!r}",
            "def attempt(function):\n    try:\n        function()\n"
            "    except troupe.Error as error:\n        troupe.Probe.show_string(str(error))",
            *self.functions,
            *(self.function(hook.name, "argument" if hook.parameter else "", hook.lines)
              for hook in hooks),
        ]
        return "\n".join(parts) + "\n"

    def literal(self, value, parameter):
        return repr(value)

    def call(self, service, arguments):
        path = ".".join(identifier(part) for part in (service.group, service.name) if part)
        return f"troupe.{path}({', '.join(arguments)})"

    def unpack(self, expression, service, use):
        names = [f"result{index}" for index in range(len(service.results))]
        return f"{', '.join(names)} = {expression}; {use(names)}"

    def callback(self, lines):
        return self.hoisted("argument=None, *others", lines)

    def property(self, name, kind):
        return f"self.{name}"

    def count(self):
        return "next(counter)"

    def say(self, text):
        return f"print({text!r})"

    def fail(self, message):
        return f"raise ValueError({message!r})"

    def exit(self, status):
        return f"sys.exit({status})"

    def catch(self, line):
        return f"attempt({self.hoisted('', [line])})"
