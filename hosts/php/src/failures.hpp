// Where and why PHP code failed, in the project's terms.
#pragma once

#include "instance.hpp"

namespace troupe::php {

/// For an exception that nothing caught. It runs no PHP code.
[[nodiscard]] host::Failure describe_exception(const Stage& stage, zend_object* exception);

/// For an error at that place, inside the calls that are running now.
[[nodiscard]] host::Failure describe_error(const Stage& stage, std::string_view file,
                                           std::uint32_t line, std::string_view message);

/// Writes to standard error.
void print_warning(const Stage& stage, const host::Failure& warning);

} // namespace troupe::php
