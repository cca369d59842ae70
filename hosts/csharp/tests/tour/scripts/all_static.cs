static class AllStatic {
    static int lives = 1; // properties: {"lives": 3}

    static void on_start() => Console.WriteLine($"{lives} lives"); // prints: 3 lives
}
