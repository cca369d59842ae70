"""Plays small projects with the built command, whose path is the first argument."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
import venv
from pathlib import Path

TROUPE = str(Path(sys.argv.pop(1)).resolve())
EXAMPLE = Path(__file__).resolve().parents[3] / "examples/python"


class Project(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.entities = []
        self.write("troupe.project.json", "{}")

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())

    def attach(self, name, text=None, **properties):
        path = f"scripts/{name}" if "." in name else f"scripts/{name}.py"
        if text is not None:
            self.write(path, text)
        script = {"module": f"script://{path}", "properties": properties}
        self.entities.append({"id": f"e{len(self.entities)}", "components": {"Script": script}})

    def troupe(self, *arguments, **environment):
        inherited = {key: value for key, value in os.environ.items() if key != "VIRTUAL_ENV"}
        return subprocess.run([TROUPE, *arguments], cwd=self.root, env=inherited | environment,
                              capture_output=True, encoding="utf-8", timeout=120)

    def run_scene(self, *options, frames=1, **environment):
        self.write("scenes/main.scene.json", json.dumps({"entities": self.entities}))
        return self.troupe("run", ".", "--headless", "--frames", str(frames), *options,
                           **environment)

    def play(self, *options, **settings):
        """The lines that it prints, when nothing goes wrong."""
        result = self.run_scene(*options, **settings)
        self.assertRegex(result.stderr, r"\Atroupe: .* frames?\b.*\n\Z")
        self.assertEqual(result.returncode, 0)
        return result.stdout.splitlines()

    def fail_to_play(self, **settings):
        result = self.run_scene(**settings)
        self.assertEqual(result.returncode, 1, result.stderr)
        return result.stdout.splitlines(), result.stderr


class Scripts(Project):
    def test_a_property_overrides_the_first_assignment_of_its_name(self):
        self.attach("main", """
            import time
            speed = 6.0
            double = speed * 2
            speed += 1
            width, height = 1, 2
            title: str
            if width:
                title = "none"
            title = title.upper()
            lives: int
            property_schema = {"lives": {"type": "integer", "default": 3}}
            def on_start():
                global speed
                local = "mine"
                print(speed, double, width, height, title, lives, local, time.__name__, self["a b"])
            """, speed=12, height=5, title="hi", local=1, time=1, **{"a b": [1]})
        self.attach("main", lives=9, **{"a b": {}})
        self.assertEqual(self.play(),
                         ["13 24 1 5 HI 3 mine time [1]", "7.0 12.0 1 2 NONE 9 mine time {}"])

    def test_a_hook_takes_self_and_its_argument_if_it_wants_them(self):
        self.attach("main", """
            def on_start(self): print(self.entity_id)
            def on_fixed_update(self, dt): print(self.entity_id, dt > 0)
            def on_update():
                global on_update
                on_update = lambda *given: print(len(given))
            """)
        self.assertEqual(self.play(frames=2), ["e0", "e0 True", "e0 True", "1"])

    def test_instances_share_their_code_and_nothing_else(self):
        self.write("scripts/seen.py", "codes, counts = set(), []")
        self.attach("main", """
            import seen
            count = 0
            def on_start():
                global count
                count += 1
                seen.codes.add(id(on_start.__code__))
                seen.counts.append(count)
                if len(seen.counts) == 10000:
                    print(len(seen.codes), max(seen.counts))
            """)
        for _ in range(9999):
            self.attach("main")
        self.assertEqual(self.play(), ["1 1"])

    def test_a_file_is_read_as_editors_save_it(self):
        text = "def on_start():\n\tprint('é', len('''\n'''))\n\t1 / 0"
        self.attach("mark", b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
        self.attach("wide", text.encode("utf-16"))
        self.attach("empty", "")
        self.attach("latin", "\n# é".encode("latin-1"))
        self.attach("binary", b"\n\n# a \0 inside")
        printed, errors = self.fail_to_play()
        self.assertEqual(printed, ["é 1"] * 2)
        self.assertRegex(errors, r"mark.py:4: .*\n.*wide.py:4: ")
        self.assertRegex(errors, r"latin.py:2: .*not UTF-8.*\n.*binary.py:3: .*NUL")

    def test_all_output_comes_in_order(self):
        self.attach("first.lua", "function on_update() print('lua') end")
        self.attach("main", """
            import sys, threading
            def on_update():
                print("a", 1, sep="-", end="", flush=True)
                sys.stdout.write("\\0é\\n")
                sys.stdout.buffer.write(b"bytes\\n")
                thread = threading.Thread(target=lambda: print("thread"))
                thread.start()
                thread.join()
            """)
        self.assertEqual(self.play(frames=2, LC_ALL="C"), ["lua", "a-1\0é", "bytes", "thread"] * 2)

    def test_the_seed_decides_random_numbers_and_sets_have_one_order(self):
        self.attach("main", "import random; print(random.random(), *set('abcdefgh'))")
        self.assertEqual(self.play("--seed", "4"), self.play("--seed", "4"))
        self.assertNotEqual(self.play("--seed", "4"), self.play("--seed", "5"))

    def test_open_files_are_flushed_and_exit_functions_run(self):
        self.attach("main", """
            import atexit, pathlib
            log = open("log", "w")
            atexit.register(pathlib.Path("bye").touch)
            def on_start(): log.write("kept")
            """)
        self.play()
        self.assertEqual((self.root / "log").read_text(), "kept")
        self.assertTrue((self.root / "bye").exists())


class Failures(Project):
    def test_an_error_gives_its_place_its_calls_and_its_cause(self):
        self.write("scripts/tools.py", """\
            def look_up(key):
                try:
                    return {}[key]
                except KeyError as error:
                    raise ValueError("no such thing") from error
            """)
        self.attach("main", "import tools\ndef on_start():\n    tools.look_up('x')")
        self.assertEqual(self.fail_to_play()[1].splitlines()[:4], [
            "scripts/tools.py:5: error: ValueError: no such thing (in the script of 'e0')",
            "    scripts/tools.py:5: in look_up",
            "    scripts/main.py:3: in on_start",
            "    caused by KeyError: 'x', at scripts/tools.py:3",
        ])

    def test_each_way_of_going_wrong_stops_one_instance(self):
        ways = {
            "import sys; sys.exit(0)": "cannot end the process",
            "exit()": "cannot end the process",
            "quit(3)": "cannot end the process",
            "import os; os._exit(0)": "cannot end the process",
            "raise KeyboardInterrupt": "KeyboardInterrupt",
            "on_start()": "RecursionError",
            "import json; json.loads('')": "JSONDecodeError",
            "eval('(')": "SyntaxError",
            "import missing": "No module named 'missing'",
            "raise type('Odd', (Exception,), {'__str__': None})": "Odd",
            "raise Exception('a\\0\\ud800b')": "a\\0\\ud800b",
        }
        for number, way in enumerate(ways):
            self.attach(f"way{number}", f"def on_start():\n    {way}")
        self.attach("waiting", "async def on_start(): pass")
        self.attach("number", "on_update = 5")
        self.attach("sound", "def on_update(): print('sound')")

        printed, errors = self.fail_to_play()
        self.assertEqual(printed, ["sound"])
        for number, words in enumerate(ways.values()):
            [line] = [line for line in errors.splitlines() if f"'e{number}'" in line]
            self.assertTrue(line.startswith(f"scripts/way{number}.py:2: error:"), line)
            self.assertIn(words, line)
        self.assertIn("on_start cannot be async", errors)
        self.assertIn("on_update must be a function", errors)

    def test_a_child_process_can_still_exit(self):
        self.attach("main", """
            import os
            if (child := os.fork()) == 0:
                os._exit(7)
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            """)
        self.assertEqual(self.play(), ["7"])


class Modules(Project):
    def test_every_form_of_import_reaches_one_copy_and_writes_no_cache(self):
        self.write("scripts/zoo/__init__.py", "print('zoo')\n__all__ = ['cat']")
        self.write("scripts/zoo/cat.py", "print('cat')\nfrom . import dog\nfrom ..wave import size")
        self.write("scripts/zoo/dog.py", "print('dog')\nfrom . import cat")
        self.write("scripts/wave.py", "size = 3")
        self.write("shared/deep/maths.py", "class Point: pass")
        self.attach("main", """
            import importlib, pickle
            import zoo.cat, zoo.dog as dog, scripts.zoo.cat, shared.deep.maths
            from zoo import *
            from .zoo.cat import size
            from shared.deep import maths
            assert cat is zoo.cat is scripts.zoo.cat is dog.cat and maths is shared.deep.maths
            assert cat is importlib.import_module("zoo.cat")
            assert cat is importlib.import_module(".cat", zoo.__name__)
            assert type(pickle.loads(pickle.dumps(maths.Point()))) is maths.Point
            print(size)
            """)
        self.attach("main")
        self.assertEqual(self.play(), ["zoo", "cat", "dog", "3", "3"])
        self.assertEqual(list(self.root.rglob("__pycache__")), [])

    def test_a_projects_names_never_reach_a_library(self):
        self.write("scripts/queue.py", "mine = True")
        self.write("scripts/_strptime.py", "")
        self.write("scripts/json/level.txt", "")
        self.attach("main", """
            import json, queue, time
            from concurrent.futures import ThreadPoolExecutor
            with ThreadPoolExecutor() as pool:
                print(queue.mine, pool.submit(json.dumps, time.strptime("1999", "%Y")[0]).result())
            """)
        self.assertEqual(self.play(), ["True 1999"])

    def test_a_script_with_no_owner_is_also_a_module(self):
        self.write("troupe.project.json", '{"scripting": {"entry": "script://scripts/game.py"}}')
        self.write("scripts/game.py", "print('once')\nscore = 0\ndef on_update(): print(score)")
        self.attach("main", "import game\ngame.score += 5")
        self.assertEqual(self.play(), ["once", "5"])

    def test_a_modules_systems_outlive_the_script_that_imported_it(self):
        self.write("scripts/rules.py", """
            from troupe.ecs import world
            world.system(lambda dt: print("rule"))
            """)
        self.attach("main", "import rules, troupe\ndef on_start(): troupe.Entity.destroy(None)")
        self.assertEqual(self.play(frames=2), ["rule", "rule"])


class Entities(Project):
    def test_systems_run_by_phase_and_order_and_the_queue_applies_after_them(self):
        self.attach("main", """
            from troupe.ecs import world
            queued = []
            world.system(lambda dt: print("late", *map(world.alive, queued)), phase="Render")
            world.system(lambda dt: print("second"), order=1)
            @world.system
            def first(dt):
                queued.append(world.commands.spawn())
                print("first")
            """)
        self.assertEqual(self.play(frames=2),
                         ["first", "second", "late False", "first", "second", "late True False"])

    def test_components_survive_a_save(self):
        self.attach("main", """
            from troupe import Save
            from troupe.ecs import Component, Handle, Relationship, float32, world
            class Stats(Component):
                speed: float32
                title: str
                rival: Handle
            class Bag(Component):
                items: set[str]
            class Brave(Component): pass
            class Cache(Component, transient=True):
                data: object
            class Owes(Relationship):
                coins: int
            def on_start():
                if not Save.was_loaded():
                    me, rival = world.spawn(), world.spawn()
                    world.set(me, Stats(1.5, "é", rival), Bag({"a"}), Brave, Owes(rival, 2))
                    world.set(me, Cache(print))
                    world.set_resource(Bag({"b"}))
                print(*world.query(Stats, Bag, Brave, Owes), world.resource(Bag))
                print(world.query(Cache).count())
            """)
        for save in ("save.json", "save.bin"):
            state, _, hashed = self.play("--save", save, "--hash")
            self.assertIn("Bag(items={'a'}), Brave()", state)
            self.assertEqual(self.play("--load", save, "--hash", frames=0), [state, "0", hashed])

    def test_a_class_that_has_been_defined_again_is_let_go(self):
        self.attach("main", """
            import gc, weakref
            from troupe import Components
            from troupe.ecs import Component, world
            def define():
                class Bag(Component):
                    items: set[str]
                return Bag
            def on_start():
                global old
                old, entity = weakref.ref(define()), world.spawn()
                Components.set(entity, "Bag", {"items": ["a"]})
                print(world.get(entity, old()).items)
                world.destroy(entity)
                define()
            def on_update():
                gc.collect()
                print(old())
            """)
        self.assertEqual(self.play(), ["{'a'}", "None"])

    def test_components_cross_between_languages(self):
        self.attach("first.lua", """
            local Heat = tecs.newScalarComponent({name = "Heat", kind = "number"})
            local Notes = tecs.newComponent({name = "Notes", fields = {"text"}})
            world:set("e1", Heat(2), Notes("x"))
            Events.on("done", function(data)
                print(world:get("e1", Heat), world:get("e1", tecs.componentByName("Size")).x, data)
            end)
            """)
        self.attach("main", """
            import troupe
            from troupe.ecs import Component, component, world
            class Size(Component):
                x: int = 4
            def on_start():
                world.set(None, Size)
                world.get(None, component("Heat")).value += 1
                try:
                    world.get(None, component("Notes"))
                except troupe.Error as error:
                    print(error)
                troupe.Events.on("done", lambda data: print(data is self))
                troupe.Events.emit("done", self)
            """)
        self.assertEqual(self.play(),
                         ["Notes holds objects of another language", "3\t4\tnil", "True"])


class Environment(Project):
    def environment(self):
        folder = self.root / ".venv"
        venv.create(folder, symlinks=True)
        [packages] = folder.glob("lib/*/site-packages")
        (packages / "installed.py").write_text("word = 'found'")
        return folder

    def test_another_python_on_the_path_is_ignored(self):
        version = "python%d.%d" % sys.version_info[:2]
        self.write(f"other/lib/{version}/os.py", "raise SystemExit")
        self.write(f"other/lib/{version}/lib-dynload/empty", "")
        self.write("other/bin/python3", "")
        (self.root / "other/bin/python3").chmod(0o755)

        self.attach("main", "import numpy, os; print(os.path.realpath(os.__file__))")
        self.assertEqual(self.play(PATH=str(self.root / "other/bin")),
                         [os.path.realpath(os.__file__)])

    def test_an_active_virtual_environment_is_used_and_needs_no_numpy(self):
        self.attach("main", """
            import installed
            from troupe.ecs import Component, Each, world
            class Mass(Component):
                value: float
            world.spawn_batch(2, Each(Mass, value=[1, 2]))
            for batch in world.query(Mass).batches():
                batch.get_mut(Mass).value.data[1] = 5.0
            print(installed.word, *(mass.value for _, mass in world.query(Mass)))
            for batch in world.query(Mass).batches():
                batch.get(Mass) * 2
            """)
        printed, errors = self.fail_to_play(VIRTUAL_ENV=str(self.environment()))
        self.assertEqual(printed, ["found 1.0 5.0"])
        self.assertRegex(errors, "main.py:11: .*install python3-numpy")

    def test_one_of_another_version_is_ignored(self):
        folder = self.environment()
        next(folder.glob("lib/*")).rename(folder / "lib/python2.7")
        self.attach("main", "import sys; print(sys.prefix == sys.base_prefix)")
        self.assertEqual(self.play(VIRTUAL_ENV=str(folder)), ["True"])


class Example(Project):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLE, self.root, dirs_exist_ok=True)

    def test_it_plays_to_its_end(self):
        result = self.troupe("run", ".", "--headless", "--frames", "600")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(result.stdout.splitlines()[1:],
                         ["Hero is gone.", "The nozzle closes.", "15000 drops have landed."])
        self.assertEqual(self.troupe("check", ".", "--strict").returncode, 0)

    @unittest.skipUnless(shutil.which("mypy"), "mypy is not installed")
    def test_the_stubs_accept_it_and_catch_mistakes(self):
        odd = {"fields": {"float": {"type": "number"}, "from": {"type": "vec2", "help": '"""\\'}}}
        self.write("troupe.project.json", json.dumps({"components": {"Odd one": odd, "str": {}}}))
        self.write("scripts/mistakes.py", """\
            import demi.ecs.components
            from motion import Position
            from rustic import Tags, Transform2D, World, ecs
            from troupe.ecs.components import Odd_32one
            Tags.add(None, 5)
            Tags.ad(None, "x")
            x, y, z = Transform2D.get_position()
            World.find_in_radius([0, 0, 0], radius=1)[0] + 1
            ecs.world.get(1, Position).z
            [position.x + "" for _, position in ecs.world.query(Position)]
            ecs.world.get(1, Odd_32one).from_[2]
            ecs.world.get(1, demi.ecs.components.Sprite).shape = "blob"
            ecs.world.system(print, phase="Later")
            """)
        self.assertEqual(self.troupe("sdk", ".").returncode, 0)

        # NumPy's own stubs would take most of the time.
        self.write("strict.ini", """
            [mypy]
            mypy_path = sdk/python
            [mypy-numpy.*]
            follow_imports = skip
            follow_imports_for_stubs = True
            """)
        found = subprocess.run(["mypy", "--strict", "--config-file", "strict.ini", "scripts"],
                               cwd=self.root, capture_output=True, encoding="utf-8").stdout
        places = {line.partition(": error")[0] for line in found.splitlines() if ": error" in line}
        self.assertEqual(places, {f"scripts/mistakes.py:{line}" for line in range(5, 14)}, found)

    def test_all_that_the_stubs_declare_exists(self):
        def declared(body):
            for node in body:
                targets = getattr(node, "targets", [getattr(node, "target", None)])
                name = getattr(node, "name", None) or getattr(targets[0], "id", "_")
                if not name.startswith("_") and name != "Hooks":
                    yield name
                if isinstance(node, ast.ClassDef) and name in ("World", "Query", "Batch"):
                    yield from (f"{name}.{member}" for member in declared(node.body))

        self.assertEqual(self.troupe("sdk", ".").returncode, 0)
        lines, folder = [], self.root / "sdk/python"
        for stub in folder.glob("troupe/**/*.pyi"):
            module = ".".join(stub.relative_to(folder).with_suffix("").parts)
            module = module.removesuffix(".__init__")
            lines.append(f"import {module}")
            lines += (f"{module}.{name}" for name in declared(ast.parse(stub.read_text()).body))

        self.assertIn("troupe.ecs.World.spawn_batch", lines)
        self.write("troupe.project.json", "{}")
        self.attach("main", "\n".join(lines))
        self.play()


if __name__ == "__main__":
    unittest.main()
