from troupe import Tags


def on_start() -> None:
    Tags.add("book", "Python")
