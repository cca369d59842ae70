"""Plays projects with the built command. The environment says where things are."""

import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

TROUPE = Path(os.environ["TROUPE_COMMAND"])
SOURCE = Path(__file__).resolve().parents[3]
PATIENCE = 240


def has_host(name):
    return any(TROUPE.parents[1].glob(f"lib*/**/troupe/{name}.so"))


class Stage(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="troupe é "))
        self.addCleanup(shutil.rmtree, self.folder)
        self.entities = [{"id": "far", "components": {"Transform3D": {"position": [5, 0, 0]}}}]
        self.write("troupe.project.json", "{}")

    def write(self, path, text, encoding="utf-8"):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        (self.folder / ".saving").write_bytes(text.encode(encoding))
        (self.folder / ".saving").replace(file)

    def attach(self, path, text=None, properties=None, name=None):
        if text is not None:
            self.write(path, text)
        script = {"module": f"script://{path}", "properties": properties or {}}
        self.entities.append({"id": name or Path(path).stem, "components": {"Script": script}})

    def command(self, verb, *options, program=TROUPE):
        self.write("scenes/main.scene.json", json.dumps({"entities": self.entities}))
        return [program, verb, ".", *options]

    def run_troupe(self, verb, *options, program=TROUPE, **settings):
        return subprocess.run(
            self.command(verb, *options, program=program), cwd=self.folder, timeout=PATIENCE,
            env={**os.environ, **settings}, capture_output=True, encoding="utf-8")

    def play(self, frames=1, **settings):
        return self.run_troupe("run", "--headless", "--frames", str(frames), **settings)

    def watch(self):
        """Plays in real time, until the test ends."""
        self.process = subprocess.Popen(
            self.command("run", "--headless", "--watch"), cwd=self.folder, encoding="utf-8",
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout),
                                                  self.lines.put(None)])
        reader.start()
        for step in (self.process.stdout.close, reader.join, self.process.wait,
                     self.process.terminate):
            self.addCleanup(step)

    def read_until(self, words):
        """All the lines up to the first with those words."""
        seen = ""
        while (line := self.lines.get(timeout=PATIENCE)) is not None:
            seen += line
            if words in line:
                return seen
        self.fail(f"it ended before {words!r}, after:\n{seen}")
