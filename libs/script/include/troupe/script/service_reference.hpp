#pragma once

#include <troupe/script/service_table.hpp>

#include <string>

namespace troupe {

/// Markdown: a second-level heading for each group of services, and under it a table of their
/// signatures, results and help.
[[nodiscard]] std::string service_reference(const ServiceTable& table);

} // namespace troupe
