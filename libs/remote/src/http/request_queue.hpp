#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace troupe::remote {

/// Hands work from the threads that serve sockets to the one that owns the world.
class RequestQueue {
public:
    using Time = std::chrono::steady_clock::time_point;

    /// Waits until the owner has run `work`, which must not throw. False if it had not begun by
    /// the deadline, or the queue was closed; it is then never run.
    bool run(const std::function<void()>& work, Time deadline);

    /// Runs what is waiting now. What comes meanwhile waits for the next call.
    void run_waiting();

    void wait_until(Time time);

    /// Turns away all that is waiting, and all that comes.
    void close();

private:
    struct Job {
        const std::function<void()>& work;
        bool begun = false;
        bool done = false;
    };

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Job*> jobs_;
    std::atomic<bool> any_ = false;
    bool closed_ = false;
};

} // namespace troupe::remote
