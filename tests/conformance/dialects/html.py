from dialects import javascript


class Language(javascript.Language):
    """Classic scripts, of which the second uses the first's variable."""

    path = "ui/{}.html"
    tells_columns = False

    def file(self, name, hooks, schema, properties):
        lines = ["<!doctype html>",
                 f"<title>{name}</title>",
                 "<script>let counted = 0;</script>",
                 "<!-- <script>throw 'a comment ran';</script> -->",
                 "<SCRIPT>",
                 *self.declarations(hooks, schema, ""),
                 "</SCRIPT>"]
        return "\n".join(lines) + "\n"

    def say(self, text):
        return super().say(text).replace("console.log", "print", 1)
