// Values as they cross between PHP and Troupe.
#pragma once

#include "call.hpp"

#include <host/values.hpp>

namespace troupe::php {

/// Converts what needs no memory of its own, and says whether it was such.
[[nodiscard]] inline bool read_scalar(const zval& value, TroupeValue& out) {
    switch (Z_TYPE(value)) {
    case IS_UNDEF:
    case IS_NULL:
        out = {};
        return true;
    case IS_FALSE:
    case IS_TRUE:
        out = host::boolean_value(Z_TYPE(value) == IS_TRUE);
        return true;
    case IS_LONG:
        out = host::integer_value(Z_LVAL(value));
        return true;
    case IS_DOUBLE:
        out = host::number_value(Z_DVAL(value));
        return true;
    case IS_STRING:
        out = host::text_value(view_of(Z_STR(value)));
        return Z_STRLEN(value) <= troupe_max_value_bytes;
    default:
        return false;
    }
}

/// Lends the value's closures for the length of `call`. Runs no PHP code.
/// Throws std::logic_error, with words for the script, if it cannot cross.
[[nodiscard]] TroupeValue read_value(Call& call, const zval& value, host::Arena& arena,
                                     std::size_t depth = 0);

/// Runs no PHP code. Another script's functions and objects become null.
void write_value(const TroupeValue& value, zval& out);

/// From any callable, as the running code sees it. Otherwise PHP throws, and this is false.
[[nodiscard]] bool make_closure(zval& callable, zval& closure);

} // namespace troupe::php
