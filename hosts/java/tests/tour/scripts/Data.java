import java.util.*;
import java.util.stream.Stream;

class Data extends Troupe {
    record Setting(int intensity, Vec4 color) {}

    static class Light {
        float intensity;
        float[] color;
    }

    static void say(Object line) {
        System.out.println(line);
    }

    static void refused(Object data) {
        try {
            Events.emit("unheard", data);
        } catch (TroupeException error) {
            say(error.getMessage());
        }
    }

    void on_start() {
        Components.set(null, "PointLight", new Setting(2, new Vec4(1, 0.5, 0, 1)));
        Light light = convert(Components.get(null, "PointLight"), Light.class);
        say(light.intensity + " " + light.color[1]); // prints: 2.0 0.5

        List<Object> loop = new ArrayList<>();
        loop.add(loop);
        refused(loop); // prints: a value is nested more than 64 deep, or contains itself
        Iterable<Integer> endless = () -> Stream.generate(() -> 0).iterator();
        refused(endless); // prints: one call takes at most 1048576 values
        refused(new Date()); // prints: a java.util.Date cannot be passed as data

        Events.on("list", (List<String> names) -> say(names.get(0).length())); // prints: 9003
        Events.emit("list", new String[] {"a\0" + "é".repeat(9001), "b".repeat(50000)});
        Events.on("nested", (first, names, missing) ->
            say(first + " " + names + " " + missing)); // prints: outer [Data] null
        Events.emit("nested", "outer", (Iterable<String>) () -> List.of(entity_id()).iterator());
        Events.on("all", new Variadic(all -> say(all.length))); // prints: 40
        Events.on("all", (first, second) -> say(first + " " + second)); // prints: 1 1
        Events.emit("all", Collections.nCopies(40, 1).toArray());
        Events.on("code", (Runnable code) -> code.run());
        Events.emit("code", (Runnable) () -> say(42)); // prints: 42
    }
}
