import os
import subprocess
import unittest

from either_language import EitherLanguage
from stage import Stage


class Java(EitherLanguage, Stage):
    name = "java"
    extension = ".java"
    chooser = "TROUPE_JDK"
    package = "default-jdk-headless"
    say = "System.out.println"
    compiler_mark = """(ClassLoader.getSystemClassLoader()
        .getDefinedPackage("com.sun.tools.javac.api") != null ? "compiled" : "cached")"""

    count_survivors = """
        var all = (java.util.List<java.lang.ref.Reference<?>>) System.getProperties()
            .computeIfAbsent("versions", key -> new java.util.ArrayList<>());
        all.add(new java.lang.ref.WeakReference<>(B.class));
        Troupe.Timer.after(0, () -> {
            System.gc();
            all.removeIf(each -> each.get() == null);
            System.out.println(all.size() + " versions live");
        });"""

    def test_the_sdk_and_the_example_compile_with_no_warning(self):
        sources = [file.relative_to(self.folder) for file in self.write_sdk_for_example()]
        result = subprocess.run(
            [os.environ["TROUPE_JAVAC"], "-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror",
             "-Xdoclint:syntax,html,reference", "-d", "classes", *sources],
            cwd=self.folder, env={**os.environ, "LC_ALL": "C.UTF-8"}, capture_output=True,
            encoding="utf-8")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_math_random_draws_from_the_seed(self):
        self.attach("Dice.java", self.script("Dice", "System.out.println(Math.random());"))
        draws = [self.run_troupe("run", "--headless", "--frames", "0", "--seed", seed).stdout
                 for seed in "112"]
        self.assertEqual(draws[0], draws[1])
        self.assertNotEqual(draws[0], draws[2])


if __name__ == "__main__":
    unittest.main()
