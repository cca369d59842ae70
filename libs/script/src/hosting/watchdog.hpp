#pragma once

#include "hosting/hosts.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace troupe::detail {

/// Notices a callback that has run too long. A callback pays two plain stores for this and never
/// reads the time: a thread wakes a few times in each budget, and counts how often it finds the
/// same callback running. So a process that was suspended is not blamed for the pause.
class Watchdog {
public:
    explicit Watchdog(double budget_seconds);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// The host must outlive the watchdog. The first one starts the thread.
    void watch(const LoadedHost& host);

    /// Each gives the next callback, or the rest of this one, a whole budget.
    void begin() { running_.store(++serial_, std::memory_order_relaxed); }
    void end() { running_.store(0, std::memory_order_relaxed); }

    [[nodiscard]] bool overdue() const {
        return overdue_.load(std::memory_order_relaxed) == running_.load(std::memory_order_relaxed);
    }

    /// A time that counts in ticks, and how many of them make a budget.
    [[nodiscard]] std::uint64_t now() const { return ticks_.load(std::memory_order_relaxed); }
    [[nodiscard]] std::uint64_t ticks_in_budget() const { return ticks_in_budget_; }

private:
    void patrol();

    std::uint64_t serial_ = 0;
    std::atomic<std::uint64_t> running_ = 0;
    std::atomic<std::uint64_t> overdue_ = ~std::uint64_t{0};
    std::atomic<std::uint64_t> ticks_ = 0;

    std::chrono::duration<double> tick_;
    std::uint64_t ticks_in_budget_;

    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<const LoadedHost*> hosts_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace troupe::detail
