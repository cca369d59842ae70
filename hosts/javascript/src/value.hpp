// QuickJS's counted values and returned exceptions, as C++ owns and throws them.
#pragma once

#include <quickjs.h>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::javascript {

/// Thrown while the context holds an exception. It must not unwind QuickJS: see `guarded`.
struct Thrown {};

using Arguments = std::span<const JSValue>;

/// For the functions of QuickJS that answer -1 for an exception.
inline int checked(int status) {
    return status >= 0 ? status : throw Thrown();
}

/// Owns one reference to a value. Whatever would leave an exception in the context throws Thrown.
class Value {
public:
    Value() = default;

    /// Takes over what a function of QuickJS returned.
    Value(JSContext* context, JSValue owned) : context_(context), value_(owned) {
        if (JS_IsException(owned)) [[unlikely]] {
            throw Thrown();
        }
    }

    Value(JSContext* context, std::string_view text)
        : Value(context, JS_NewStringLen(context, text.data(), text.size())) {}

    [[nodiscard]] static Value copy(JSContext* context, JSValue borrowed) {
        return {context, JS_DupValue(context, borrowed)};
    }

    [[nodiscard]] static Value new_object(JSContext* context) {
        return {context, JS_NewObject(context)};
    }

    [[nodiscard]] static Value new_array(JSContext* context) {
        return {context, JS_NewArray(context)};
    }

    Value(const Value& other)
        : context_(other.context_), value_(JS_DupValue(context_, other.value_)) {}
    Value(Value&& other) noexcept : context_(other.context_), value_(other.release()) {}
    ~Value() { JS_FreeValue(context_, value_); }

    Value& operator=(Value other) noexcept {
        std::swap(context_, other.context_);
        std::swap(value_, other.value_);
        return *this;
    }

    /// Lends it.
    operator JSValue() const { return value_; }

    [[nodiscard]] JSValue release() { return std::exchange(value_, JS_UNDEFINED); }

    /// Of an object or a module.
    [[nodiscard]] void* address() const { return JS_VALUE_GET_PTR(value_); }

    [[nodiscard]] Value get(const char* name) const {
        return {context_, JS_GetPropertyStr(context_, value_, name)};
    }

    [[nodiscard]] Value at(std::uint32_t index) const {
        return {context_, JS_GetPropertyUint32(context_, value_, index)};
    }

    // These define a property, and so run no setter.
    void set(const char* name, Value member) const;
    void set_key(JSValue key, Value member) const;
    void set_at(std::uint32_t index, Value element) const;

    [[nodiscard]] std::int64_t length() const;

    Value call(Arguments arguments, JSValue receiver = JS_UNDEFINED) const {
        return {context_, JS_Call(context_, value_, receiver, static_cast<int>(arguments.size()),
                                  const_cast<JSValue*>(arguments.data()))};
    }

    Value operator()(std::initializer_list<JSValue> arguments) const {
        return call({arguments.begin(), arguments.size()});
    }

private:
    JSContext* context_ = nullptr;
    JSValue value_ = JS_UNDEFINED;
};

/// As `String(value)`, in UTF-8. Half a surrogate pair becomes the replacement character.
[[nodiscard]] std::string to_text(JSContext* context, JSValue value);

/// Replaces the halves of surrogate pairs that QuickJS leaves in its UTF-8.
void mend_surrogates(std::span<char> text);

/// Throws an Error, whose message may be of any length.
[[noreturn]] void raise(JSContext* context, std::string_view message);

/// Leaves the C++ exception that is being handled in the context, and returns JS_EXCEPTION.
JSValue rethrow_in(JSContext* context) noexcept;

/// The body of a function that QuickJS calls.
template <class Body>
JSValue guarded(JSContext* context, Body body) noexcept {
    try {
        return body().release();
    } catch (...) {
        return rethrow_in(context);
    }
}

} // namespace troupe::javascript
