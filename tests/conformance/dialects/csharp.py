import json

from dialect import Dialect, quoted

TYPES = {"boolean": "bool", "integer": "long", "number": "double", "string": "string"}


def data(value):
    if isinstance(value, list):
        return "new object[] {" + ", ".join(map(data, value)) + "}"
    if isinstance(value, dict):
        pairs = ", ".join(f"[{quoted(key)}] = {data(value[key])}" for key in value)
        return "new Dictionary<string, object> {" + pairs + "}"
    return quoted(value)


class Language(Dialect):
    host = "csharp"
    path = "scripts/{}.cs"

    def file(self, name, hooks, schema, properties):
        lines = ["using static Troupe;", f"class {name} {{", "long counted;"]
        lines += [f"{TYPES[kind]} {field};" for field, kind in properties.items()]
        if schema:
            lines.append(f"const string property_schema = {quoted(json.dumps(schema))};")
        for hook in hooks:
            parameter = f"{TYPES[hook.parameter.shape]} argument" if hook.parameter else ""
            lines += [f"void {hook.name}({parameter}) {{", *hook.lines, "}"]
        return "\n".join(lines) + "\n}\n"

    def literal(self, value, parameter):
        if isinstance(value, list) and parameter.shape != "any":
            return "[" + ", ".join(map(data, value)) + "]"
        return data(value)

    def call(self, service, arguments):
        return f"{service.group or 'Troupe'}.{service.name}({', '.join(arguments)})"

    def unpack(self, expression, service, use):
        names = [f"result{index}" for index in range(len(service.results))]
        return f"{{ var ({', '.join(names)}) = {expression}; {use(names)} }}"

    def callback(self, lines):
        return "\n".join(["given => {", *lines, "}"])

    def callback_argument(self):
        return "given"

    def property(self, name, kind):
        return name

    def count(self):
        return "++counted"

    def say(self, text):
        return f"Console.WriteLine({quoted(text)});"

    def fail(self, message):
        return f"throw new InvalidOperationException({quoted(message)});"

    def exit(self, status):
        return f"Environment.Exit({status});"

    def catch(self, line):
        return f"try {{ {line} }} catch (TroupeException e) {{ Probe.show_string(e.Message); }}"
