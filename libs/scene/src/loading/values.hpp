#pragma once

#include <troupe/ecs.hpp>

#include <string>

namespace troupe::detail {

/// Visits each entity in the data, which `visit` may replace with any value.
void each_handle(Value& value, FunctionRef<void(Value&)> visit);

/// Puts the stable id of each entity in place of its handle, and null in place of a dead one's.
void replace_handles(const World& world, Value& value);

/// JSON for data that code supplies in place of a file's. Handles become ids, and a number that is
/// not finite becomes one too large for a float, which the reader then refuses by its field's name.
std::string to_definition_json(const World& world, Value value);

} // namespace troupe::detail
