#pragma once

#include <troupe/scene/project.hpp>

namespace troupe::detail {

/// Checks the shape of the whole project file, but for `components`, which needs a world.
ProjectSettings read_project_settings(JsonValue project, Diagnostics& diagnostics);

/// False if the version is one whose files we cannot judge.
bool check_format_version(JsonValue file, Diagnostics& diagnostics);

/// The member `key` of `object`, which must be there and be a string; otherwise absent.
JsonValue required_string(JsonValue object, std::string_view key, std::string_view what,
                          Diagnostics& diagnostics);

/// The `modules` and then the `entry` that are strings.
std::vector<JsonValue> global_scripts(JsonValue project);

} // namespace troupe::detail
