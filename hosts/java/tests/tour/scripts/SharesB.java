import shared.Tally;

class SharesB {
    void on_start() throws Exception {
        System.out.println("B counts " + ++Tally.count); // prints: B counts 2
        Tally.refuse();
    }
}
