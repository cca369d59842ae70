#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/reparent.hpp>

#include <glm/ext/vector_float3.hpp>

#include <optional>
#include <vector>

namespace troupe::remote {

/// Where something new goes.
struct Spot {
    Entity parent = {};

    /// In the world. Without one, it is where its definition says.
    std::optional<glm::vec3> position = {};
};

/// Moves those that have a transform, together, so that the first is at that point. Gives them.
std::vector<Entity> move_together(World& world, std::vector<Entity> roots, glm::vec3 position);

/// A world, and the changes that a client can make to it. Each is checked first, and one that
/// throws has changed nothing. Handles need not survive one.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    virtual ~Subject() = default;

    [[nodiscard]] virtual World& world() = 0;

    /// The same, for what only makes sense in a running world. Throws if this is none.
    [[nodiscard]] virtual World& running_world() = 0;

    /// What a file says of the entity; null unless this is a file.
    [[nodiscard]] virtual Value origin_of(Entity entity) = 0;

    /// `definition` is shaped like an entity or a placement in a scene file, and needs no id.
    virtual Entity spawn(const Value& definition, const Spot& spot) = 0;
    virtual Entity duplicate(Entity entity) = 0;

    /// `fields` is shaped like an entity too. A null component is removed, and a null field goes
    /// back to its default.
    virtual void patch(Entity entity, const Value& fields) = 0;

    virtual void destroy(Entity entity) = 0;
    virtual void reparent(Entity entity, Entity parent, Keep keep) = 0;

    /// A `passing` move is one of a drag's, and is not worth recording.
    virtual void move(Entity entity, glm::vec3 position, bool passing) = 0;
};

/// Changes a world in place.
class LiveSubject final : public Subject {
public:
    explicit LiveSubject(World& world) : world_(world) {}

    World& world() override { return world_; }
    World& running_world() override { return world_; }
    Value origin_of(Entity) override { return {}; }

    Entity spawn(const Value& definition, const Spot& spot) override;
    Entity duplicate(Entity entity) override { return world_.clone_subtree(entity); }
    void patch(Entity entity, const Value& fields) override;
    void destroy(Entity entity) override { world_.destroy(entity); }
    void reparent(Entity entity, Entity parent, Keep keep) override;
    void move(Entity entity, glm::vec3 position, bool passing) override;

private:
    std::vector<Entity> spawn_roots(const Value& definition);

    World& world_;
};

} // namespace troupe::remote
