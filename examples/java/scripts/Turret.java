final class Turret extends Troupe {
    private double range = 3;
    private int score;

    void on_start() {
        Timer.every(0.25, this::fire);
        Events.on("fallen", data -> {
            Kill kill = convert(data, Kill.class);
            score += kill.bounty();
            System.out.println(kill.victim() + " is down: " + score + " points");
        });
    }

    private void fire() {
        Vec2 at = Transform2D.get_position(null);
        for (String id : World.find_in_radius(new double[] {at.x(), at.y(), 0}, range)) {
            if (Tags.has(id, "enemy")) {
                Entity.destroy(id);
            }
        }
    }
}
