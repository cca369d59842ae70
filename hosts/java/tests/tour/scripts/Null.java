class Null {
    int[] items;

    void on_start() {
        System.out.println(items.length); // fails: because "this.items" is null
    }
}
