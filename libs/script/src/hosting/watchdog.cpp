#include "hosting/watchdog.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {

Watchdog::Watchdog(double budget_seconds)
    : tick_(std::clamp(budget_seconds / 20, 0.002, 0.1)),
      ticks_in_budget_(static_cast<std::uint64_t>(
          std::clamp(std::ceil(budget_seconds / tick_.count()), 1.0, 1e15))) {}

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();

    if (thread_.joinable()) {
        thread_.join();
    }
}

void Watchdog::watch(const LoadedHost& host) {
    const std::lock_guard lock(mutex_);
    hosts_.push_back(&host);
    if (!thread_.joinable()) {
        thread_ = std::thread([this] { patrol(); });
    }
}

void Watchdog::patrol() {
    std::uint64_t suspect = 0;
    std::uint64_t first_seen = 0;

    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, tick_, [this] { return stopping_; })) {
        const std::uint64_t tick = ++ticks_;
        const std::uint64_t running = running_.load(std::memory_order_relaxed);
        if (running != suspect) {
            suspect = running;
            first_seen = tick;
        }
        if (running == 0 || tick - first_seen < ticks_in_budget_) {
            continue;
        }

        // If that callback has just ended, the hosts find that the next one is not overdue.
        overdue_ = running;
        for (const LoadedHost* host : hosts_) {
            host->api().interrupt(host->state());
        }
    }
}

} // namespace troupe::detail
