// Values on their way to Troupe, and back.
#pragma once

#include "value.hpp"

#include <host/values.hpp>

#include <cmath>
#include <vector>

namespace troupe::javascript {

class Host;

/// Up to this, every integer is exact as a number.
inline constexpr std::int64_t max_safe_integer = (std::int64_t{1} << 53) - 1;

/// False for anything but a number, a boolean, null or undefined. JavaScript does not tell whole
/// numbers from integers, so they cross as integers.
inline bool convert_simple(JSValue value, TroupeValue& converted) {
    switch (JS_VALUE_GET_NORM_TAG(value)) {
    case JS_TAG_INT:
        converted = host::integer_value(JS_VALUE_GET_INT(value));
        return true;
    case JS_TAG_FLOAT64: {
        const double number = JS_VALUE_GET_FLOAT64(value);
        const auto whole = static_cast<std::int64_t>(std::abs(number) < 0x1p53 ? number : 0);
        const bool is_whole =
            static_cast<double>(whole) == number && (whole != 0 || !std::signbit(number));
        converted = is_whole ? host::integer_value(whole) : host::number_value(number);
        return true;
    }
    case JS_TAG_BOOL:
        converted = host::boolean_value(JS_VALUE_GET_BOOL(value) != 0);
        return true;
    case JS_TAG_NULL:
    case JS_TAG_UNDEFINED:
        converted = {};
        return true;
    default:
        return false;
    }
}

/// Converts the arguments of one call, and holds whatever they point to.
class Outgoing {
public:
    explicit Outgoing(Host& host) : host_(host) {}
    Outgoing(const Outgoing&) = delete;
    Outgoing& operator=(const Outgoing&) = delete;
    ~Outgoing();

    /// May run getters.
    TroupeValue convert(JSValue value, std::size_t depth = 0) {
        TroupeValue converted;
        return convert_simple(value, converted) ? converted : convert_other(value, depth);
    }

    [[nodiscard]] std::span<TroupeValue> items(std::size_t count) { return arena_.items(count); }

private:
    TroupeValue convert_other(JSValue value, std::size_t depth);
    TroupeValue convert_text(JSValue value);
    TroupeValue convert_big_integer(JSValue value) const;
    TroupeValue convert_object(const Value& object, std::size_t depth);
    TroupeValue convert_list(const Value& list, std::size_t depth);
    TroupeValue convert_map(const Value& map, std::size_t depth);
    TroupeValue convert_tagged(const Value& tagged, std::size_t depth);
    TroupeValue refer_to(TroupeKind kind, const Value& value);

    Host& host_;
    host::Arena arena_;
    std::vector<std::int64_t> references_;
};

/// Runs no code of any script, so what Troupe lent stays good throughout.
[[nodiscard]] Value from_troupe(const Host& host, const TroupeValue& value);

} // namespace troupe::javascript
