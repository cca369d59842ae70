#pragma once

#include "geometry.hpp"

#include <troupe/scene/physics_components.hpp>

#include <box2d/b2_dynamic_tree.h>

#include <memory>
#include <vector>

namespace troupe::physics {

/// One entity as physics sees it. All of it but `marks` follows from components.
struct Body {
    Entity entity;

    /// Within bounds, and static for a collider with no Rigidbody2D.
    Rigidbody2D settings;
    Placement placement;
    Geometry geometry;

    /// Where `geometry.center` is in the world, and the angle within half a turn of zero.
    b2Transform frame;
    float angle = 0.0F;
    b2AABB bounds;

    /// Of everything above, but for the velocities.
    std::uint64_t fingerprint = 0;

    /// A step's notes, which it clears before it ends.
    struct Marks {
        /// Its fingerprint has changed since the last step.
        bool altered = false;
        /// Its contacts are found afresh.
        bool stirring = false;
        bool in_cast = false;
        std::uint32_t place_in_cast = 0;
    } marks;

    bool is_dynamic() const { return settings.body_type == BodyType::dynamic; }
};

/// Whether the two may touch at all: one of them can move, and not only together with the other.
inline bool are_apart(const Body& one, const Body& other) {
    return one.placement.mover != other.placement.mover;
}

/// The entities that physics acts on, which includes none that is disabled.
DynamicQuery physical_entities(World& world);

/// A Body for each physical entity, indexed by place. It is only a cache: it may be dropped at any
/// time, and nothing that is read from it depends on its history.
///
/// Observers and `Changed` queries say which entities to look at again, so that keeping up costs
/// what has changed, whichever path the change took.
class Bodies {
public:
    Bodies(World& world, const Layers& layers);

    /// Catches up with the world. Pointers to bodies that have gone are invalid after it.
    void refresh();

    /// Null unless it has a body.
    Body* find(Entity entity) const;
    bool empty() const { return count_ == 0; }
    std::size_t size() const { return count_; }

    /// The indices, in order, of the entities that have been looked at again or `put_on_agenda`
    /// since the last call. Some may have no body any more.
    std::vector<std::uint32_t> take_agenda();
    void put_on_agenda(std::uint32_t index);

    /// Visits, in no useful order, the bodies with such pieces whose bounds meet the region.
    void each_solid_in(const b2AABB& region, FunctionRef<void(Body&)> visit) const;
    void each_trigger_in(const b2AABB& region, FunctionRef<void(Body&)> visit) const;

    /// The same along a ray. `visit` returns the fraction of it that is still of interest.
    void each_solid_along(const b2RayCastInput& ray, FunctionRef<float(Body&)> visit) const;
    void each_trigger_along(const b2RayCastInput& ray, FunctionRef<float(Body&)> visit) const;

private:
    struct Entry : Body {
        std::uint64_t geometry_fingerprint = 0;
        int solid_proxy = b2_nullNode;
        int trigger_proxy = b2_nullNode;
    };

    struct Slot {
        std::unique_ptr<Entry> entry;

        /// As of its last review. One that is out of range is physical, but has no entry.
        bool physical = false;
        bool stale = false;
        bool on_agenda = false;

        /// Whether there may be a body below this entity. It is never cleared.
        bool above_a_body = false;
    };

    template <class Component>
    void follow();

    Slot& slot(std::uint32_t index);
    void mark_stale(std::uint32_t index);
    void mark_family_stale(std::uint32_t index);
    void review(std::uint32_t index);
    void update(Entry& entry, const Placement& placement);
    void remove(Slot& emptied);
    void warn(Entity entity, const std::string& problem) const;

    World& world_;
    const Layers& layers_;
    DynamicQuery physical_;
    std::vector<DynamicQuery> changed_;
    glm::vec2 gravity_;

    /// By entity index.
    std::vector<Slot> slots_;
    std::size_t count_ = 0;
    std::vector<std::uint32_t> stale_;
    std::vector<std::uint32_t> agenda_;

    /// Entities of which an observer has said that they are about to lose something.
    std::vector<std::uint32_t> losing_;

    b2DynamicTree solids_;
    b2DynamicTree triggers_;
    std::vector<Subscription> subscriptions_;
};

} // namespace troupe::physics
