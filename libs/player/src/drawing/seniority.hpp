#pragma once

#include <troupe/ecs.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace troupe::drawing {

/// The order that breaks ties between things to draw, and between cameras. Neither rows nor handles
/// will do: rows move, and a new scene takes the old one's indices in any order.
///
/// The entities of loaded scenes come first, as their files list them. The others follow in the
/// order in which they are first asked about, each tree at once, parents before children.
class Seniority {
public:
    explicit Seniority(World& world);

    /// Starts afresh if the scenes have changed or the world was restored.
    void update();

    /// Goes up each time that it starts afresh.
    std::uint64_t era() const { return era_; }

    /// Lower is earlier. The entity must be alive.
    std::uint64_t rank(Entity entity);

    /// The earliest of those that match, or null.
    Entity first(const DynamicQuery& query);

private:
    struct Ranked {
        Entity entity;
        std::uint64_t rank = 0;
    };

    bool knows(Entity entity) const;
    void admit(Entity entity);

    World& world_;
    std::vector<Ranked> by_index_;
    std::uint64_t next_rank_ = 0;
    std::uint64_t era_ = 0;

    /// Each loaded scene's first entity and its size. No handle is reused, so they identify it.
    std::vector<std::pair<Entity, std::size_t>> scenes_;
    bool stale_ = true;
    Subscription restored_;
};

} // namespace troupe::drawing
