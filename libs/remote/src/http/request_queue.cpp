#include "http/request_queue.hpp"

namespace troupe::remote {

bool RequestQueue::run(const std::function<void()>& work, Time deadline) {
    Job job{work};
    std::unique_lock lock(mutex_);
    jobs_.push_back(&job);
    any_ = true;
    changed_.notify_all();

    changed_.wait_until(lock, deadline, [&] { return job.begun || closed_; });
    if (!job.begun) {
        std::erase(jobs_, &job);
        return false;
    }

    changed_.wait(lock, [&] { return job.done; });
    return true;
}

void RequestQueue::run_waiting() {
    if (!any_.load(std::memory_order_relaxed)) {
        return;
    }

    std::unique_lock lock(mutex_);
    for (std::size_t left = jobs_.size(); left > 0 && !jobs_.empty(); --left) {
        Job& job = *jobs_.front();
        jobs_.pop_front();
        job.begun = true;

        lock.unlock();
        job.work();
        lock.lock();

        job.done = true;
        changed_.notify_all();
    }
    any_ = !jobs_.empty();
}

void RequestQueue::wait_until(Time time) {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, time, [this] { return !jobs_.empty(); });
}

void RequestQueue::close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
}

} // namespace troupe::remote
