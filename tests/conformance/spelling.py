"""Turns the steps of a case into a script, through a dialect."""

from dialect import Hook, Parameter

FORMS = ("call", "callback", "property", "argument", "count")


def form_of(value):
    if isinstance(value, dict):
        return next((form for form in FORMS if form in value), None)
    return None


def shower_of(result):
    """The name of the service that prints such a result."""
    kind = {"entity": "string", "any": "value"}.get(result.shape, result.shape)
    if result.list_of:
        return f"Probe.show_{kind}s"
    if kind == "string" and result.nullable:
        return "Probe.show_maybe_string"
    return f"Probe.show_{kind}"


class Script:
    def __init__(self, dialect, table, name, data):
        self.dialect = dialect
        self.table = table
        self.properties = {}
        self.culprit = None
        self.in_callback = False

        hooks = [
            Hook(hook, table.hooks[hook], [self.step(step) for step in steps])
            for hook, steps in data.items()
            if hook in table.hooks
        ]
        if data.get("broken"):
            hooks[0].lines.append(self.blame(dialect.syntax_error()))
        self.text = dialect.file(name, hooks, data.get("schema"), self.properties)

    def culprit_line(self):
        return self.text[: self.text.index(self.culprit)].count("\n") + 1

    def culprit_columns(self):
        """Compilers differ on where a bad line goes wrong, but its first word is sound."""
        start = self.text.index(self.culprit)
        first = start - self.text.rfind("\n", 0, start)
        return range(first + 1, first + len(self.culprit))

    def blame(self, line):
        self.culprit = line
        return line

    def step(self, step):
        dialect = self.dialect
        if isinstance(step, list):
            return dialect.statement(self.call(step))
        if "show" in step:
            return self.show(step["show"])
        if "say" in step:
            return dialect.say(step["say"])
        if "fail" in step:
            return self.blame(dialect.fail(step["fail"]))
        if "exit" in step:
            return self.blame(dialect.exit(step["exit"]))
        if "uncaught" in step:
            return self.blame(self.step(step["uncaught"]))
        if "caught" in step:
            return dialect.catch(self.step(step["caught"]))
        if "only_for" in step:
            return dialect.only_for(step["only_for"], self.step(step["step"]))
        return self.step(step["step"])

    def call(self, call):
        service = self.table.services[call[0]]
        parameters = service.parameters
        arguments = [
            self.argument(value, parameters[min(index, len(parameters) - 1)])
            for index, value in enumerate(call[1:])
        ]
        return self.dialect.call(service, arguments)

    def argument(self, value, parameter):
        dialect = self.dialect
        form = form_of(value)
        if form is None:
            return dialect.literal(value, parameter)

        if form == "call":
            expression = self.call(value["call"])
            if parameter.shape == "entity" and self.type_of(value).shape == "integer":
                return dialect.entity_from_handle(expression)
            return expression

        if form == "callback":
            outer, self.in_callback = self.in_callback, True
            lines = [self.step(step) for step in value["callback"]]
            self.in_callback = outer
            return dialect.callback(lines)

        if form == "property":
            self.properties[value["property"]] = value["type"]
            return dialect.property(value["property"], value["type"])

        if form == "argument":
            return dialect.callback_argument() if self.in_callback else dialect.hook_argument()
        return dialect.count()

    def type_of(self, value):
        if "call" in value:
            return self.table.services[value["call"][0]].results[0]
        return Parameter("", value.get("type") or value.get("argument") or "integer")

    def show(self, value):
        def show_one(result, expression):
            service = self.table.services[shower_of(result)]
            return self.dialect.statement(self.dialect.call(service, [expression]))

        if isinstance(value, list):
            value = {"call": value}

        service = self.table.services[value["call"][0]] if "call" in value else None
        if service is None or len(service.results) == 1:
            return show_one(self.type_of(value), self.argument(value, Parameter("", "any")))

        return self.dialect.unpack(
            self.call(value["call"]),
            service,
            lambda parts: " ".join(map(show_one, service.results, parts)),
        )
