using static Troupe;

public class NewScript
{
    const string property_schema = """{"speed": {"type": "number", "default": 1}}""";

    public double speed = 1;

    public void on_start()
    {
        System.Console.WriteLine($"{entity_id()} has started, at speed {speed}");
    }

    /// <param name="dt">The frame's length, in seconds.</param>
    public void on_update(double dt)
    {
    }
}
