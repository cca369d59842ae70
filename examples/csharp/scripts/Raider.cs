using static Troupe;

sealed class Raider {
    const string property_schema = """
        {"speed": {"type": "number", "default": 2, "minimum": 0},
         "bounty": {"type": "integer", "default": 10}}
        """;

    float speed;
    int bounty;

    void on_update(float dt) {
        var (x, y) = Transform2D.get_position(null);
        Transform2D.set_position(null, x - speed * dt, y);
    }

    void on_destroy() => Events.emit("fallen", new Kill(entity_id()!, bounty));
}
