#pragma once

#include <troupe/ecs.hpp>

#include <span>
#include <vector>

namespace troupe::detail {

/// Whether the entity or one of its ancestors is `Persistent`.
bool is_persistent(const World& world, Entity entity);

/// Splits some subtrees into what a scene change keeps and what it destroys.
class Teardown {
public:
    /// None of `roots` may be below another.
    Teardown(const World& world, std::span<const Entity> roots);

    /// How many entities will go.
    std::size_t doomed_count() const { return doomed_count_; }

    /// Makes roots of the topmost survivors, where they stand, and destroys the rest.
    void carry_out(World& world) const;

private:
    std::vector<Entity> doomed_roots_;
    std::vector<Entity> orphans_;
    std::size_t doomed_count_ = 0;
};

} // namespace troupe::detail
