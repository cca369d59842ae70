import re
import shutil
import subprocess
import unittest

from script_project import ProjectTest


class PhpTest(ProjectTest):
    def write(self, path, text):
        opening = "<?php " if path.endswith(".php") else ""
        super().write(path, opening + text.lstrip())


class Scripts(PhpTest):
    def test_the_example_plays(self):
        self.assertEqual(self.play_example("php", 60),
                         ["mine catches crate", "crate takes 40, and has 60 left"])

    def test_spellings_values_and_callbacks(self):
        self.attach("owner", "ui/probe.php", r"""
            declare(strict_types=1);
            namespace Game;
            use Probe, Rustic, Timer, Troupe, Troupe\Tags;

            $property_schema = '{"speed": {"type": "number", "default": 2}}';
            echo Troupe::property('speed'), Troupe::property('absent', '!'), "\n";

            enum Side: string { case Left = 'left'; }
            class Point {
                public function __construct(public int $x = 1, private int $hidden = 2) {}
                public function later(): void { Timer::after(0, [$this, 'secret']); }
                private function secret(): void { echo "method\n"; }
            }
            function named(): void { echo "named\n"; }

            function on_start(): void {
                assert(Tags::add(Rustic::entity_id(), 'a') && !\Rustic\Tags::add(null, 'a'));
                assert(Probe::text("a\0b") === "a\0b");
                \Hierarchy::detach(keep_world: false);
                Probe::show_value([new Point(), Side::Left, (object) [], [7 => 'x']]);

                Timer::after(0, 'Game\named');
                (new Point())->later();
                assert(Timer::after(0, fn () => print "never\n")->cancel());

                $loop = [];
                $loop[] = &$loop;
                foreach ([[$loop], [STDERR], [new \DateTime()], [1, 2]] as $arguments) {
                    try { Probe::value(...$arguments); }
                    catch (Troupe\Exception | \ArgumentCountError $error) {
                        echo $error->getMessage(), "\n";
                    }
                }
                fwrite(STDOUT, "written\n");
            }""")
        self.assertEqual(self.play(), [
            "2!", '[{"x": 1}, "left", {}, {"7": "x"}]',
            "Probe.value: a value is nested more than 64 deep, or contains itself",
            "Probe.value: a resource cannot be passed", "Probe.value: a DateTime cannot be passed",
            "Troupe\\Probe::value() expects exactly 1 argument, 2 given",
            "written", "named", "method"])

    def test_extensions_load(self):
        self.attach("owner", "main.php", "var_export(ctype_digit('12'));")
        self.assertEqual(self.play(), ["true"])

    @unittest.skipUnless(shutil.which("php"), "there is no php command")
    def test_the_sdk_declares_what_the_host_has(self):
        self.run_program("troupe", "sdk", ".")
        stubs = (self.root / "sdk/php/troupe.php").read_text(encoding="utf-8")
        classes = ["Troupe", *re.findall(r"extends \\(Troupe\\\w+)", stubs), r"Troupe\Subscription"]
        self.attach("owner", "main.php", f"""
            foreach (explode(' ', '{" ".join(classes)}') as $class) {{
                foreach ((new ReflectionClass($class))->getMethods() as $method) {{
                    echo $class, ' ', $method->name, ' ', $method->getNumberOfRequiredParameters(),
                        ' ', implode(',', array_column($method->getParameters(), 'name')), "\\n";
                }}
            }}""")

        hosted = self.run_program("troupe", "run", ".", "--headless", "--frames", 0)
        declared = subprocess.check_output(
            ["php", "-d", "error_reporting=-1", "-d", "display_errors=1",
             "-d", "auto_prepend_file=sdk/php/troupe.php", "main.php"], cwd=self.root, text=True)
        self.assertIn("Troupe\\Hierarchy set_parent 2 entity,parent,keep_world", hosted)
        self.assertEqual(set(hosted), set(declared.splitlines()))


