#pragma once

namespace troupe::detail {

/// Runs a function when the scope ends, by an exception or not.
template <typename Function>
class AtExit {
public:
    explicit AtExit(Function function) : function_(function) {}
    AtExit(const AtExit&) = delete;
    AtExit& operator=(const AtExit&) = delete;
    ~AtExit() { function_(); } // NOLINT(bugprone-exception-escape): clean-ups do not throw

private:
    Function function_;
};

} // namespace troupe::detail
