import java.util.*;

// properties: {"small": 2.0, "mood": "very calm", "at": [1, 2, 3], "tint": [1, 0, 0], "flag": true}
// properties: {"sizes": [1], "costs": {"axe": 3}, "gear": {"name": "axe", "max_weight": 2}}
// properties: {"path": [[1, 2]], "loose": 7, "inherited": 0.5, "kept": 9}
class Fields extends Creature {
    enum Mood { ANGRY, VERY_CALM }

    record Gear(String name, float maxWeight, int uses) {}

    static final String property_schema = "{\"depth\": {\"type\": \"integer\", \"default\": 6}}";

    byte small;
    Mood mood;
    Vec3 at;
    Vec4 tint;
    boolean flag;
    List<Float> sizes;
    Map<String, Integer> costs;
    Gear gear;
    float[][] path;
    final int kept = 1;
    final int early = property("depth", 0);

    void on_start() {
        System.out.println(small + " " + mood + " " + at.z()); // prints: 2 VERY_CALM 3.0
        System.out.println(tint.w() + " " + flag + " " + sizes); // prints: 1.0 true [1.0]
        System.out.println(costs.get("axe") + " " + path[0][1]); // prints: 3 2.0
        System.out.println(gear); // prints: Gear[name=axe, maxWeight=2.0, uses=0]
        System.out.println(inherited() + " " + kept + " " + early); // prints: 0.5 1 6
        Timer.after(0, () -> System.out.println(property("loose", 0.0) / 2)); // prints: 3.5
    }
}
