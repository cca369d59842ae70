abstract class Creature extends Troupe {
    private double inherited;

    double inherited() {
        return inherited;
    }
}
