#pragma once

#include "value.hpp"

#include <host/failure.hpp>

#include <map>
#include <optional>
#include <set>
#include <unordered_map>

namespace troupe::javascript {

/// What was thrown, and QuickJS's account of the calls that led there.
struct Exception {
    Value value;
    Value stack;
};

/// Follows what scripts throw and reject, and turns it into places in their files.
class Failures {
public:
    /// The context must have its built-in objects.
    explicit Failures(JSContext* context);
    Failures(const Failures&) = delete;
    Failures& operator=(const Failures&) = delete;

    /// Only frames in these files are shown.
    void add_path(std::string_view path) { paths_.emplace(path); }

    /// Remembers where a value is being thrown, unless it is an Error, which knows.
    void note_throw(JSValue value);

    [[nodiscard]] Exception take_exception();

    /// How many promises have ever been rejected with no handler.
    [[nodiscard]] std::uint64_t rejection_count() const { return rejection_count_; }

    /// The first that still has no handler, of those since the count was that. It forgets them all.
    [[nodiscard]] std::optional<Exception> take_rejection(std::uint64_t since);

    void mark_handled(JSValue promise);

    /// With no message.
    [[nodiscard]] host::Failure locate(const Exception& exception) const;

private:
    struct Rejection {
        Value promise;
        Exception exception;
    };

    void on_rejection(JSValue promise, JSValue reason);
    [[nodiscard]] Exception with_stack(Value value) const;
    [[nodiscard]] Value stack_of(JSValue error) const;

    JSContext* context_;
    Value error_class_;
    std::set<std::string, std::less<>> paths_;
    Exception last_thrown_;

    std::uint64_t rejection_count_ = 0;
    std::map<std::uint64_t, Rejection> unhandled_;
    std::unordered_map<const void*, std::uint64_t> numbers_; ///< By promise.
};

} // namespace troupe::javascript
