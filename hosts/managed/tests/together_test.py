"""Both machines in one process, beside whatever other languages are built."""

import unittest

from stage import Stage, has_host

# Each faults in hot code, while another thread has the machine stop the world again and again.
CSHARP = """
class Sharp {
    string text;
    int zero;

    static int Deep(Span<byte> outer) => Deep(stackalloc byte[1024]) + 1;

    void on_update() {
        var collector = new System.Threading.Thread(() => GC.Collect());
        collector.Start();

        int caught = 0;
        for (int round = 0; round < 50; round++) {
            try { caught += text.Length; } catch (NullReferenceException) { caught++; }
            try { caught += round / zero; } catch (DivideByZeroException) { caught++; }
        }
        try { Deep([]); } catch (TroupeException) { caught++; }

        collector.Join();
        Console.WriteLine($"C# caught {caught}");
    }
}
"""

JAVA = """
class Brew {
    static int deep(int n) { return deep(n + 1) + 1; }
    static int length(int[] items, int divisor) { return items.length / divisor; }

    void on_update() throws Exception {
        Thread collector = new Thread(System::gc);
        collector.start();

        int caught = 0;
        int[] none = {};
        for (int round = 0; round < 500_000; round++) {
            try {
                length(round % 10_000 == 0 ? null : none, round % 10_000 == 1 ? 0 : 1);
            } catch (NullPointerException | ArithmeticException error) {
                caught++;
            }
        }
        try { deep(0); } catch (StackOverflowError error) { caught++; }

        collector.join();
        System.out.println("Java caught " + caught);
    }
}
"""

LUA = 'function on_update() print("fine") end'
OTHERS = {
    "lua54": ("moon.lua", LUA),
    "luau": ("feast.luau", LUA),
    "python": ("snake.py", "def on_update(dt):\n    print('fine')\n"),
    "php": ("page.php", '<?php function on_update($dt) { echo "fine\\n"; }'),
    "javascript": ("web.js", 'function on_update() { console.log("fine"); }'),
}


@unittest.skipUnless(has_host("csharp") and has_host("java"), "it needs both hosts")
class Together(Stage):
    def play_in_order(self, *scripts):
        others = [script for host, script in OTHERS.items() if has_host(host)]
        for path, text, *_ in (*others[:1], *scripts, *others[1:]):
            self.attach(path, text)

        result = self.play(frames=2)
        frame = ["fine"] * len(others[:1]) + [line for *_, line in scripts]
        self.assertEqual(result.stdout.splitlines(), (frame + ["fine"] * len(others[1:])) * 2,
                         result.stderr)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_catches_its_own_faults_when_dotnet_starts_first(self):
        self.play_in_order(("Sharp.cs", CSHARP, "C# caught 101"),
                           ("Brew.java", JAVA, "Java caught 101"))

    def test_each_catches_its_own_faults_when_java_starts_first(self):
        self.play_in_order(("Brew.java", JAVA, "Java caught 101"),
                           ("Sharp.cs", CSHARP, "C# caught 101"))


if __name__ == "__main__":
    unittest.main()
