// PHP's headers, after the standard ones whose names their macros would change.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

// clang-format off
#include <sapi/embed/php_embed.h>
#include <Zend/zend_builtin_functions.h>
#include <Zend/zend_closures.h>
#include <Zend/zend_enum.h>
#include <Zend/zend_exceptions.h>
#include <Zend/zend_extensions.h>
#include <Zend/zend_interfaces.h>
#include <ext/spl/spl_exceptions.h>
// clang-format on

namespace troupe::php {

inline std::string_view view_of(const zend_string* text) {
    return {ZSTR_VAL(text), ZSTR_LEN(text)};
}

/// Names of functions and classes are kept so.
inline std::string in_lower_case(std::string name) {
    zend_str_tolower(name.data(), name.size());
    return name;
}

/// Makes an internal function run `handler`, and returns what it ran before.
inline zif_handler replace_function(std::string_view name, zif_handler handler) {
    auto* function = static_cast<zend_internal_function*>(
        zend_hash_str_find_ptr(CG(function_table), name.data(), name.size()));
    const zif_handler original = function->handler;
    function->handler = handler;
    return original;
}

} // namespace troupe::php
