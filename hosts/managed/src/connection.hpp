#pragma once

#include <host/failure.hpp>
#include <host/values.hpp>
#include <managed/machine.hpp>

#include <initializer_list>

namespace troupe::managed {

/// Carries a failure of a script, or of its compilation, out to the host's entry points.
struct ScriptFailure {
    host::Failure failure;
};

/// One world's use of the machine.
struct Connection {
    const Language& language;
    Machine& machine;
    const TroupeRuntime& runtime;

    /// Throws ScriptFailure.
    TroupeValue ask(Request request, std::span<const TroupeValue> arguments) const {
        TroupeValue answer{};
        if (!machine.ask(request, runtime, arguments, answer)) {
            throw ScriptFailure{failure_in(answer)};
        }
        return answer;
    }

    TroupeValue ask(Request request, std::initializer_list<TroupeValue> arguments) const {
        return ask(request, std::span(arguments));
    }

    /// For the requests that cannot fail.
    void tell(Request request, std::int64_t handle) const noexcept {
        const TroupeValue argument = host::integer_value(handle);
        TroupeValue answer{};
        machine.ask(request, runtime, {&argument, 1}, answer);
    }

    /// From [path, line, message], with or without a trace and a column after them.
    static host::Failure failure_in(const TroupeValue& list) {
        return {.path = std::string(host::text_of(list.items[0])),
                .line = static_cast<std::uint32_t>(list.items[1].integer),
                .message = std::string(host::text_of(list.items[2])),
                .trace = std::string(list.size > 3 ? host::text_of(list.items[3]) : ""),
                .column = static_cast<std::uint32_t>(list.size > 4 ? list.items[4].integer : 0)};
    }
};

/// Owns one of the machine's handles.
class Handle {
public:
    Handle(const Connection& connection, const TroupeValue& handle)
        : connection_(connection), number_(handle.integer) {}

    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { connection_.tell(Request::release, number_); }

    [[nodiscard]] TroupeValue value() const { return host::integer_value(number_); }

private:
    const Connection& connection_;
    std::int64_t number_;
};

} // namespace troupe::managed
