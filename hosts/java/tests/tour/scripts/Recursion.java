class Recursion {
    void on_start() { on_start(); } // fails: StackOverflowError
}
