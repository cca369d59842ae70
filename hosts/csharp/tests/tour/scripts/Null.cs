class Null {
    List<int> items;

    void on_start() {
        Console.WriteLine("before the null"); // prints: before the null
        Console.WriteLine(items.Count); // fails: NullReferenceException
        Console.WriteLine("never");
    }
}
