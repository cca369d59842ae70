// Requests to end the process, and the signals that a language's runtime takes as it starts.
#pragma once

#include <cstdint>
#include <memory>

namespace troupe::platform {

/// From now on, a request to end the process only sets `interrupted`, and a closed pipe only fails
/// the write. Another request a second or more after the first ends the process at once.
void catch_interruptions();

[[nodiscard]] bool interrupted();

enum class Signals : std::uint8_t {
    ending,    ///< Those that ask the process to end.
    profiling, ///< That of the profiler's timer.
    faults,    ///< Those that a null dereference or a division by zero raises.
};

/// While one of these lives, a runtime may take those signals. Afterwards they are as they were,
/// but for faults: a virtual machine makes its exceptions from those, and so shares them with any
/// that started before it.
class SignalScope {
public:
    explicit SignalScope(Signals signals);
    SignalScope(const SignalScope&) = delete;
    SignalScope& operator=(const SignalScope&) = delete;
    ~SignalScope();

private:
    struct Handlers;

    Signals signals_;
    std::unique_ptr<Handlers> before_;
};

} // namespace troupe::platform
