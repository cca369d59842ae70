import os
import subprocess
import unittest

from either_language import EitherLanguage
from stage import Stage


class CSharp(EitherLanguage, Stage):
    name = "csharp"
    extension = ".cs"
    chooser = "TROUPE_DOTNET"
    package = "dotnet-sdk"
    say = "Console.WriteLine"
    compiler_mark = """(AppDomain.CurrentDomain.GetAssemblies().Any(
        each => each.FullName.Contains("CodeAnalysis")) ? "compiled" : "cached")"""

    # The version before this one is let go once this one has started.
    count_survivors = """
        var all = AppContext.GetData("versions") as List<WeakReference> ?? [];
        AppContext.SetData("versions", all);
        all.Add(new WeakReference(typeof(B).Assembly, true));
        Troupe.Timer.after(0, () => {
            for (int round = 0; round < 5; round++) {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
            Console.WriteLine($"{all.Count(each => each.IsAlive)} versions live");
        });"""

    def test_the_sdk_and_the_example_compile_with_no_warning(self):
        compiler = os.environ["TROUPE_CSC"].split("|")
        result = subprocess.run(
            [*compiler, "-warnaserror", "-nowarn:CS0649", f"-out:{self.folder}/all.dll",
             *self.write_sdk_for_example()], capture_output=True, encoding="utf-8")
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_unoptimised_code_places_every_fault_exactly(self):
        self.attach("Exact.cs", self.script(
            "Exact", "int length = Length;\nConsole.WriteLine(length);",
            "string text; int Length => text.Length;"))
        self.assertIn("Exact.cs:1: in Exact.get_Length\n    Exact.cs:2: in Exact.on_start",
                      self.play(TROUPE_CSHARP_DEBUG="1").stderr)


if __name__ == "__main__":
    unittest.main()
