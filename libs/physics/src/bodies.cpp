#include "bodies.hpp"

#include "memory.hpp"
#include "numbers.hpp"

#include <troupe/physics/motion.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/scene/outbox.hpp>
#include <troupe/space/transform.hpp>

#include <numbers>
#include <utility>

namespace troupe::physics {
namespace {

Rigidbody2D settings_of(const World& world, Entity entity) {
    const auto* given = world.try_get<Rigidbody2D>(entity);
    if (given == nullptr) {
        return {.body_type = BodyType::static_body};
    }

    const bool dynamic = given->body_type == BodyType::dynamic;
    const bool moves = dynamic || given->body_type == BodyType::kinematic;
    const bool turns = dynamic ? !given->lock_rotation : moves;

    return {.body_type = moves ? given->body_type : BodyType::static_body,
            .velocity = moves ? bounded(given->velocity) : glm::vec2(0.0F),
            .gravity_scale = bounded(given->gravity_scale, largest_factor),
            .bounciness = bounded(given->bounciness, 0, 1),
            .lock_rotation = !turns,
            .angular_velocity = turns ? bounded(given->angular_velocity) : 0.0F,
            .linear_damping = bounded(given->linear_damping, 0, largest_quantity),
            .angular_damping = bounded(given->angular_damping, 0, largest_quantity),
            .mass = bounded(given->mass, least_mass, largest_quantity)};
}

b2AABB bounds_of(const Body& body) {
    b2AABB bounds{body.frame.p, body.frame.p};

    for (bool first = true; const Piece& piece : body.geometry.pieces) {
        b2AABB part;
        piece.shape().ComputeAABB(&part, body.frame, 0);
        bounds.Combine(std::exchange(first, false) ? part : bounds, part);
    }
    return bounds;
}

/// Makes, moves or destroys the body's leaf in the tree.
void place_proxy(b2DynamicTree& tree, int& proxy, bool wanted, Body& body, b2Vec2 heading) {
    if (wanted && proxy != b2_nullNode) {
        tree.MoveProxy(proxy, body.bounds, heading);
    } else if (wanted) {
        proxy = tree.CreateProxy(body.bounds, &body);
    } else if (proxy != b2_nullNode) {
        tree.DestroyProxy(std::exchange(proxy, b2_nullNode));
    }
}

// NOLINTBEGIN(readability-identifier-naming): Box2D calls these by name.
struct RegionSearch {
    const b2DynamicTree& tree;
    const b2AABB& region;
    FunctionRef<void(Body&)> visit;

    bool QueryCallback(int proxy) const {
        // The tree's own boxes are padded by amounts that depend on how each body came there.
        Body& body = *static_cast<Body*>(tree.GetUserData(proxy));
        if (b2TestOverlap(body.bounds, region)) {
            visit(body);
        }
        return true;
    }
};

struct RaySearch {
    const b2DynamicTree& tree;
    FunctionRef<float(Body&)> visit;

