import codecs
import shutil
import subprocess
import unittest

from script_project import ProjectTest

PRINTS_WORD = """
    #include <stdio.h>
    #include "word.h"
    void on_update(void) { puts(WORD); }"""


class Cache(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("counting-cc", '#!/bin/sh\necho >> "$0.runs"\nexec cc "$@"\n')
        (self.root / "counting-cc").chmod(0o755)
        self.environment |= {"CC": "./counting-cc", "TROUPE_CACHE": str(self.root / "cache")}

    def compiles(self, word):
        runs = self.root / "counting-cc.runs"
        runs.unlink(missing_ok=True)
        self.assertEqual(self.play(), [word] * len(self.entities))
        return runs.exists()

    def test_a_script_is_compiled_again_just_when_something_in_it_changes(self):
        self.attach("a", "scripts/main.c", PRINTS_WORD)
        self.attach("b", "scripts/main.c")
        self.write("scripts/word.h", '#define WORD "one"')
        self.assertTrue(self.compiles("one"))
        self.assertFalse(self.compiles("one"))

        self.write("scripts/word.h", '#include "../common/wörd.h"')
        self.write("common/wörd.h", '#define WORD "two"')
        self.assertTrue(self.compiles("two"))
        self.assertFalse(self.compiles("two"))

        self.write("common/wörd.h", '#define WORD "owt"')
        self.assertTrue(self.compiles("owt"))

        self.write("scripts/word.h", '#define WORD "one"')
        self.assertFalse(self.compiles("one"))

        self.environment["CC"] += " -O0"
        self.assertTrue(self.compiles("one"))


class Building(ProjectTest):
    def test_saving_a_header_reloads_what_includes_it(self):
        self.attach("owner", "scripts/main.c", PRINTS_WORD)
        self.write("scripts/word.h", '#define WORD "old"')
        self.write("broken", "\n#error not yet")
        self.write("next", '#define WORD "new"')
        self.attach("author", "author.lua", """
            local saves = {"broken", "next"}
            function on_update()
                if saves[1] then Probe.save_over("scripts/word.h", table.remove(saves, 1)) end
            end""")
        self.assertEqual(self.play(3), ["old", "old", "new"])
        self.assertIn("scripts/word.h:1: warning: #error not yet", self.errors)

    def test_check_names_the_place_of_each_kind_of_fault(self):
        cases = {"void absent(void); void on_start(void) { absent(); }": "undefined reference",
                 "void on_start(void) { undeclared(); }": "undeclared",
                 '#include "absent.h"': "absent.h",
                 "void on_start(void) {": "expected",
                 "#include <troupe.h>\nvoid on_start(void) { troupe_entity_destroy(7); }": "int"}
        for number, line in enumerate(cases):
            self.write(f"scripts/wrong{number}.c", f"int before;\n{line}")
        self.run_program("troupe", "check", ".", status=1)
        for number, (line, message) in enumerate(cases.items()):
            self.expect_error(f"scripts/wrong{number}.c", line.splitlines()[-1], message)

    def test_a_file_reads_the_same_however_it_was_saved(self):
        text = '#include <stdio.h>\r\nvoid on_start(void) { puts("é"); } // no line end'
        self.attach("a", "marked.c", codecs.BOM_UTF8 + text.encode())
        self.attach("b", "-wide \"one\".c", text.encode("utf-16"))
        self.assertEqual(self.play(), ["é", "é"])

    def test_a_missing_compiler_is_named_and_stops_no_other_language(self):
        self.attach("a", "main.c", "void on_start(void) {}")
        self.attach("b", "main.cpp", "void on_start() {}")
        self.attach("c", "main.lua", "print('lua')")
        self.environment |= {"PATH": str(self.root), "CC": "", "CXX": "absent++"}
        self.assertEqual(self.play(status=1), ["lua"])
        self.assertIn("no compiler on the PATH; install gcc", self.errors)
        self.assertIn("CXX names 'absent++'", self.errors)

    def test_the_written_sdk_compiles_with_no_warning(self):
        self.run_program("troupe", "sdk", ".")
        for compiler, options, header in [("cc", "-xc -std=c11", "c/rustic.h"),
                                          ("c++", "-xc++ -std=c++20", "cpp/rustic.h"),
                                          ("c++", "-xc++ -std=c++20", "cpp/rustic.hpp")]:
            subprocess.run([compiler, *options.split(), "-fsyntax-only", "-Wall", "-Wextra",
                            "-Wpedantic", "-Werror", self.root / "sdk" / header], check=True)

    @unittest.skipUnless(shutil.which("clang-19") or shutil.which("clang"), "there is no clang")
    def test_clang_serves_as_well(self):
        clang = shutil.which("clang-19") or shutil.which("clang")
        self.environment |= {"CC": clang, "CXX": f"{clang} --driver-mode=g++"}
        self.attach("a", "main.c", """
            #include <troupe.h>
            void on_update(float dt) {
                troupe_tags_add(NULL, "fine");
                troupe_tags_add("nobody", "t");
            }""")
        self.attach("b", "main.cpp", """
            #include <troupe.hpp>
            #include <iostream>
            void on_start() {
                std::cout << Probe::value({{"a", troupe::list(1, "x")}})["a"].size() << std::endl;
                Timer::after(0, [] { Tags::add("nobody", "t"); });
            }""")
        self.assertEqual(self.play(status=1), ["2"], self.errors)
        self.expect_error("main.c", "nobody", "Tags.add")
        self.expect_error("main.cpp", "nobody", "Tags.add")


if __name__ == "__main__":
    unittest.main()
