using static Troupe;

sealed class Turret {
    double range = 3;

    void on_start() {
        Timer.every(0.25, Fire);
        Events.on("fallen", (Kill kill) => {
            Score.Total += kill.Bounty;
            Console.WriteLine($"{kill.Victim} is down: {Score.Total} points");
        });
    }

    void Fire() {
        var (x, y) = Transform2D.get_position(null);
        foreach (string id in World.find_in_radius([x, y, 0], range)) {
            if (Tags.has(id, "enemy")) {
                Entity.destroy(id);
            }
        }
    }
}
