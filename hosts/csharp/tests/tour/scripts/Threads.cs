using System.Threading;

class Threads {
    void on_start() {
        var worker = new Thread(() => {
            Console.WriteLine("from a thread"); // prints: from a thread
            Troupe.Tags.add(null, "never"); // warns: on the thread that runs it
        });
        worker.Start();
        worker.Join();
        Console.WriteLine("joined"); // prints: joined

        // This does not keep the process alive.
        new Thread(() => Thread.Sleep(Timeout.Infinite)).Start();
    }
}
