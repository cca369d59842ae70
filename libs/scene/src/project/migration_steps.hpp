#pragma once

#include <troupe/scene/project.hpp>

namespace troupe::detail {

/// Reads a project's `migrations`. A faulty step is reported, and left out.
std::vector<MigrationStep> read_migration_steps(JsonValue list, Diagnostics& diagnostics);

} // namespace troupe::detail
