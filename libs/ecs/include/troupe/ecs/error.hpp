#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>

namespace troupe {

/// What Troupe throws. The message names the entity, component or file concerned.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Hears of failures that have no caller to throw to: those of recorded changes and of observers.
/// It must not throw.
using ErrorHandler = std::function<void(const Error&)>;

/// What a world does when a call fails.
enum class OnError : std::uint8_t {
    throw_error,
    /// Tells the error handler, then aborts. The default in code built without exceptions.
    abort,
};

} // namespace troupe

// A template that holds a scope guard gets another symbol in code built without exceptions, where
// it has no clean-up. Otherwise the linker could pick that copy for callers who do throw.
#if defined(__cpp_exceptions)
#define TROUPE_DEFAULT_ON_ERROR ::troupe::OnError::throw_error
#define TROUPE_GUARDED
#else
#define TROUPE_DEFAULT_ON_ERROR ::troupe::OnError::abort
#define TROUPE_GUARDED [[gnu::abi_tag("no_exceptions")]]
#endif
