"""What C# and Java must both do. Each host's own tests say how it is spelled."""

import json
import os
import re
import shutil
import signal

from stage import SOURCE, TROUPE


class EitherLanguage:
    name = ""
    extension = ""
    chooser = ""  # The variable that names the toolchain.
    package = ""
    say = ""  # The function that prints a line.
    compiler_mark = ""  # What a script can print to tell whether the compiler is loaded.

    def script(self, name, start, members=""):
        return f"class {name} {{ {members}\nvoid on_start() {{ {start} }} }}\n"

    def helper(self, member, value):
        return f"class Words {{ public static int uses; public static int {member} = {value}; }}"

    def test_the_example_plays(self):
        shutil.copytree(SOURCE / "examples" / self.name, self.folder, dirs_exist_ok=True)
        self.entities = json.loads((self.folder / "scenes/main.scene.json").read_text())["entities"]

        self.assertEqual(self.run_troupe("check", "--strict").returncode, 0)
        result = self.play(frames=120)
        self.assertEqual(result.stdout, "scout is down: 10 points\nbrute is down: 60 points\n")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_script_of_the_tour_does_what_its_comments_say(self):
        shutil.copytree(SOURCE / "hosts" / self.name / "tests/tour", self.folder,
                        dirs_exist_ok=True)
        prints, errors = {}, []
        for file in sorted(self.folder.glob(f"*/*{self.extension}")):
            path, text = file.relative_to(self.folder).as_posix(), file.read_text(encoding="utf-8")
            prints[path] = (re.findall("// prints: (.*)", text)
                            + re.findall("// prints last: (.*)", text))
            errors += [(f"{path}: error: ", words)
                       for words in re.findall("// fails in the file: (.*)", text)]
            errors += [(f"{path}:{number}: {'error' if verb == 'fails' else 'warning'}: ", words)
                       for number, line in enumerate(text.splitlines(), 1)
                       for verb, words in re.findall("// (fails|warns): (.*)", line)]
            if path.startswith("scripts/"):
                parts = map(json.loads, re.findall("// properties: (.*)", text))
                self.attach(path, properties={key: part[key] for part in parts for key in part})

        result = self.play(LC_ALL="C.UTF-8")
        printed = result.stdout.splitlines()
        reported = re.findall(r"^\S+ (?:error|warning): .*", result.stderr, re.MULTILINE)

        self.assertCountEqual(printed, sum(prints.values(), []), result.stderr)
        for lines in prints.values():
            self.assertEqual([line for line in printed if line in lines], lines)
        for place, words in errors:
            self.assertTrue(any(line.startswith(place) and words in line for line in reported),
                            f"{place}{words} is not in:\n{result.stderr}")
        self.assertEqual(len(reported), len(errors), result.stderr)
        self.assertEqual(result.returncode, 1)

    def test_a_moved_installation_compiles_once_for_many_instances_and_never_again(self):
        home = self.folder / ".installed"
        for part in (TROUPE, *TROUPE.parents[1].glob(f"lib*/**/troupe/{self.name}*")):
            copy = home / part.relative_to(TROUPE.parents[1])
            copy.parent.mkdir(parents=True, exist_ok=True)
            if part.is_dir():
                shutil.copytree(part, copy, symlinks=True)  # One leads to the whole toolchain.
            else:
                shutil.copy2(part, copy)

        self.write(f"Words{self.extension}", self.helper("word", 7) + "\r\n", "utf-16")
        self.write(f"Unread{self.extension}", "class Unread {\nWords café; }", "latin-1")
        self.attach(f"Unread{self.extension}")
        last = f'if (++Words.uses == 10000) {self.say}(Words.word + "é " + {self.compiler_mark});'
        self.write(f"Many{self.extension}", self.script("Many", last), "utf-8-sig")
        for number in range(10000):
            self.attach(f"Many{self.extension}", name=f"many{number}")

        settings = {"program": home / "bin/troupe", "TROUPE_CACHE": str(home), "LC_ALL": "C"}
        first, second = self.play(**settings), self.play(**settings)
        self.assertEqual((first.stdout, second.stdout), ("7é compiled\n", "7é cached\n"),
                         first.stderr)
        self.assertIn(f"Unread{self.extension}:2: error: this line is not UTF-8", first.stderr)
        self.assertEqual(len(list(home.glob("scripts/*"))), 2, "the SDK, and one program")

    def test_saving_a_helper_restarts_those_tied_to_it_and_lets_the_old_code_go(self):
        def user(name, member):
            return self.script(name, f'{self.say}("{name} " + Words.{member} + " " + ++Words.uses);'
                               + (self.count_survivors if name == "B" else ""))

        def save(name, text):
            self.write(name + self.extension, text)

        save("Words", self.helper("word", 1))
        self.attach(f"Apart{self.extension}", self.script("Apart", f'{self.say}("apart");'))
        self.attach(f"A{self.extension}", user("A", "word"))
        self.attach(f"B{self.extension}", user("B", "word"))
        self.watch()
        self.assertIn("apart\nA 1 1\nB 1 2\n", self.read_until("B 1 2"))

        save("Words", "class Words {\nnonsense }")
        self.assertIn(f"Words{self.extension}:2: warning", self.read_until("goes on"))

        # Neither file compiles against the other's old version.
        self.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED)
        for name, text in {"Words": self.helper("renamed", 2), "A": user("A", "renamed"),
                           "B": user("B", "renamed")}.items():
            save(name, text)
        self.process.send_signal(signal.SIGCONT)
        seen = self.read_until("B 2 2")

        for value in range(3, 6):
            save("Words", self.helper("renamed", value))
            seen += self.read_until(f"B {value} 2")
        self.assertNotIn("apart", seen)
        self.assertNotIn("warning", seen)
        self.assertIn("\n1 versions live", "\n" + self.read_until("versions live"))

    def test_an_interruption_still_stops_play_cleanly(self):
        self.attach(f"Ends{self.extension}", self.script(
            "Ends", f'{self.say}("started");', f'void on_destroy() {{ {self.say}("ended"); }}'))
        for interruption in (signal.SIGINT, signal.SIGTERM):
            self.watch()
            self.read_until("started")
            self.process.send_signal(interruption)
            self.read_until("ended")
            self.assertEqual(self.process.wait(), 0)

    def test_a_missing_toolchain_is_named(self):
        self.attach(f"Any{self.extension}", self.script("Any", ""))
        result = self.play(**{self.chooser: str(self.folder)})
        self.assertIn(self.package, result.stderr)
        self.assertEqual(result.returncode, 1)

    def write_sdk_for_example(self):
        """Gives its sources and the example's."""
        shutil.copytree(SOURCE / "examples" / self.name, self.folder, dirs_exist_ok=True)
        self.assertEqual(self.run_troupe("sdk").returncode, 0)
        return [*self.folder.glob(f"sdk/{self.name}/**/*{self.extension}"),
                *self.folder.glob("scripts/*")]
