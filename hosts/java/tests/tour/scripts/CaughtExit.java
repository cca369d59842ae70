import static java.lang.System.exit;

class CaughtExit {
    void on_start() {
        try {
            exit(3); // fails: a script cannot end the process (status 3)
        } catch (Throwable error) {
            System.out.println("caught the exit"); // prints: caught the exit
        }
    }

    void on_update() {
        System.out.println("never");
    }
}
