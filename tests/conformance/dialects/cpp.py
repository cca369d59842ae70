from dialect import Dialect, quoted

HOOK_TYPES = {"number": "float", "string": "const std::string&"}
PROPERTY_TYPES = {"boolean": "bool", "integer": "std::int64_t", "number": "double",
                  "string": "std::string"}


def data(value):
    if value is None:
        return "nullptr"
    if isinstance(value, list):
        return f"troupe::list({', '.join(map(data, value))})"
    if isinstance(value, dict):
        members = ", ".join(f"{{{quoted(key)}, {data(value[key])}}}" for key in value)
        return f"troupe::map({{{members}}})"
    return quoted(value)


class Language(Dialect):
    host = "native"
    path = "scripts/{}.cpp"

    def file(self, name, hooks, schema, properties):
        lines = ["#include <troupe.hpp>", "static int counted;"]
        if schema:
            lines.append(f"constexpr auto property_schema = {quoted(quoted(schema))};")
        for hook in hooks:
            parameter = f"{HOOK_TYPES[hook.parameter.shape]} argument" if hook.parameter else ""
            lines += [f"void {hook.name}({parameter}) {{", *hook.lines, "}"]
        return "\n".join(["#include <cstdio>", "#include <cstdlib>", *lines]) + "\n"

    def literal(self, value, parameter):
        if parameter.shape == "any":
            return data(value)
        if isinstance(value, list):
            return "{" + ", ".join(map(quoted, value)) + "}"
        return "{}" if value is None else quoted(value)

    def call(self, service, arguments):
        return f"{service.group or 'troupe'}::{service.name}({', '.join(arguments)})"

    def unpack(self, expression, service, use):
        names = [f"result{index}" for index in range(len(service.results))]
        return f"{{ auto [{', '.join(names)}] = {expression}; {use(names)} }}"

    def callback(self, lines):
        return "\n".join(["[](const troupe::Value& argument) {", *lines, "}"])

    def property(self, name, kind):
        return f"troupe::property({quoted(name)}).as<{PROPERTY_TYPES[kind]}>()"

    def count(self):
        return "++counted"

    def say(self, text):
        return f"std::puts({quoted(text)});"

    def fail(self, message):
        return f"throw std::runtime_error({quoted(message)});"

    def exit(self, status):
        return f"std::exit({status});"

    def catch(self, line):
        return (f"try {{ {line} }} "
                "catch (const std::exception& error) { Probe::show_string(error.what()); }")
