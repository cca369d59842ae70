using static Troupe;

class Allocations {
    void on_start() {
        long self = Entity.get_handle();
        long before = 0;
        for (int round = 0; round < 1000; round++) {
            before = round == 1 ? GC.GetAllocatedBytesForCurrentThread() : before;
            Transform2D.set_position(self, Transform2D.get_position(self).x + 1, Clock.time());
            Clock.time_scale(1);
        }

        long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
        Console.WriteLine($"{bytes} bytes allocated"); // prints: 0 bytes allocated
    }
}
