from dialect import Dialect, quoted

MAX_SAFE_INTEGER = 2**53 - 1


def data(value):
    if isinstance(value, list):
        return "[" + ", ".join(map(data, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{quoted(key)}: {data(value[key])}" for key in value) + "}"
    if isinstance(value, int) and abs(value) > MAX_SAFE_INTEGER:
        return f"{value}n"
    return quoted(value)


class Language(Dialect):
    """An ES module. The HTML dialect has the classic form."""

    host = "javascript"
    path = "scripts/{}.js"
    can_exit = False

    def declarations(self, hooks, schema, lead):
        lines = [f"{lead}const property_schema = {data(schema)};"] if schema else []
        for hook in hooks:
            lines += [f"{lead}function {hook.name}({'argument' if hook.parameter else ''}) {{",
                      *hook.lines, "}"]
        return lines

    def file(self, name, hooks, schema, properties):
        lines = ['import { Entity, Tags } from "troupe";',
                 "let counted = 0;",
                 *self.declarations(hooks, schema, "export ")]
        return "\n".join(lines) + "\n"

    def literal(self, value, parameter):
        return data(value)

    def unpack(self, expression, service, use):
        names = [f"result{index}" for index in range(len(service.results))]
        return f"{{ const [{', '.join(names)}] = {expression}; {use(names)} }}"

    def callback(self, lines):
        return "\n".join(["(argument) => {", *lines, "}"])

    def property(self, name, kind):
        return f"self.{name}"

    def count(self):
        return "++counted"

    def say(self, text):
        return f"console.log({quoted(text)});"

    def fail(self, message):
        return f"throw new Error({quoted(message)});"

    def catch(self, line):
        return f"try {{ {line} }} catch (error) {{ Probe.show_string(error.message); }}"
