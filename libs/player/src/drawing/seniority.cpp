#include "drawing/seniority.hpp"

#include <troupe/scene/loading.hpp>

namespace troupe::drawing {

Seniority::Seniority(World& world)
    : world_(world), restored_(world.on_restore([this] { stale_ = true; })) {}

void Seniority::update() {
    const std::vector<std::span<const Entity>> loaded = loaded_entities(world_);
    decltype(scenes_) scenes;
    scenes.reserve(loaded.size());
    for (const std::span<const Entity> scene : loaded) {
        scenes.emplace_back(scene.empty() ? Entity() : scene.front(), scene.size());
    }
    if (!stale_ && scenes == scenes_) {
        return;
    }

    scenes_ = std::move(scenes);
    stale_ = false;
    by_index_.clear();
    ++era_;

    for (const std::span<const Entity> scene : loaded) {
        for (const Entity entity : scene) {
            if (world_.alive(entity)) {
                admit(entity);
            }
        }
    }
}

std::uint64_t Seniority::rank(Entity entity) {
    if (!knows(entity)) {
        Entity top = entity;
        for (Entity above; (above = world_.parent(top)) && !knows(above);) {
            top = above;
        }

        admit(top);
        for (const Entity below : world_.descendants(top)) {
            admit(below);
        }
    }
    return by_index_[entity.index()].rank;
}

Entity Seniority::first(const DynamicQuery& query) {
    Entity earliest;
    for (const Entity entity : query.entities()) {
        const std::uint64_t its_rank = rank(entity);
        if (!earliest || its_rank < rank(earliest)) {
            earliest = entity;
        }
    }
    return earliest;
}

bool Seniority::knows(Entity entity) const {
    return entity.index() < by_index_.size() && by_index_[entity.index()].entity == entity;
}

void Seniority::admit(Entity entity) {
    if (entity.index() >= by_index_.size()) {
        by_index_.resize(std::size_t{entity.index()} + 1);
    }
    if (!knows(entity)) {
        by_index_[entity.index()] = {entity, next_rank_++};
    }
}

} // namespace troupe::drawing