    float RayCastCallback(const b2RayCastInput&, int proxy) const {
        return visit(*static_cast<Body*>(tree.GetUserData(proxy)));
    }
};
// NOLINTEND(readability-identifier-naming)

} // namespace

DynamicQuery physical_entities(World& world) {
    using Physical =
        AnyOf<Rigidbody2D, BoxCollider2D, CircleCollider2D, CapsuleCollider2D, PolygonCollider2D>;
    return world.query<Physical, Without<Transform3D, IsoTransform>>();
}

Bodies::Bodies(World& world, const Layers& layers)
    : world_(world),
      layers_(layers),
      physical_(physical_entities(world)),
      gravity_(gravity_of(world)) {
    follow<Transform2D>();
    follow<Rigidbody2D>();
    follow<BoxCollider2D>();
    follow<CircleCollider2D>();
    follow<CapsuleCollider2D>();
    follow<PolygonCollider2D>();

    // These two also hear of an entity that is enabled or disabled, by itself or from above.
    subscriptions_.push_back(physical_.on_enter([this](Rows rows) {
        for (const std::uint32_t index : rows.indices()) {
            mark_stale(index);
        }
    }));
    subscriptions_.push_back(physical_.on_leave([this](Rows rows) {
        losing_.insert(losing_.end(), rows.indices().begin(), rows.indices().end());
    }));

    // After a restore, these may have ceased to be physical before anyone here was listening.
    for (const Entity entity : world.query<With<BodyMemory>, IncludeDisabled>().entities()) {
        mark_stale(entity.index());
    }
}

template <class Component>
void Bodies::follow() {
    const auto note_loss = [this](Entity entity) {
        const std::uint32_t index = entity.index();
        if (index < slots_.size() && (slots_[index].physical || slots_[index].above_a_body)) {
            losing_.push_back(index);
        }
    };

    changed_.push_back(world_.query(Filter().changed(type_of<Component>())));
    subscriptions_.push_back(world_.on_remove<Component>(note_loss, "physics"));
}

Bodies::Slot& Bodies::slot(std::uint32_t index) {
    if (index >= slots_.size()) {
        slots_.resize(index + 1);
    }
    return slots_[index];
}

void Bodies::mark_stale(std::uint32_t index) {
    if (!std::exchange(slot(index).stale, true)) {
        stale_.push_back(index);
    }
}

/// Marks the entity's body, and those that take their place from it.
void Bodies::mark_family_stale(std::uint32_t index) {
    if (index >= slots_.size()) {
        return;
    }
    if (slots_[index].physical) {
        mark_stale(index);
    }

    if (const Entity root = slots_[index].above_a_body ? world_.entity_at(index) : Entity()) {
        for (const Entity below : world_.descendants(root)) {
            if (below.index() < slots_.size() && slots_[below.index()].physical) {
                mark_stale(below.index());
            }
        }
    }
}

void Bodies::refresh() {
    for (const DynamicQuery& changed : changed_) {
        changed.each_rows([this](Rows rows) {
            for (const std::uint32_t index : rows.indices()) {
                mark_family_stale(index);
            }
        });
    }

    // Inside an observer, the loss may be still to come.
    for (const std::uint32_t index : losing_) {
        mark_family_stale(index);
    }
    if (!world_.deferring()) {
        losing_.clear();
    }

    if (const glm::vec2 gravity = gravity_of(world_); std::exchange(gravity_, gravity) != gravity) {
        for (const Entity entity : physical_.entities()) {
            mark_stale(entity.index());
        }
    }

    for (const std::uint32_t index : stale_) {
        slots_[index].stale = false;
        review(index);
        put_on_agenda(index);
    }
    stale_.clear();
}

void Bodies::review(std::uint32_t index) {
    const Entity entity = world_.entity_at(index);
    const bool physical = physical_.contains(entity);
    slots_[index].physical = physical;
    if (!physical || find(entity) == nullptr) {
        remove(slots_[index]);
    }
    if (!physical) {
        return;
    }

    for (Entity above = world_.parent(entity); above; above = world_.parent(above)) {
        slot(above.index()).above_a_body = true;
    }

    const Placement placement = placement_of(world_, entity);
    if (!in_range(placement.position) || !std::isfinite(placement.angle)) {
        warn(entity, "it is more than 1,000,000 units from the origin, where there is no physics");
        remove(slots_[index]);
        return;
    }

    std::unique_ptr<Entry>& entry = slots_[index].entry;
    if (!entry) {
        entry = std::make_unique<Entry>();
        entry->entity = entity;
        ++count_;
    }
    update(*entry, placement);
}

void Bodies::update(Entry& entry, const Placement& placement) {
    const Entity entity = entry.entity;
    entry.placement = placement;
    entry.settings = settings_of(world_, entity);
    entry.angle = static_cast<float>(std::remainder(placement.angle, 2 * std::numbers::pi));

    const std::uint64_t shapes = fingerprint_geometry(world_, entity, placement.stretch);
    if (std::exchange(entry.geometry_fingerprint, shapes) != shapes) {
        entry.geometry = geometry_of(world_, entity, placement.stretch, layers_);
        for (const std::string& problem : entry.geometry.problems) {
            warn(entity, "its " + problem);
        }

        // It names no entity, so that a prefab's slip is one warning.
        for (const Piece& piece : entry.geometry.pieces) {
            if (const std::string_view meant = layers_.meant_by(piece.layer_name); !meant.empty()) {
                outbox(world_).warnings.warning({},
                                                "a collider is in the layer " +
                                                    json_quoted(piece.layer_name) +
                                                    ", which physics.layers does not mention",
                                                "did you mean " + json_quoted(meant) + '?');
            }
        }
    }

    const Rigidbody2D& settings = entry.settings;
    entry.fingerprint =
        Fingerprint()
            .add(shapes, placement.position, entry.angle, placement.mover.bits())
            .add(static_cast<std::uint64_t>(settings.body_type), settings.bounciness, settings.mass)
            .add(settings.lock_rotation, settings.linear_damping, settings.angular_damping)
            .add(entry.is_dynamic() ? gravity_ * settings.gravity_scale : glm::vec2(0.0F))
            .value();

    entry.frame.q = rotation_by(entry.angle);
    entry.frame.p =
        to_box2d(placement.position) + b2Mul(entry.frame.q, to_box2d(entry.geometry.center));
    entry.bounds = bounds_of(entry);

    const glm::vec2 stride = settings.velocity * static_cast<float>(world_.clock().fixed_step());
    const b2Vec2 heading(bounded(stride.x, 1), bounded(stride.y, 1));
    place_proxy(solids_, entry.solid_proxy, entry.geometry.has_solids, entry, heading);
    place_proxy(triggers_, entry.trigger_proxy, entry.geometry.has_triggers, entry, heading);
}

void Bodies::remove(Slot& emptied) {
    if (const std::unique_ptr<Entry> entry = std::move(emptied.entry)) {
        place_proxy(solids_, entry->solid_proxy, false, *entry, b2Vec2_zero);
        place_proxy(triggers_, entry->trigger_proxy, false, *entry, b2Vec2_zero);
        --count_;
    }
}

void Bodies::warn(Entity entity, const std::string& problem) const {
    outbox(world_).warnings.warning({}, "entity " + json_quoted(stable_id(world_, entity)) + ": " +
                                            problem);
}

Body* Bodies::find(Entity entity) const {
    Entry* entry = entity.index() < slots_.size() ? slots_[entity.index()].entry.get() : nullptr;
    return entry != nullptr && entry->entity == entity ? entry : nullptr;
}

void Bodies::put_on_agenda(std::uint32_t index) {
    if (!std::exchange(slots_[index].on_agenda, true)) {
        agenda_.push_back(index);
    }
}

std::vector<std::uint32_t> Bodies::take_agenda() {
    for (const std::uint32_t index : agenda_) {
        slots_[index].on_agenda = false;
    }

    std::ranges::sort(agenda_);
    return std::exchange(agenda_, {});
}

void Bodies::each_solid_in(const b2AABB& region, FunctionRef<void(Body&)> visit) const {
    const RegionSearch search{solids_, region, visit};
    solids_.Query(&search, region);
}

void Bodies::each_trigger_in(const b2AABB& region, FunctionRef<void(Body&)> visit) const {
    const RegionSearch search{triggers_, region, visit};
    triggers_.Query(&search, region);
}

void Bodies::each_solid_along(const b2RayCastInput& ray, FunctionRef<float(Body&)> visit) const {
    const RaySearch search{solids_, visit};
    solids_.RayCast(&search, ray);
}

void Bodies::each_trigger_along(const b2RayCastInput& ray, FunctionRef<float(Body&)> visit) const {
    const RaySearch search{triggers_, visit};
    triggers_.RayCast(&search, ray);
}

} // namespace troupe::physics
