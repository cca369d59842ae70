using static Troupe;

public class Guest
{
    public void on_start()
    {
        Tags.add("book", "C#");
    }
}
