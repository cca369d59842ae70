class Recursion {
    readonly int[] cells = [7];

    int Health {
        get => Health;
        set { Health = value + Room(stackalloc byte[1024]); }
    }

    static int Room(Span<byte> bytes) => bytes.Length;

    int Depth => Depth + 1;

    static int Factorial(int n) => n < 2 ? 1 : n * Factorial(n - 1);

    ref int Cell(int n) => ref n == 0 ? ref cells[0] : ref Cell(n - 1);

    void Forever() => Forever(); // fails: stack overflow

    void on_start() {
        Console.WriteLine($"{Factorial(5)} {Cell(2)}"); // prints: 120 7
        try {
            Health = 1;
        } catch (TroupeException) {
            Console.WriteLine("caught an overflow"); // prints: caught an overflow
        }
        Forever();
    }
}
