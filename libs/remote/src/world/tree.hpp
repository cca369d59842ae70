#pragma once

#include "rpc/methods.hpp"

#include <troupe/ecs/fwd.hpp>

namespace troupe::remote {

/// Answers `world.tree`. It costs the rows that are open, or with a search the whole world, and the
/// reply holds only the window that was asked for.
[[nodiscard]] Value tree_rows(World& world, const Arguments& arguments);

/// Tells whether an entity's id, its name, a tag or a component's name holds some words, whatever
/// their case. The world and the words must outlive it.
class EntitySearch {
public:
    EntitySearch(const World& world, std::string_view words);

    [[nodiscard]] bool finds(Entity entity) const;

private:
    const World& world_;
    std::string_view words_;
    bool has_tags_;
    std::vector<const Type*> types_;
};

inline constexpr std::size_t max_rows = 10'000;

} // namespace troupe::remote
