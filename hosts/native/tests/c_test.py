import unittest

from script_project import ProjectTest


class Spellings(ProjectTest):
    def test_the_example_plays(self):
        self.assertEqual(self.play_example("c", 60), ["mine catches crate", "crate is gone"])

    def test_every_spelling_of_a_call_reaches_its_service(self):
        self.entities.append({"id": "box", "components": {"Transform3D": {"position": [5, 0, 0]}}})
        self.attach("owner", "probe.c", r"""
            #include <rustic.h>
            #include <stdio.h>

            void on_start() {
                troupe_tags_add(NULL, "a");
                rustic_tags_add("owner", "b");
                Tags_add(rustic_entity_id(), "c");
                Tags.add(rustic.entity_id(), "d");
                Tags.add(troupe_handle(Entity.get_handle(NULL)), "e");
                RusticList tags = Tags.get_all(NULL);

                RusticList near = World.find_in_radius((RusticVector3){5, 0, 0}, 1);
                Hierarchy.set_parent(near.items[0], "owner", true);
                puts(Hierarchy.get_parent("box"));
                Hierarchy.set_parent("box", NULL, true);
                printf("%d\n", Hierarchy.get_parent("box") == NULL);

                /* Results outlive later calls. */
                for (size_t i = 0; i < tags.count; ++i) fputs(tags.items[i], stdout);
                putchar('\n');
            }""")
        self.assertEqual(self.play(), ["owner", "1", "abcde"])

    def test_a_hook_takes_its_argument_as_it_declares_it(self):
        self.settings = {"simulation": {"fixed_timestep": 0.25}}
        self.attach("owner", "hooks.c", r"""
            #include <stdio.h>
            void on_update();
            static const char* decoy = "void on_destroy(int) {"; /* void on_disable(int) */
            struct { void (*on_enable)(int); } table;
            #if 0
            void on_create(int wrong) {}
            #endif
            static int on_start(void) { return puts("start"); }
            void on_fixed_update(const float dt) { printf("%g\n", dt); }
            void on_update(double dt) { printf("%g\n", dt); }""")
        self.assertEqual(self.play(), ["start", "0.25", "0.25"])

    def test_a_hook_of_the_wrong_shape_is_a_compile_error(self):
        cases = {"void on_update(int dt) {}": "must take a float, a double or nothing",
                 "void on_update(void* self, float dt) {}": "too few arguments",
                 "void on_start(double dt) {}": "on_start must take no parameters",
                 "void on_probe(int word) {}": "must take a const char*",
                 "int on_start = 1;": "must be a function"}
        for number, line in enumerate(cases):
            self.attach(f"e{number}", f"wrong{number}.c", f"int before;\n{line}\nint after;")
        self.play(status=1)
        for number, (line, message) in enumerate(cases.items()):
            self.expect_error(f"wrong{number}.c", line, message)


class Instances(ProjectTest):
    def test_variables_stay_apart_when_calls_nest(self):
        self.write("nest.c", r"""
            #include <troupe.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>

            static char name[8];
            static char* cursor = name;

            static void farewell(void) { printf("%s ends\n", name); }
            static void ring(TroupeValue unused, void* data) { printf("%s rings\n", (char*)data); }

            __attribute__((constructor)) static void first(void) { atexit(farewell); }
            void on_create(void) { strcpy(cursor++, troupe_entity_id()); }
            void on_probe(const char* word) { printf("%s hears %s\n", name, word); }

            void on_update(void) {
                if (troupe_clock_frames() > 1) return;
                troupe_probe_poke(*name == 'a' ? "b" : "a", name);
                printf("%s is at %d\n", name, (int)(cursor - name));
                troupe_timer_after(0, ring, name);
            }""")
        self.attach("a", "nest.c")
        self.attach("b", "nest.c")
        lines = self.play(2)
        self.assertEqual(lines[:6], ["b hears a", "a is at 1", "a hears b", "b is at 1",
                                     "a rings", "b rings"])
        self.assertCountEqual(lines[6:], ["a ends", "b ends"])

    def test_large_and_thread_local_variables_are_for_each_instance_too(self):
        for name, declaration in {"large": "int counts[100000]",
                                  "local": "_Thread_local int counts[1]"}.items():
            self.write(f"{name}.c", f"""
                #include <stdio.h>
                {declaration};
                void on_update(void) {{ printf("%d\\n", ++counts[0]); }}""")
            self.attach(f"{name}1", f"{name}.c")
            self.attach(f"{name}2", f"{name}.c")
        self.assertEqual(self.play(2), ["1"] * 4 + ["2"] * 4)

    def test_ten_thousand_instances_keep_their_own(self):
        self.write("many.c", r"""
            #include <troupe.h>
            #include <stdio.h>
            static int64_t total;
            void on_update(void) { total += troupe_as_integer(troupe_property("step")); }
            void on_destroy(void) { printf("%d\n", (int)total); }""")
        for step in range(10000):
            self.attach(f"e{step}", "many.c", step=step)
        self.assertEqual(sorted(map(int, self.play(3))), list(range(0, 30000, 3)))


