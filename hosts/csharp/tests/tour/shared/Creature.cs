abstract class Creature : Troupe {
    private double inherited;

    protected double Inherited => inherited;
}
