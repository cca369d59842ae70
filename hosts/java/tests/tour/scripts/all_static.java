import static troupe.Troupe.*;

public abstract class AllStatic {
    static int lives = 1; // properties: {"lives": 3}

    static void on_start() {
        System.out.println(entity_id() + " has " + lives); // prints: all_static has 3
    }
}
