#pragma once

#include <troupe/ecs/error.hpp>
#include <troupe/ecs/type.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::detail {

/// Why a change was not made, or nothing if it was. Whoever asked decides whether that is thrown,
/// reported, or a `try_` form's answer.
using Refusal = std::optional<std::string>;

/// How one world fails.
class Errors {
public:
    explicit Errors(OnError on_error) : on_error_(on_error) {}

    ErrorHandler exchange_handler(ErrorHandler handler);
    OnError exchange_on_error(OnError on_error) { return std::exchange(on_error_, on_error); }

    void report(const Error& error) const noexcept;
    void report(const std::string& message) const noexcept;

    /// From a `catch` block: reports what was caught, as the failure of `what`.
    void report_caught(std::string_view what) const noexcept;

    [[noreturn]] void fail(const std::string& message) const;

    void check(const Refusal& refusal) const {
        if (refusal) [[unlikely]] {
            fail(*refusal);
        }
    }

private:
    ErrorHandler handler_;
    OnError on_error_;
};

inline std::string name_of(const Type& type) {
    return std::string(type.name());
}

} // namespace troupe::detail
