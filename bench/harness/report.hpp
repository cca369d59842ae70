#pragma once

#include "harness/result.hpp"

namespace troupe::bench {

/// Three significant figures, or all the whole ones, with commas between the thousands.
std::string figure(double value);
std::string count(std::size_t value);

const char* name_of(Unit unit);

/// The machine and each peer's version.
std::string describe(const Setting& setting);

/// The table is Markdown that also lines up in a terminal. Each peer has a column.
std::string table_head(const Setting& setting);
std::string table_row(const Setting& setting, const Result& result);

/// One sentence on how many targets were met.
std::string tally(const Report& report);

std::string to_json(const Report& report);

} // namespace troupe::bench
