"""Each script here costs a second to compile, so one covers several things."""

import unittest

from script_project import ProjectTest


class Scripts(ProjectTest):
    def test_the_example_plays(self):
        self.assertEqual(self.play_example("cpp", 60),
                         ["mine catches crate", "crate takes 40, and has 60 left"])

    def test_spellings_values_and_callbacks(self):
        self.settings = {"simulation": {"fixed_timestep": 0.25}}
        self.attach("owner", "probe.cc", r"""
            #include <rustic.hpp>
            #include <cassert>
            #include <iostream>

            const troupe::Value property_schema = {{"speed", {{"type", "number"}, {"default", 2}}}};
            const auto decoy = R"x(")} void on_destroy(int) {)x";
            struct Other { void on_enable(int); };
            void Other::on_enable(int) { static_cast<void>(1'000); }

            template <class Work>
            void refused(Work work) {
                try { work(); }
                catch (const troupe::Error& error) { std::cout << error.what() << '\n'; }
            }

            void heard(std::string who, troupe::Vector2 at, const troupe::Value& absent) {
                std::cout << who << ' ' << at.y << ' ' << absent.is_nil() << std::endl;
            }

            extern "C" {
            void on_start() {
                const std::string id = rustic::entity_id();
                Tags::add(NULL, "a");
                Tags::add(nullptr, std::string("b"));
                Tags::add("", "c");
                troupe::Tags::add(Entity::get_handle(id), "d");
                assert((Tags::get_all({}) == std::vector<std::string>{"a", "b", "c", "d"}));

                const std::string child = Entity::spawn({{"name", "Child"}});
                Hierarchy::set_parent(child, id);
                Hierarchy::set_parent(child, "");
                assert(Hierarchy::get_parent(child).empty());
                assert(World::find_in_radius(RusticVector3{9, 9, 9}, 1).empty());

                const std::string nul("a\0b", 3);
                assert(Probe::text(nul) == nul);
                Probe::poke(id, nul);

                const double speed = troupe::property("speed");
                assert(speed == 2 && troupe::property("absent", "none") == "none");
                const std::vector<int> path = troupe::property("path");
                troupe::Value data;
                data.set("path", path);
                assert(Probe::value(data)["path"][1].as<int>() == 300 && data["no"][5].is_nil());

                refused([] { troupe::property("path")[1].as<unsigned char>(); });
                refused([] { Entity::destroy(troupe::property("absent")); });
                Events::on("ring", heard);
                Events::emit("ring", "me", troupe::Vector2{1, 2});
                assert(Timer::after(0, [] { std::cout << "never\n"; }).cancel());
            }
            }

            namespace { void on_probe(std::string_view word) { std::cout << word.size() << '\n'; } }
            extern "C" void on_update(float dt) { std::cout << dt << '\n'; }""", path=[1, 300])
        self.assertEqual(self.play(), ["3", "expected a number that fits its type, but found 300",
                                       "expected a string, but found nil", "me 2 1", "0.25"])

    def test_objects_are_made_and_destroyed_for_each_instance(self):
        self.write("lives.cpp", r"""
            #include <troupe.hpp>
            #include <cstdio>

            struct Noisy {
                std::string name;
                explicit Noisy(std::string its) : name(std::move(its)) {}
                Noisy(Noisy&& other) : name(std::exchange(other.name, "")) {}
                ~Noisy() { if (!name.empty()) std::printf("%s\n", name.c_str()); }
            };

            const std::string me = troupe::entity_id();
            Noisy global(me + " global");
            struct Late { ~Late() { if (me == "b") Tags::add("b", "late"); } } late;

            void on_start() {
                static Noisy local(me + " local");
                Timer::after(0, [held = Noisy(me + " fired")] {});
                Timer::after(9, [held = Noisy(me + " pending")] {});
            }

            void on_update() { if (me == "a") Entity::destroy(me); }""")
        self.attach("a", "lives.cpp")
        self.attach("b", "lives.cpp")
        lines = self.play(2)
        for name in "ab":
            self.assertEqual([line[2:] for line in lines if line[0] == name],
                             ["fired", "pending", "local", "global"])
        self.expect_error("lives.cpp", "Late", "after the script ended", kind="warning")

    def test_whatever_is_thrown_names_its_line(self):
        ways = {"throw 7;": "an exception of type int",
                'throw "text";': "text",
                "std::vector<int>().at(3);": "_M_range_check",
                'std::stoi("x");': "stoi",
                "deeper();": "",
                "try { throw 1; } catch (...) { std::exit(1); }": "cannot exit",
                "std::terminate();": "std::terminate was called"}
        self.write("throws.cpp", "\n".join([
            "#include <troupe.hpp>\n#include <cstdio>\n#include <cstdlib>",
            'const int way = troupe::property("way");',
            'const int early = way == -1 ? throw std::logic_error("too early") : 0;',
            '[[gnu::noinline]] void strict() noexcept { Entity::destroy("nobody"); }',
            'void deeper() { std::string held(99, \'x\'); throw std::runtime_error("deep"); }',
            "void on_update() {",
            "if (way == -2) strict();",
            *(f"if (way == {number}) {way}" for number, way in enumerate(ways)),
            'std::puts(std::current_exception() ? "unsound" : "sound"); }']))
        for number in range(-2, len(ways) + 1):
            self.attach(f"e{number}", "throws.cpp", way=number)

        self.assertEqual(self.play(2, status=1), ["sound", "sound"])
        self.expect_error("throws.cpp", "too early", "too early")
        self.expect_error("throws.cpp", "noexcept", "std::terminate was called: Entity.destroy")
        self.expect_error("throws.cpp", '"deep"', "deep")
        self.assertIn(self.place("throws.cpp", ") deeper();") + "in on_update", self.errors)
        for way, message in ways.items():
            if message:
                self.expect_error("throws.cpp", f") {way}", message)

    def test_compile_errors_name_the_line_at_fault(self):
        cases = {"void on_update(int dt) {}": "must take a float, a double or nothing",
                 "void on_probe(bool word) {}": "must take a string",
                 "int none(); void on_start() { none(); }": "undefined reference to `none()'",
                 "int forgetful() {}": "return"}
        for number, line in enumerate(cases):
            self.attach(f"e{number}", f"wrong{number}.cpp", f"int before;\n{line}\nint after;")
        self.attach("deep", "deep.cpp", """
            #include <troupe.hpp>
            void on_start() {
                Timer::after(1, [](void**) {});
            }""")

        self.play(status=1)
        self.expect_error("deep.cpp", "Timer", "a callback takes at most 8 parameters")
        for number, (line, message) in enumerate(cases.items()):
            self.expect_error(f"wrong{number}.cpp", line, message)


if __name__ == "__main__":
    unittest.main()
