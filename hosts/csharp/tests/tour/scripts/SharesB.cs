using Shared;

class SharesB {
    void on_start() {
        Console.WriteLine($"B counts {(++Tally.Count).Twice()}"); // prints: B counts 4
        Tally.Refuse();
    }
}
