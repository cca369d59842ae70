class Allocations extends Troupe {
    void on_start() {
        var threads = (com.sun.management.ThreadMXBean)
            java.lang.management.ManagementFactory.getThreadMXBean();
        long self = Entity.get_handle();
        long before = 0;
        for (int round = 0; round < 10_000; round++) {
            before = round == 1 ? threads.getCurrentThreadAllocatedBytes() : before;
            Transform2D.set_position(self, round, Clock.time());
            Clock.time_scale(1);
        }

        // The machine itself allocates a little as it compiles.
        long bytes = (threads.getCurrentThreadAllocatedBytes() - before) / 10_000;
        System.out.println(bytes + " bytes a round"); // prints: 0 bytes a round
    }
}
