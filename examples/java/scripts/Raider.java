final class Raider extends Troupe {
    static final String property_schema = """
        {"speed": {"type": "number", "default": 2, "minimum": 0},
         "bounty": {"type": "integer", "default": 10}}
        """;

    private double speed;
    private int bounty;

    void on_update(double dt) {
        Vec2 at = Transform2D.get_position(null);
        Transform2D.set_position(null, at.x() - speed * dt, at.y());
    }

    void on_destroy() {
        Events.emit("fallen", new Kill(entity_id(), bounty));
    }
}