class Failures(ProjectTest):
    def test_calls_that_look_alike_fail_at_their_own_lines(self):
        self.write("scripts/help.h", """
            static inline void destroy(const char* id) {
                troupe_entity_destroy(id);
            }""")
        self.write("scripts/alike.c", """
            #include <rustic.h>
            #include "help.h"
            void on_start(void) {
                switch (*troupe_entity_id()) {
                case 'a': Tags.add("x", "t"); /* first */
                    break;
                case 'b': Tags.add("y", "t"); /* second */
                    break;
                case 'c': destroy("z");
                    break;
                default: troupe_as_number(troupe_property("absent"));
                }
            }""")
        for entity in "abcd":
            self.attach(entity, "scripts/alike.c")
        self.play(status=1)
        self.expect_error("scripts/alike.c", "first", "of 'a'")
        self.expect_error("scripts/alike.c", "second", "of 'b'")
        self.expect_error("scripts/help.h", "troupe_entity_destroy", "of 'c'")
        self.expect_error("scripts/alike.c", "absent", "expected a number, but found nil")
        self.assertIn(self.place("scripts/alike.c", 'destroy("z")') + "in on_start", self.errors)

    def test_no_way_of_leaving_ends_the_process(self):
        ways = {"exit(0)": "cannot exit", "_exit(1)": "cannot exit", "_Exit(2)": "cannot exit",
                "quick_exit(3)": "cannot exit", "abort()": "abort was called",
                "assert(way < 0)": "assertion failed: way < 0"}
        self.write("leave.c", "\n".join([
            *(f"#include <{name}.h>" for name in "troupe assert stdio stdlib unistd".split()),
            "void on_update(void) {",
            'const int way = (int)troupe_as_integer(troupe_property("way"));',
            *(f"if (way == {number}) {way};" for number, way in enumerate(ways)),
            'puts("stays"); }']))
        for number in range(len(ways) + 1):
            self.attach(f"e{number}", "leave.c", way=number)

        self.assertEqual(self.play(2, status=1), ["stays", "stays"])
        for way, message in ways.items():
            self.expect_error("leave.c", f" {way}", message)

    def test_a_hook_that_does_nothing_but_leave_still_has_a_line(self):
        self.attach("owner", "brief.c", """
            #include <stdlib.h>
            void on_update(double dt) {
                exit(0);
            }""")
        self.play(status=1)
        self.expect_error("brief.c", "exit(0)", "cannot exit")

    def test_a_forked_child_does_exit(self):
        self.attach("owner", "fork.c", r"""
            #include <stdio.h>
            #include <sys/wait.h>
            #include <unistd.h>
            void on_start(void) {
                int status = 0;
                if (fork() == 0) _exit(7);
                wait(&status);
                printf("%d\n", WEXITSTATUS(status));
            }""")
        self.assertEqual(self.play(), ["7"])

    def test_another_thread_is_refused(self):
        self.write("threads.c", r"""
            #include <troupe.h>
            #include <pthread.h>
            #include <stdio.h>
            #include <stdlib.h>
            static void* work(void* leave) {
                if (leave) exit(1);
                printf("%d\n", (int)troupe_tags_get_all(NULL).count);
                return NULL;
            }
            void on_update(void) {
                pthread_t thread;
                troupe_tags_add(NULL, "t");
                pthread_create(&thread, NULL, work, *troupe_entity_id() == 'b' ? &thread : NULL);
                pthread_join(thread, NULL);
            }""")
        self.attach("a", "threads.c")
        self.attach("b", "threads.c")
        self.assertEqual(self.play(2, status=1), ["0"])
        self.expect_error("threads.c", "get_all", "called from another thread")
        self.expect_error("threads.c", "exit(1)", "cannot exit")

    def test_a_value_that_contains_itself_is_refused(self):
        self.attach("owner", "loop.c", """
            #include <troupe.h>
            void on_start(void) {
                TroupeValue loop = troupe_list_of(&loop, 1);
                troupe_events_emit("ring", loop);
            }""")
        self.play(status=1)
        self.expect_error("loop.c", "emit", "contains itself")


if __name__ == "__main__":
    unittest.main()
