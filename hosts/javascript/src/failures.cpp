#include "failures.hpp"

#include <algorithm>
#include <charconv>

namespace troupe::javascript {

namespace {

constexpr std::size_t max_trace_lines = 12;

struct StackFrame {
    std::string_view function;
    std::string_view path;
    std::uint32_t line = 0;
    std::uint32_t column = 0; ///< Only of a syntax error, since code is rewritten before it runs.
};

/// Takes `:number` off the end of the text. 0 if it does not end so.
std::uint32_t take_number(std::string_view& text) {
    const std::size_t colon = text.find_last_not_of("0123456789");
    std::uint32_t number = 0;
    if (colon != text.npos && text[colon] == ':') {
        std::from_chars(text.data() + colon + 1, text.data() + text.size(), number);
        text = text.substr(0, colon);
    }
    return number;
}

/// Reads `    at function (path:line:column)`, or `    at path:line:column`. Either name may hold
/// brackets, so the path is told by being known.
std::optional<StackFrame> read_frame(std::string_view text,
                                     const std::set<std::string, std::less<>>& paths) {
    constexpr std::string_view lead = "    at ";
    if (!text.starts_with(lead)) {
        return std::nullopt;
    }

    text.remove_prefix(lead.size());
    text.remove_suffix(text.ends_with(')') ? 1 : 0);
    const std::uint32_t column = take_number(text);
    const std::uint32_t line = take_number(text);

    if (paths.contains(text)) {
        // A module's first line has a preamble, and a page's scripts start anywhere in a line.
        const bool is_exact = line > 1 && (text.ends_with("js") || text.ends_with(".json"));
        return StackFrame{{}, text, line, is_exact ? column : 0};
    }
    for (std::size_t at = text.find(" ("); at != text.npos; at = text.find(" (", at + 1)) {
        if (paths.contains(text.substr(at + 2))) {
            return StackFrame{text.substr(0, at), text.substr(at + 2), line};
        }
    }
    return std::nullopt;
}

} // namespace

Failures::Failures(JSContext* context)
    : context_(context), error_class_(Value(context, JS_GetGlobalObject(context)).get("Error")) {
    JS_SetHostPromiseRejectionTracker(
        JS_GetRuntime(context),
        [](JSContext* caller, JSValue promise, JSValue reason, int handled, void* opaque) {
            Failures& self = *static_cast<Failures*>(opaque);
            const JSValue outcome = guarded(caller, [&] {
                handled != 0 ? self.mark_handled(promise) : self.on_rejection(promise, reason);
                return Value();
            });

            // Only a budget can be the cause, and that is reported in any case.
            if (JS_IsException(outcome)) {
                JS_FreeValue(caller, JS_GetException(caller));
            }
        },
        this);
}

/// Runs no getter.
Value Failures::stack_of(JSValue error) const {
    const JSAtom name = JS_NewAtom(context_, "stack");
    JSPropertyDescriptor found;
    const bool has_stack =
        JS_IsError(context_, error) != 0 && JS_GetOwnProperty(context_, &found, error, name) > 0;
    JS_FreeAtom(context_, name);
    if (!has_stack) {
        return {};
    }

    JS_FreeValue(context_, found.getter);
    JS_FreeValue(context_, found.setter);
    return {context_, found.value};
}

void Failures::note_throw(JSValue value) {
    if (JS_IsError(context_, value) == 0) {
        const Value here(context_, JS_CallConstructor(context_, error_class_, 0, nullptr));
        last_thrown_ = {Value::copy(context_, value), stack_of(here)};
    }
}

Exception Failures::with_stack(Value value) const {
    Value stack = JS_SameValue(context_, value, last_thrown_.value) != 0 ? last_thrown_.stack
                                                                         : stack_of(value);
    return {std::move(value), std::move(stack)};
}

Exception Failures::take_exception() {
    const bool is_held = JS_HasException(context_) != 0;
    return with_stack({context_, is_held ? JS_GetException(context_) : JS_UNDEFINED});
}

void Failures::on_rejection(JSValue promise, JSValue reason) {
    if (JS_SameValue(context_, reason, last_thrown_.value) == 0 ||
        !JS_IsString(last_thrown_.stack)) {
        note_throw(reason);
    }

    Rejection rejection{Value::copy(context_, promise), with_stack(Value::copy(context_, reason))};
    unhandled_.emplace(rejection_count_, std::move(rejection));
    numbers_.emplace(JS_VALUE_GET_PTR(promise), rejection_count_++);
}

void Failures::mark_handled(JSValue promise) {
    if (const auto number = numbers_.extract(JS_VALUE_GET_PTR(promise))) {
        unhandled_.erase(number.mapped());
    }
}

std::optional<Exception> Failures::take_rejection(std::uint64_t since) {
    std::optional<Exception> first;
    for (auto each = unhandled_.lower_bound(since); each != unhandled_.end();) {
        if (!first) {
            first = each->second.exception;
        }
        numbers_.erase(each->second.promise.address());
        each = unhandled_.erase(each);
    }
    return first;
}

host::Failure Failures::locate(const Exception& exception) const {
    host::Failure failure;
    const std::string stack =
        JS_IsString(exception.stack) ? to_text(context_, exception.stack) : "";
    std::size_t frames = 0;

    for (std::string_view rest = stack; !rest.empty() && frames <= max_trace_lines;) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));

        const std::optional<StackFrame> frame = read_frame(line, paths_);
        if (!frame) {
            continue;
        }
        if (frames++ == 0) {
            failure.path = frame->path;
            failure.line = frame->line;
            failure.column = frame->column;
        }

        if (frames > max_trace_lines) {
            failure.trace += "...\n";
            continue;
        }
        failure.trace.append(frame->path).append(":").append(std::to_string(frame->line));
        if (!frame->function.empty() && frame->function != "<anonymous>") {
            failure.trace.append(": in ").append(frame->function);
        }
        failure.trace += '\n';
    }

    if (frames < 2) {
        failure.trace.clear();
    }
    return failure;
}

} // namespace troupe::javascript
