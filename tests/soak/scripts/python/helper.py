import random

EDITION = "edition 0."


def word() -> str:
    return f"word-{random.getrandbits(64)}"
