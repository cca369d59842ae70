#pragma once

#include "rpc/methods.hpp"

#include <troupe/ecs/fwd.hpp>

namespace troupe::remote {

/// Answers `world.tree`. It costs the rows that are open, or with a search the whole world, and the
/// reply holds only the window that was asked for.
[[nodiscard]] Value tree_rows(World& world, const Arguments& arguments);

/// Whether its id, its name, a tag or a component's name holds the words, whatever their case.
[[nodiscard]] bool matches_search(const World& world, Entity entity, std::string_view words);

inline constexpr std::size_t max_rows = 10'000;

} // namespace troupe::remote
