using System.Numerics;

// properties: {"small": 2.0, "mood": "very_calm", "at": [1, 2, 3], "tint": [1, 0, 0], "flag": true}
// properties: {"names": ["a"], "costs": {"axe": 3}, "gear": {"name": "axe", "max_weight": 2}}
// properties: {"pair": [1, "b"], "target": "far", "loose": 7, "inherited": 0.5, "kept": 9}
sealed class Fields : Creature {
    enum Mood { Angry, VeryCalm }

    sealed record Gear(string Name, float MaxWeight, int Uses = 4);

    static string property_schema => """{"depth": {"type": "integer", "default": 6}}""";

    byte small;
    Mood mood;
    Vector3 at;
    Vector4 tint;
    bool? flag { get; set; }
    IReadOnlyList<string> names;
    Dictionary<string, int> costs;
    Gear gear;
    (int, string) pair;
    EntityName target;
    readonly int kept = 1;
    readonly int early = property("depth", 0);

    void on_start() {
        Console.WriteLine($"{small} {mood} {at} {tint}"); // prints: 2 VeryCalm <1, 2, 3> <1, 0, 0, 1>
        Console.WriteLine($"{flag} {names[0]} {costs["axe"]} {pair}"); // prints: True a 3 (1, b)
        Console.WriteLine(gear); // prints: Gear { Name = axe, MaxWeight = 2, Uses = 4 }
        Console.WriteLine($"{Entity.find(target)} {Inherited} {kept} {early}"); // prints: far 0.5 1 6
        Timer.after(0, () => Console.WriteLine(property<float>("loose") / 2)); // prints: 3.5
    }
}