class Isolation(PhpTest):
    def test_two_scripts_may_declare_the_same_names(self):
        for name in "ab":
            self.attach(name, f"{name}.php", f"""
                const WORD = '{name}';
                class Entity {{ public $word = '{name}'; }}
                function helper(Entity $entity): string {{ return $entity->word . WORD; }}
                function on_update() {{
                    $class = 'Entity';
                    echo call_user_func('helper', new $class()), Troupe\\Entity::find(null), "\\n";
                }}""")
        self.assertEqual(self.play(2), ["aaa", "bbb"] * 2)

    def test_every_kind_of_variable_is_the_instances_own_when_calls_nest(self):
        self.write("scripts/lib/counter.php", """
            $from_module = 40;
            trait Counts { static function count() { static $calls = 50; return ++$calls; } }
            if (!function_exists('late')) {
                function late() { static $calls = 60; return ++$calls; }
            }
            interface Named {}""")
        self.write("main.php", r"""
            require 'lib/counter.php';
            const START = 20;
            define('STEP', 1);
            $global = 0;
            class Base { public static int $total = START + 0; }
            class Child extends Base implements Named { use Counts; }

            function show() {
                global $global, $from_module;
                static $local = 10;
                echo Troupe::entity_id(), ' ', $global += STEP, ' ', ++$local, ' ', ++Child::$total,
                    ' ', ++$from_module, ' ', Child::count(), ' ', late(), "\n";
            }
            function on_probe() { show(); }
            function on_update() { show(); Probe::poke('b', ''); show(); }""")
        for name in "abc":
            self.attach(name, "main.php")

        def line(name, count):
            return " ".join([name, *(str(start + count) for start in (0, 10, 20, 40, 50, 60))])

        self.assertEqual(self.play(), [line(*each) for each in zip(
            "ababbbcbc", (1, 1, 2, 2, 3, 4, 1, 5, 2))])
        self.assertEqual(self.errors, "")

    def test_handlers_loaders_and_buffers_do_not_reach_other_scripts(self):
        self.write("classes/Found.php", "class Found {}")
        self.attach("a", "a.php", r"""
            spl_autoload_register(fn ($class) => require "classes/$class.php");
            set_error_handler(function ($type, $message) { echo "handled\n"; });
            function on_update() { ob_start(); echo get_class(new Found()), "\n", $absent; }""")
        self.attach("b", "b.php", r"""
            function on_update() {
                echo json_encode([class_exists('Found'), ob_get_level()]), "\n";
                echo $absent, @$silenced;
            }""")
        self.assertEqual(self.play(2), ["Found", "handled", "[false,0]"] * 2)
        self.expect_error("b.php", "$absent", "Undefined variable $absent", kind="warning")
        self.assertEqual(len(self.errors.splitlines()), 1)

    def test_an_instance_frees_what_it_holds_when_it_ends(self):
        self.attach("a", "a.php", r"""
            class Noisy {
                static ?Noisy $kept = null;
                public $self;
                function __construct(public string $name) {}
                function __destruct() { echo $this->name, "\n"; }
            }
            $global = new Noisy('global');
            function on_start() {
                static $local = new Noisy('static');
                $property = &Noisy::$kept;
                $property = new Noisy('property');
                $cycle = new Noisy('cycle');
                $cycle->self = $cycle;
                $held = new Noisy('closure');
                Timer::after(9, fn () => $held);
                Entity::destroy(null);
            }""")
        self.attach("b", "b.php", r'function on_update() { echo "later\n"; }')
        lines = self.play()
        self.assertCountEqual(lines[:-1], ["global", "static", "property", "cycle", "closure"])
        self.assertEqual(lines[-1], "later")

    def test_ten_thousand_instances_come_and_go_without_growth(self):
        self.write("spark.php", """
            require_once 'module.php';
            $data = range(0, 99);
            function on_start() {
                static $kept = [];
                $kept[] = Timer::after(9, fn () => Troupe::properties());
                Entity::destroy(null);
            }""")
        self.write("module.php", "class Kept { static $all = []; } Kept::$all[] = new Kept();")
        self.attach("owner", "main.php", r"""
            function on_update() {
                echo memory_get_usage(), "\n";
                for ($i = 0; $i < 1000; $i++) {
                    $script = ['module' => 'script://spark.php'];
                    Entity::spawn(['components' => ['Script' => $script]]);
                }
            }""")
        usage = list(map(int, self.play(12)))
        self.assertLess(usage[-1] - usage[2], 10000, usage)

    def test_saving_a_required_file_reloads_the_script(self):
        self.attach("owner", "scripts/main.php", r"""
            require __DIR__ . '/../lib/word.php';
            function on_update() { echo (new Word())->text, "\n"; }""")
        self.write("lib/word.php", "class Word { public $text = 'old'; }")
        self.write("broken.php", "class Word {")
        self.write("next.php", "class Word { public $text = 'new'; }")
        self.attach("author", "author.php", """
            function on_update() {
                static $saves = ['broken.php', 'next.php'];
                if ($saves) Probe::save_over('lib/word.php', array_shift($saves));
            }""")
        self.assertEqual(self.play(3), ["old", "old", "new"])
        self.assertIn("lib/word.php:1: warning: Unclosed '{'", self.errors)


