#pragma once

#include "harness/result.hpp"

namespace troupe::bench {

/// An SVG picture with a group of bars for each workload that a peer ran. It shows a million
/// entities, or failing that the first size in the report.
std::string chart(const Report& report);

} // namespace troupe::bench
