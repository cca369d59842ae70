#pragma once

// Writing the parts that saves and deltas share. docs/saves.md gives the format.

#include "saves/census.hpp"

#include <troupe/snapshot/save.hpp>

#include <span>
#include <string_view>

namespace troupe::detail {

/// What a document holds, as its header says.
inline constexpr std::string_view holds_world = "world";
inline constexpr std::string_view holds_subtree = "subtree";
inline constexpr std::string_view holds_delta = "delta";

/// What the list of tables calls the mark of an entity below a disabled one.
inline constexpr std::string_view disabled_above_name = "troupe.DisabledAbove";

/// An object by name, of those that are not links. Null if there are none.
Value components_to_data(const Census::Holdings& holdings, SaveFormat format);

/// Members that would be empty are left out.
Value entity_record(Entity entity, const Census::Holdings& holdings,
                    std::span<const Entity> children, SaveFormat format);

inline Value list_of(std::span<const Entity> entities) {
    return Value::Array(entities.begin(), entities.end());
}

} // namespace troupe::detail
