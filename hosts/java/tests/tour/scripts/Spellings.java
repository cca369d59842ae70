package game.actors;

public class Spellings extends Rustic {
    private static void on_create() {
        System.out.println("static"); // prints: static
    }

    protected void on_update(float dt) {
        System.out.printf("%.3f%n", dt); // prints last: 0.017
    }

    public void on_start() {
        String[] near = World.find_in_radius(new double[] {5, 0, 0}, 1);
        System.out.println(near[0] + " " // prints: far far far
            + Rustic.World.find_in_radius(new float[] {5, 0, 0}, 1f)[0] + " "
            + Troupe.World.find_in_radius(Transform3D.get_position("far"), 1)[0]);

        long far = Entity.get_handle("far");
        Hierarchy.set_parent(far, entity_id(), true);
        Hierarchy.set_parent(far, null);
        System.out.println(Transform3D.get_position(far).x()); // prints: 5.0
        System.out.println(Entity.find()); // prints: Spellings

        Subscription timer = Timer.after(0, () -> System.out.println("never"));
        System.out.println(timer.cancel() + " " + timer.cancel()); // prints: true false
        System.out.println("é🎭"); // prints: é🎭
    }
}
