#include "value.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace troupe::javascript {

namespace {

JSValue throw_error(JSContext* context, std::string_view message) noexcept {
    const JSValue error = JS_NewError(context);
    if (JS_IsException(error)) {
        return error;
    }

    const JSValue text = JS_NewStringLen(context, message.data(), message.size());
    if (!JS_IsException(text)) {
        JS_DefinePropertyValueStr(context, error, "message", text,
                                  JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
    }
    return JS_Throw(context, error);
}

} // namespace

void Value::set(const char* name, Value member) const {
    checked(JS_DefinePropertyValueStr(context_, value_, name, member.release(), JS_PROP_C_W_E));
}

void Value::set_key(JSValue key, Value member) const {
    const JSAtom name = JS_ValueToAtom(context_, key);
    if (name == JS_ATOM_NULL) {
        throw Thrown();
    }

    const int status =
        JS_DefinePropertyValue(context_, value_, name, member.release(), JS_PROP_C_W_E);
    JS_FreeAtom(context_, name);
    checked(status);
}

void Value::set_at(std::uint32_t index, Value element) const {
    checked(
        JS_DefinePropertyValueUint32(context_, value_, index, element.release(), JS_PROP_C_W_E));
}

std::int64_t Value::length() const {
    constexpr double longest = 0x1p53;
    double length = 0;
    checked(JS_ToFloat64(context_, &length, get("length")));
    return length > 0 ? static_cast<std::int64_t>(std::min(length, longest)) : 0;
}

std::string to_text(JSContext* context, JSValue value) {
    const auto release = [context](const char* text) { JS_FreeCString(context, text); };
    std::size_t size = 0;
    const std::unique_ptr<const char, decltype(release)> held(
        JS_ToCStringLen(context, &size, value), release);
    if (!held) {
        throw Thrown();
    }

    std::string text(held.get(), size);
    mend_surrogates(text);
    return text;
}

void mend_surrogates(std::span<char> text) {
    constexpr std::string_view replacement = "\ufffd";
    const std::string_view view(text.data(), text.size());

    for (std::size_t at = view.find('\xed'); at != view.npos; at = view.find('\xed', at + 1)) {
        if (at + 2 < view.size() && static_cast<unsigned char>(view[at + 1]) >= 0xa0) {
            std::ranges::copy(replacement, &text[at]);
        }
    }
}

void raise(JSContext* context, std::string_view message) {
    throw_error(context, message);
    throw Thrown();
}

JSValue rethrow_in(JSContext* context) noexcept {
    try {
        throw;
    } catch (const Thrown&) {
        return JS_EXCEPTION;
    } catch (const std::bad_alloc&) {
        return JS_ThrowOutOfMemory(context);
    } catch (const std::exception& error) {
        return throw_error(context, error.what());
    }
}

} // namespace troupe::javascript
