import json

from dialect import Dialect, quoted

TYPES = {"boolean": "boolean", "integer": "long", "number": "double", "string": "String"}
ORDINALS = "first second third fourth fifth sixth seventh eighth".split()


def data(value):
    if isinstance(value, list):
        return "java.util.List.of(" + ", ".join(map(data, value)) + ")"
    if isinstance(value, dict):
        pairs = ", ".join(f"{quoted(key)}, {data(value[key])}" for key in value)
        return f"java.util.Map.of({pairs})"
    return quoted(value) + ("L" if type(value) is int else "")


class Language(Dialect):
    host = "java"
    path = "scripts/{}.java"

    def file(self, name, hooks, schema, properties):
        lines = [f"class {name} extends Troupe {{", "long counted;"]
        lines += [f"{TYPES[kind]} {field};" for field, kind in properties.items()]
        if schema:
            lines.append(f"static String property_schema = {quoted(json.dumps(schema))};")
        for hook in hooks:
            parameter = f"{TYPES[hook.parameter.shape]} argument" if hook.parameter else ""
            lines += [f"void {hook.name}({parameter}) {{", *hook.lines, "}"]
        return "\n".join(lines) + "\n}\n"

    def literal(self, value, parameter):
        if isinstance(value, list) and parameter.shape != "any":
            item = TYPES.get(parameter.shape, "String") if parameter.list_of else "double"
            return f"new {item}[] {{{', '.join(map(data, value))}}}"
        return data(value)

    def call(self, service, arguments):
        return f"{service.group or 'Troupe'}.{service.name}({', '.join(arguments)})"

    def unpack(self, expression, service, use):
        names = "xyzw" if all(each.shape == "number" for each in service.results) else ORDINALS
        parts = [f"results.{name}()" for name in names[: len(service.results)]]
        return f"{{ var results = {expression}; {use(parts)} }}"

    def callback(self, lines):
        return "\n".join(["given -> {", *lines, "}"])

    def callback_argument(self):
        return "given"

    def property(self, name, kind):
        return name

    def count(self):
        return "++counted"

    def say(self, text):
        return f"System.out.println({quoted(text)});"

    def fail(self, message):
        return f"throw new IllegalStateException({quoted(message)});"

    def exit(self, status):
        return f"System.exit({status});"

    def catch(self, line):
        show = "Probe.show_string(error.getMessage());"
        return f"try {{ {line} }} catch (TroupeException error) {{ {show} }}"
