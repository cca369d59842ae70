using static Troupe;

class Data {
    sealed class Light {
        public float Intensity;
        public float[] Color { get; set; }
    }

    static IEnumerable<string> Names() {
        yield return entity_id();
    }

    static IEnumerable<int> Endless() {
        while (true) {
            yield return 0;
        }
    }

    static void Refused(object data) {
        try {
            Events.emit("unheard", data);
        } catch (TroupeException error) {
            Console.WriteLine(error.Message);
        }
    }

    void on_start() {
        Components.set(null, "PointLight", new { intensity = 2, color = (1, 0.5, 0, 1) });
        Light light = convert<Light>(Components.get(null, "PointLight"));
        Console.WriteLine($"{light.Intensity} {light.Color[1]}"); // prints: 2 0.5

        List<object> loop = [];
        loop.Add(loop);
        Refused(loop); // prints: a value is nested more than 64 deep, or contains itself
        Refused(Endless()); // prints: one call takes at most 1048576 values
        Refused(DateTime.Now); // prints: a System.DateTime cannot be passed as data

        Events.on("list", (string[] names) => Console.WriteLine(names[0].Length)); // prints: 9003
        Events.emit("list", new[] {"a\0" + new string('é', 9001)});
        Events.on("nested", (string first, List<string> names, int missing = 8) =>
            Console.WriteLine($"{first} {names[0]} {missing}")); // prints: outer Data 8
        Events.emit("nested", "outer", Names());
        Events.on("all", (params object[] all) => Console.WriteLine(-all.Length)); // prints: -5
        Events.on("all", (first, second) => Console.WriteLine($"{first}{second}")); // prints: 12
        Events.emit("all", 1, 2, 3, 4, null);
        Events.on("code", (Func<int> code) => Console.WriteLine(code())); // prints: 42
        Events.emit("code", () => 42);
    }
}