class Failures(PhpTest):
    def test_a_fatal_error_stops_its_instance_and_leaves_the_rest_sound(self):
        self.settings = {"scripting": {"memory_budget_mib": 32}}
        self.write("half.php", "function half() { foreach ([1] as $a) { break 2; } }")
        ways = {
            "die('bye' . PHP_EOL);": "cannot exit",
            "try { exit(3); } catch (Throwable) {}": "cannot exit",
            "trigger_error('by hand', E_USER_ERROR);": "by hand",
            "for ($all = [];;) $all[] = str_repeat('x', 9999);": "Allowed memory size",
            "for ($more = [];;) $more[] = str_repeat('y', 9999);": "Allowed memory size",
            "$again = function () use (&$again) { $again(); }; $again();": "Allowed memory size",
            "eval('class Wrong implements Countable {}');": "abstract method",
            "(new Fiber(fn () => trigger_error('fiber', E_USER_ERROR)))->start();": "fiber",
            "array_map(fn () => @trigger_error('deep', E_USER_ERROR), [1]);": "deep",
            "ob_start(fn () => trigger_error('buffer', E_USER_ERROR));": "buffer",
            "ob_start(fn () => ob_start()); ob_end_flush();": "Cannot use output buffering",
            "require 'absent.php';": "Failed opening required",
            "assert($way < 0);": "AssertionError: assert($way < 0)",
            "absent();": "Error: Call to undefined function absent()",
            "require 'half.php';": "",
            "include 'half.php';": "",
        }
        self.write("main.php", "\n".join([
            "function on_update() { $way = Troupe::property('way');",
            *(f"if ($way === {number}) {{ {way} return; }}" for number, way in enumerate(ways)),
            "echo strlen(str_repeat('x', 16 << 20)), ' ', eval('return 1;'), ' ',",
            "json_encode([function_exists('half'), gc_collect_cycles() >= 0]), PHP_EOL; }"]))
        for number in range(len(ways) + 1):
            self.attach(f"e{number}", "main.php", way=number)

        self.assertEqual(self.play(2, status=1), ["bye"] + ["16777216 1 [false,true]"] * 2,
                         self.errors)
        self.assertEqual(self.errors.count("half.php:1: error: Cannot 'break' 2 levels"), 2)
        for way, message in ways.items():
            if message:
                self.expect_error("main.php", way, message)

    def test_a_fatal_error_in_a_nested_call_or_a_top_level_spares_the_caller(self):
        self.attach("top", "top.php", """
            $before = range(0, 99);
            require 'inner.php';""")
        self.write("inner.php", "$inside = [$before]; trigger_error('top', E_USER_ERROR);")
        self.attach("fatal", "fatal.php",
                    "function on_probe($word) { trigger_error($word, E_USER_ERROR); }")
        self.attach("suspends", "suspends.php", "function on_probe() { Fiber::suspend(); }")
        self.attach("caller", "caller.php", r"""
            function on_start() {
                $fiber = new Fiber(function () {
                    foreach (['fatal', 'suspends'] as $id) {
                        Probe::poke($id, 'poked');
                        echo "$id\n";
                    }
                    Fiber::suspend();
                    echo "resumed\n";
                });
                $fiber->start();
                Timer::after(0, fn () => $fiber->resume());
            }""")
        self.assertEqual(self.play(status=1), ["fatal", "suspends", "resumed"])
        self.expect_error("inner.php", "trigger_error", "top")
        self.expect_error("fatal.php", "trigger_error", "poked")
        self.expect_error("suspends.php", "Fiber", "outside of a fiber")

    def test_an_error_has_a_trace(self):
        self.attach("owner", "main.php", """
            class Door { function open() {
                Tags::add('nobody', 'open');
            } }
            function on_start() {
                (new Door())->open();
            }""")
        self.play(status=1)
        self.expect_error("main.php", "nobody", "Tags.add: ")
        self.assertEqual(self.errors.splitlines()[1:],
                         ["    main.php:2: in Door::open", "    main.php:5: in on_start"])

    def test_check_finds_what_only_the_compiler_knows(self):
        self.write("scripts/twice.php", "function twice() {}\nfunction Twice() {}")
        self.write("scripts/sound.php", "function twice() {} echo 'never';")
        self.assertNotIn("never", self.run_program("troupe", "check", ".", status=1))
        self.expect_error("scripts/twice.php", "Twice", "Cannot redeclare")
        self.assertNotIn("sound.php", self.errors)


if __name__ == "__main__":
    unittest.main()
