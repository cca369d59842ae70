"""Writes the game's sounds into assets/sounds. The scripts play each at many pitches."""

import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 16_000
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"


def write(name: str, seconds: float, sample_at: Callable[[float], float]) -> None:
    """Fades both ends, so that neither clicks."""
    times = [index / RATE for index in range(int(seconds * RATE))]
    samples = [sample_at(time) * min(1, time / 0.004, (seconds - time) / 0.05) for time in times]

    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", int(sample * 24_000)) for sample in samples))


def tone(hertz: float, time: float, decay: float) -> float:
    return math.sin(math.tau * hertz * time) * math.exp(-decay * time)


def chime(time: float) -> float:
    """The C above middle C, on a music box."""
    return 0.7 * tone(523.25, time, 4) + 0.2 * tone(1046.5, time, 7) + 0.1 * tone(2093, time, 14)


def hop(time: float) -> float:
    return tone(260 + 1100 * time, time, 14)


def boing(time: float) -> float:
    return tone(130 + 330 * time, time + 0.002 * math.sin(110 * time), 7)


def hiss(time: float) -> float:
    return 0.45 * random.uniform(-1, 1) * math.exp(-9 * time) + 0.5 * tone(110, time, 18)


if __name__ == "__main__":
    random.seed(1)
    write("chime", 1.0, chime)
    write("hop", 0.2, hop)
    write("boing", 0.4, boing)
    write("hiss", 0.45, hiss)
