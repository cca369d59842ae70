// For programs that stand where a script would: editors, and remote clients.
#pragma once

#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/value.hpp>
#include <troupe/script/abi_value.h>

#include <string_view>

namespace troupe {

/// Whether `install_script` has been called. The others here throw if not.
[[nodiscard]] bool has_scripts(const World& world);

/// Calls a service of the world's table with plain data, as a script with no owner would. Gives its
/// result, null if it has none, or a list of several. Throws what it refuses.
Value call_service(World& world, const TroupeService& service, const Value::Array& arguments);

/// The `property_schema` that a script declares; null if it has none, or fails before declaring it.
/// Its top level is run, as by `check_script`. Throws if the file cannot be found or read.
[[nodiscard]] Value script_schema(World& world, std::string_view module);

} // namespace troupe
