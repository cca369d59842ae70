#include "lifecycle/timers.hpp"

#include <queue>

namespace troupe::detail {

namespace {

// Sixty frames of 1/60 s need not add up to exactly one.
constexpr double timer_tolerance = 1e-6;

// A repeating timer makes up for a long frame, but cannot hold the next one back for ever.
constexpr int max_firings_a_frame = 1000;

} // namespace

Timers::Timers(ScriptSystem& system, Lifecycle& lifecycle)
    : system_(system), lifecycle_(lifecycle) {
    ServiceTable& table = system.services();

    table.add(
        "Timer.after(delay, callback)", "Calls back once, after that many seconds of scaled time.",
        [this](World&, double delay, ScriptFunction callback) { return add(delay, callback, 1); });

    table.add(
        "Timer.every(interval, callback, count = nil)",
        "Calls back after each interval of scaled time: `count` times, or until cancelled.",
        [this](World&, double interval, ScriptFunction callback,
               std::optional<std::uint32_t> count) { return add(interval, callback, count); });

    table.add("Timer.cancel(timer)", "Stops a timer, and says whether it was still running.",
              [](ServiceCall& call, ScriptSubscription timer) {
                  return call.system().cancel(timer.number);
              });
}

ScriptSubscription Timers::add(double interval, ScriptFunction function,
                               std::optional<std::int64_t> count) {
    if (interval < 0) {
        throw Error("the time must not be negative");
    }

    Timer timer{system_.callback(function), system_.world().clock().time() + interval, interval,
                count};
    const ScriptSubscription lease =
        system_.lease([this](std::int64_t number) { timers_.erase(number); });
    timers_.emplace(lease.number, std::move(timer));

    if (count == 0) {
        system_.cancel(lease.number);
    }
    return lease;
}

void Timers::run() {
    const Clock& clock = system_.world().clock();
    const double now = clock.time() + timer_tolerance;

    // When it is due, its number, and how often it will have fired in this frame.
    using Firing = std::tuple<double, std::int64_t, int>;
    std::priority_queue<Firing, std::vector<Firing>, std::greater<>> firings;
    for (auto& [number, timer] : timers_) {
        if (!timer.callback.instance->wanted) {
            timer.due += clock.delta();
        } else if (timer.due <= now) {
            firings.emplace(timer.due, number, 1);
        }
    }

    while (!firings.empty()) {
        const auto [due, number, times] = firings.top();
        firings.pop();

        const auto found = timers_.find(number);
        if (found == timers_.end() || !system_.listening(*found->second.callback.instance)) {
            continue;
        }

        Timer& timer = found->second;
        const Callback callback = timer.callback;
        timer.due += timer.interval;
        if (timer.remaining && --*timer.remaining == 0) {
            system_.cancel(number);
        } else if (timer.interval == 0 || times == max_firings_a_frame) {
            timer.due = clock.time() + timer.interval;
        } else if (timer.due <= now) {
            firings.emplace(timer.due, number, times + 1);
        }

        system_.invoke(callback);
        lifecycle_.react();
    }
}

} // namespace troupe::detail
