public class Guest extends Troupe {
    public void on_start() {
        Tags.add("book", "Java");
    }
}
