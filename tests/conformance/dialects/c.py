from dialect import Dialect, quoted

HOOK_TYPES = {"number": "double", "string": "const char*"}
ORDINALS = "first second third fourth fifth sixth seventh eighth".split()


def integer(value):
    return f"INT64_C({value})"


def data(value):
    if value is None:
        return "troupe_nil()"
    if isinstance(value, bool):
        return f"troupe_boolean({quoted(value)})"
    if isinstance(value, int):
        return f"troupe_integer({integer(value)})"
    if isinstance(value, float):
        return f"troupe_number({value})"
    if isinstance(value, str):
        return f"troupe_string({quoted(value)})"
    if isinstance(value, list):
        return f"troupe_list({', '.join(map(data, value))})"
    return f"troupe_map({', '.join(data(part) for pair in value.items() for part in pair)})"


class Language(Dialect):
    host = "native"
    path = "scripts/{}.c"
    can_catch = False

    def __init__(self):
        self.callbacks = []

    def file(self, name, hooks, schema, properties):
        lines = ["#include <troupe.h>", "#include <stdio.h>", "#include <stdlib.h>",
                 "#include <string.h>", "static int counted;"]
        if schema:
            lines.append(f"const char property_schema[] = {quoted(quoted(schema))};")
        lines += self.callbacks
        for hook in hooks:
            parameter = f"{HOOK_TYPES[hook.parameter.shape]} argument" if hook.parameter else "void"
            lines += [f"void {hook.name}({parameter}) {{", *hook.lines, "}"]
        return "\n".join(lines) + "\n"

    def literal(self, value, parameter):
        if parameter.shape == "any":
            return data(value)
        if parameter.list_of:
            items = ", ".join([*map(quoted, value), "NULL"])
            return f"(TroupeList){{{len(value)}, (const char*[]){{{items}}}}}"
        if parameter.shape.startswith("vec"):
            return f"(TroupeVector{len(value)}){{{', '.join(map(quoted, value))}}}"
        if value is None:
            return {"number": "TROUPE_NO_NUMBER", "integer": "TROUPE_NO_INTEGER"}.get(
                parameter.shape, "NULL")
        return integer(value) if parameter.shape == "integer" else quoted(value)

    def call(self, service, arguments):
        parameters = service.parameters
        if parameters and parameters[-1].variadic:
            fixed = len(parameters) - 1
            arguments = [*arguments[:fixed], f"troupe_list({', '.join(arguments[fixed:])})"]

        # C has no defaults.
        arguments = arguments + [self.literal(parameter.fallback, parameter)
                                 for parameter in parameters[len(arguments):]]
        name = "_".join(filter(None, ["troupe", service.group.lower(), service.name]))
        return f"{name}({', '.join(arguments)})"

    def unpack(self, expression, service, use):
        numbers = all(result.shape == "number" for result in service.results)
        parts = [f"results.{name}" for name in ("xyzw" if numbers else ORDINALS)]
        return f"{{ __auto_type results = {expression}; {use(parts)} }}"

    def callback(self, lines):
        name = f"callback{len(self.callbacks)}"
        self.callbacks.append("\n".join(
            [f"static void {name}(TroupeValue arguments, void* data) {{", *lines, "}"]))
        return f"{name}, NULL"

    def callback_argument(self):
        return "troupe_at(arguments, 0)"

    def entity_from_handle(self, expression):
        return f"troupe_handle({expression})"

    def property(self, name, kind):
        return f"troupe_as_{kind}(troupe_property({quoted(name)}))"

    def count(self):
        return "++counted"

    def say(self, text):
        return f"puts({quoted(text)});"

    def fail(self, message):
        return f"troupe_fail({quoted(message)});"

    def exit(self, status):
        return f"exit({status});"

    def only_for(self, entity_id, line):
        return f"if (strcmp(troupe_entity_id(), {quoted(entity_id)}) == 0) {{ {line} }}"
