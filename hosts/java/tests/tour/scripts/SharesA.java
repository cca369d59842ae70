import shared.*;

class SharesA {
    void on_start() {
        System.out.println("A counts " + ++Tally.count); // prints: A counts 1
    }
}
