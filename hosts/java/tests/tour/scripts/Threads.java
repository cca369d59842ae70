class Threads {
    void on_start() throws InterruptedException {
        Thread worker = new Thread(() -> {
            try {
                Troupe.Tags.add(null, "never");
            } catch (Troupe.TroupeException error) {
                System.out.println(error.getMessage().split(", ")[1]); // prints: on the thread that runs it
            }
        });
        worker.start();
        worker.join();
        System.out.println("joined"); // prints: joined

        // This does not keep the process alive.
        Thread sleeper = new Thread(() -> new java.util.concurrent.Semaphore(0).acquireUninterruptibly());
        sleeper.setDaemon(false);
        sleeper.start();
    }
}
