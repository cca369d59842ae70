from dialect import Dialect, quoted


class Language(Dialect):
    host = "lua54"
    path = "scripts/{}.lua"
    tells_columns = False
    wide_suffix = ""  # What marks an integer that a double cannot hold.

    def data(self, value):
        if value is None:
            return "nil"
        if isinstance(value, list):
            return "{" + ", ".join(map(self.data, value)) + "}"
        if isinstance(value, dict):
            pairs = (f"[{quoted(key)}] = {self.data(value[key])}" for key in value)
            return "{" + ", ".join(pairs) + "}"
        if isinstance(value, int) and abs(value) > 2**53:
            return f"{value}{self.wide_suffix}"
        return quoted(value)

    def file(self, name, hooks, schema, properties):
        lines = ["local counted = 0",
                 "local function count() counted = counted + 1 return counted end"]
        if schema:
            lines.append(f"property_schema = {self.data(schema)}")
        for hook in hooks:
            lines += [f"function {hook.name}({'argument' if hook.parameter else ''})",
                      *hook.lines, "end"]
        return "\n".join(lines) + "\n"

    def literal(self, value, parameter):
        return self.data(value)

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
