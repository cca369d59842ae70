#pragma once

#include "harness/result.hpp"

#include <filesystem>

namespace troupe::bench {

/// Throws unless the folder has a performance.md with a marked place for the figures. It lets a
/// long run fail at its start.
void check_page_in(const std::filesystem::path& folder);

/// Replaces the marked part of performance.md, and performance.svg beside it. The rows of scripts
/// and of drawing go to performance-gameplay.md. A page with no rows is left alone.
void publish(const Report& report, const std::filesystem::path& folder);

} // namespace troupe::bench
