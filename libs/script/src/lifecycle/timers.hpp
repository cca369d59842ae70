#pragma once

#include "lifecycle/lifecycle.hpp"

namespace troupe::detail {

/// The Timer service. A timer belongs to the script that set it, and waits while that is disabled.
class Timers {
public:
    Timers(ScriptSystem& system, Lifecycle& lifecycle);
    Timers(const Timers&) = delete;
    Timers& operator=(const Timers&) = delete;

    /// Fires those that are due, earliest first. Costs a comparison for each timer.
    void run();

private:
    struct Timer {
        Callback callback;
        double due;
        double interval;
        std::optional<std::int64_t> remaining;
    };

    ScriptSubscription add(double interval, ScriptFunction function,
                           std::optional<std::int64_t> count);

    ScriptSystem& system_;
    Lifecycle& lifecycle_;
    std::map<std::int64_t, Timer> timers_;
};

} // namespace troupe::detail
