using static System.Environment;

class CaughtExit {
    void on_start() {
        try {
            Exit(3); // fails: a script cannot end the process (status 3)
        } catch (Exception) {
            Console.WriteLine("caught the exit"); // prints: caught the exit
        }
    }

    void on_update() => Console.WriteLine("never");
}
