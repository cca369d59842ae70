#pragma once

#include "harness/measure.hpp"

namespace troupe::bench {

/// The processor, the compiler and each peer's version.
std::string describe_setting(const Suite& suite);

/// The table is Markdown, so that it can be pasted into the manual.
std::string table_head();
std::string table_row(const Result& result);

std::string to_json(const Suite& suite, const std::vector<Result>& results);

} // namespace troupe::bench
