#pragma once

// What a world should do, written as plainly as possible: maps and lists, no tables, and every
// change applied at once.

#include "fixtures.hpp"

#include <map>

namespace model {

using namespace fixtures;

/// The components that the model knows, each reduced to one number.
enum Trait : std::uint8_t {
    position,
    health,
    title,
    frozen,
    burning,
    score,
    body,
    disabled,
    traits
};

/// ChildOf is exclusive and cascades, Targets is exclusive, OwnedBy cascades, and Likes has data.
enum Relation : std::uint8_t { parent, targets, owned_by, likes, relations };

struct Edge {
    Relation relation;
    Entity source;
    Entity target;
    int amount;
};

class Model {
public:
    bool alive(Entity entity) const { return values.contains(entity); }
    bool has(Entity entity, Trait trait) const { return values.at(entity).contains(trait); }

    bool enabled(Entity entity) const {
        const Entities above = targets_of(parent, entity);
        return !has(entity, disabled) && (above.empty() || enabled(above.front()));
    }

    Entities targets_of(Relation relation, Entity source) const {
        return ends(relation, &Edge::source, source, &Edge::target);
    }

    Entities sources_of(Relation relation, Entity target) const {
        return ends(relation, &Edge::target, target, &Edge::source);
    }

    void spawn(Entity entity) { values[entity]; }

    void set(Entity entity, Trait trait, int value) {
        if (!alive(entity)) {
            return;
        }

        if (trait == body && !has(entity, body)) {
            values[entity].try_emplace(position, 7);
        }
        values[entity][trait] = trait == frozen || trait == disabled ? 0 : value;
    }

    void remove(Entity entity, Trait trait) {
        if (alive(entity)) {
            values[entity].erase(trait);
        }
    }

    void relate(Edge edge) {
        if (!alive(edge.source) || !alive(edge.target) ||
            (cascades(edge.relation) && depends_on(edge.target, edge.source))) {
            return;
        }

        for (Edge& old : edges) {
            if (old.relation == edge.relation && old.source == edge.source &&
                old.target == edge.target) {
                old = edge;
                return;
            }
        }
        if (edge.relation == parent || edge.relation == targets) {
            unrelate(edge.relation, edge.source, {});
        }
        edges.push_back(edge);
    }

    /// A null target means all of them.
    void unrelate(Relation relation, Entity source, Entity target) {
        std::erase_if(edges, [&](const Edge& edge) {
            return edge.relation == relation && edge.source == source &&
                   (!target || edge.target == target);
        });
    }

    void destroy(Entity entity) {
        for (const Relation relation : {parent, owned_by}) {
            for (const Entity dependant : sources_of(relation, entity)) {
                destroy(dependant);
            }
        }

        values.erase(entity);
        std::erase_if(edges, [&](const Edge& edge) {
            return edge.source == entity || edge.target == entity;
        });
    }

    std::map<Entity, std::map<Trait, int>> values;
    /// Oldest first.
    std::vector<Edge> edges;

private:
    static bool cascades(Relation relation) { return relation == parent || relation == owned_by; }

    bool depends_on(Entity entity, Entity other) const {
        return entity == other || std::any_of(edges.begin(), edges.end(), [&](const Edge& edge) {
                   return cascades(edge.relation) && edge.source == entity &&
                          depends_on(edge.target, other);
               });
    }

    Entities ends(Relation relation, Entity Edge::* known, Entity entity,
                  Entity Edge::* wanted) const {
        Entities found;
        for (const Edge& edge : edges) {
            if (edge.relation == relation && edge.*known == entity) {
                found.push_back(edge.*wanted);
            }
        }
        return found;
    }
};

} // namespace model
