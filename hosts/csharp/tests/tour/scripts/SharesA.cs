using Shared;

class SharesA {
    void on_start() => Console.WriteLine($"A counts {++Tally.Count}"); // prints: A counts 1
}
