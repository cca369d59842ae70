public class NewScript extends Troupe {
    static String property_schema = """
        {"speed": {"type": "number", "default": 1}}
        """;

    double speed = 1;

    public void on_start() {
        System.out.println(entity_id() + " has started, at speed " + speed);
    }

    /** Takes the frame's length, in seconds. */
    public void on_update(double dt) {
    }
}
