from dialect import Dialect, quoted


def data(value):
    if isinstance(value, str):
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'"
    if isinstance(value, list):
        return "[" + ", ".join(map(data, value)) + "]"
    if isinstance(value, dict):
        return "[" + ", ".join(f"{data(key)} => {data(value[key])}" for key in value) + "]"
    return quoted(value)


class Language(Dialect):
    host = "php"
    path = "scripts/{}.php"
    tells_columns = False

    def file(self, name, hooks, schema, properties):
        lines = ["<?php", "$counted = 0;"]
        if schema:
            lines.append(f"$property_schema = {data(schema)};")
        for hook in hooks:
            lines += [f"function {hook.name}({'$argument' if hook.parameter else ''}) {{",
                      *hook.lines, "}"]
        return "\n".join(lines) + "\n"

    def literal(self, value, parameter):
        return data(value)

    def call(self, service, arguments):
        return f"{service.group or 'Troupe'}::{service.name}({', '.join(arguments)})"

    def unpack(self, expression, service, use):
        names = [f"$result{index}" for index in range(len(service.results))]
        return f"[{', '.join(names)}] = {expression}; {use(names)}"

    def callback(self, lines):
        return "\n".join(["function ($argument = null) {", *lines, "}"])

    def hook_argument(self):
        return "$argument"

    def callback_argument(self):
        return "$argument"

    def property(self, name, kind):
        return f"Troupe::property({data(name)})"

    def count(self):
        return "++$GLOBALS['counted']"

    def say(self, text):
        return f"echo {data(text)}, PHP_EOL;"

    def fail(self, message):
        return f"throw new Exception({data(message)});"

    def exit(self, status):
        return f"exit({status});"

    def catch(self, line):
        return (f"try {{ {line} }} "
                "catch (Throwable $error) { Probe::show_string($error->getMessage()); }")
