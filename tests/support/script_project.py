"""A test case that writes a project of scripts, and plays it with the programs that were built.

TROUPE_PROGRAMS is their folder. `conformance_player` has the services of the group Probe.
"""

import json
import os
import re
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="troupe test é")
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()
        self.entities = []
        self.settings = {}
        self.environment = dict(os.environ)

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(text, str):
            text = textwrap.dedent(text).lstrip().encode()
        file.write_bytes(text)

    def attach(self, entity, path, text=None, /, **properties):
        if text is not None:
            self.write(path, text)
        script = {"module": f"script://{path}", "properties": properties}
        self.entities.append({"id": entity, "components": {"Script": script}})

    def place(self, path, words):
        """`path:line: ` for the first line that has those words."""
        text = (self.root / path).read_text(encoding="utf-8")
        line = text[:text.index(words)].count("\n") + 1
        return f"{path}:{line}: "

    def run_program(self, program, *arguments, status=0):
        """Returns the lines of standard output, and keeps standard error in `errors`."""
        self.write("troupe.project.json", json.dumps(self.settings))
        self.write("scenes/main.scene.json", json.dumps({"entities": self.entities}))

        command = [*os.environ.get("TROUPE_WRAPPER", "").split(),
                   Path(os.environ["TROUPE_PROGRAMS"], program), *map(str, arguments)]
        result = subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True,
                                encoding="utf-8", errors="backslashreplace", timeout=600)
        self.errors = result.stderr
        self.assertEqual(result.returncode, status, result.stdout[:2000] + result.stderr[:4000])
        return result.stdout.splitlines()

    def play(self, frames=1, status=0):
        """Changed files are reloaded after each frame."""
        return self.run_program("conformance_player", ".", frames, status=status)

    def play_example(self, name, frames):
        self.run_program("troupe", "check", EXAMPLES / name, "--strict")
        return self.run_program("troupe", "run", EXAMPLES / name, "--headless", "--frames", frames)

    def expect_error(self, path, culprit, message, kind="error"):
        """A line of standard error gives that message, at the line of `path` that has `culprit`."""
        start = f"{self.place(path, culprit)}{kind}: "
        lines = re.sub(r"(:\d+):\d+: ", r"\1: ", self.errors).splitlines()
        found = [line for line in lines if line.startswith(start)]
        self.assertTrue(any(message in line for line in found),
                        f"no {start}...{message} in:\n{self.errors[:4000]}")
