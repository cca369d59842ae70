from dialect import Dialect, quoted


def data(value):
    if value is None:
        return "nil"
    if isinstance(value, list):
        return "{" + ", ".join(map(data, value)) + "}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{quoted(key)}] = {data(value[key])}" for key in value) + "}"
    return quoted(value)


class Language(Dialect):
    host = "lua54"
    path = "scripts/{}.lua"

    def file(self, name, hooks, schema, properties):
        lines = ["local counted = 0",
                 "local function count() counted = counted + 1 return counted end"]
        if schema:
            lines.append(f"property_schema = {data(schema)}")
        for hook in hooks:
            lines += [f"function {hook.name}({'argument' if hook.parameter else ''})",
                      *hook.lines, "end"]
        return "\n".join(lines) + "\n"

    def literal(self, value, parameter):
        return data(value)

    def unpack(self, expression, service, use):
        names = [f"result{index}" for index in range(len(service.results))]
        return f"do local {', '.join(names)} = {expression}; {use(names)} end"

    def callback(self, lines):
        return "\n".join(["function(argument)", *lines, "end"])

    def property(self, name, kind):
        return f"self.{name}"

    def count(self):
        return "count()"

    def say(self, text):
        return f"print({quoted(text)});"

    def fail(self, message):
        return f"error({quoted(message)});"

    def exit(self, status):
        return f"os.exit({status});"

    def catch(self, line):
        return f"Probe.show_string(select(2, pcall(function() {line} end)));"
