using System.Numerics;
using static Rustic;

namespace Game.Actors;

public class Spellings {
    private static void on_create() => Console.WriteLine("static"); // prints: static

    protected void on_update(float dt) => Console.WriteLine($"{dt:F3}"); // prints last: 0.017

    public void on_start() {
        string[] near = World.find_in_radius(new double[] {5, 0, 0}, 1);
        Console.WriteLine(string.Join(' ', [ // prints: far far far far far far
            .. near, .. World.find_in_radius(new float[] {5, 0, 0}, 1f),
            .. World.find_in_radius(new[] {5, 0, 0}, 1), .. World.find_in_radius([5, 0, 0], 1),
            .. World.find_in_radius((5, 0, 0), 1), .. World.find_in_radius(new Vector3(5, 0, 0), 1),
        ]));

        long far = Entity.get_handle("far");
        Hierarchy.set_parent(far, entity_id(), keep_world: true);
        Hierarchy.set_parent(far, null);
        Console.WriteLine(Transform3D.get_position(far).x); // prints: 5
        Console.WriteLine(Troupe.Entity.find()); // prints: Spellings

        try {
            World.find_in_radius(new double[] {1, 2, 3, 4, 5}, 1);
        } catch (TroupeException error) {
            Console.WriteLine(error.Message.Split(", ")[1]); // prints: not a list of 5
        }

        Subscription timer = Timer.after(0, () => Console.WriteLine("never"));
        Console.WriteLine($"{timer.cancel()} {timer.cancel()}"); // prints: True False
        Console.WriteLine(random() is >= 0 and < 1); // prints: True

        foreach (char half in "é🎭\n") { // prints: é🎭
            Console.Write(half);
        }
    }
}
