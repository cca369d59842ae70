// A process has one PHP interpreter, which runs one request that never ends. Every world uses it,
// one thread at a time. Scripts are kept apart inside it by Program and Instance.
#pragma once

#include "php_api.hpp"

#include <mutex>

namespace troupe::php {

/// PHP's tables of what has been declared.
struct Declarations {
    HashTable* functions = nullptr;
    HashTable* classes = nullptr;
    HashTable* constants = nullptr;
};

/// To be held around every use of PHP.
[[nodiscard]] std::recursive_mutex& engine_mutex();

/// Tries only once. If PHP could not start, every call throws std::runtime_error, with the reason.
void start_engine();

/// What PHP and its extensions declare.
[[nodiscard]] const Declarations& built_in_declarations();

/// Those that code is compiled into and run against, from now on.
void use_declarations(const Declarations& declarations);

/// `$_SERVER` and the like.
[[nodiscard]] HashTable* superglobals();

} // namespace troupe::php
