#pragma once

// Values to and from the data that saves hold. It is reflection's stored form, but exact and
// forgiving where `to_value` and `assign` are for people: any number comes back as it was, bounds
// are not enforced on a state that the game itself reached, and unknown fields are kept.

#include <troupe/ecs/type.hpp>
#include <troupe/ecs/value.hpp>
#include <troupe/snapshot/save.hpp>

#include <set>
#include <string>

namespace troupe::detail {

/// `leftovers` is what `from_data` once returned for it, or null.
Value to_data(const Type& type, const void* object, SaveFormat format, const Value* leftovers);

/// Writes data over a default value, and returns the fields that it has no place for: null if there
/// are none. Their paths are added to `unknown`. Throws Error, with the path, if something does not
/// fit its field.
Value from_data(const Type& type, void* object, Value& data, std::set<std::string>& unknown);

/// Numbers above the range of a Value's integers are written as their digits.
Value unsigned_to_data(std::uint64_t number);
std::uint64_t unsigned_from_data(const Value& data);

} // namespace troupe::detail
