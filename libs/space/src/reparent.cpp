#include "affine.hpp"
#include "transforms.hpp"

#include <troupe/ecs/detail/layer_access.hpp>
#include <troupe/space/detail/reparent_at_once.hpp>
#include <troupe/space/reparent.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <variant>

namespace troupe::detail {
namespace {

constexpr double shear_tolerance = 1e-4;

/// Holds nothing if the entity's transform stays as it is.
using NewTransform = std::variant<std::monostate, IsoTransform, Transform2D, Transform3D>;

/// One reparenting, worked out in full before anything changes.
class Reparenting {
public:
    Reparenting(World& world, Entity entity, Entity parent, Keep keep)
        : world_(world), entity_(entity), parent_(parent), keep_(keep), result_(plan()) {}

    [[nodiscard]] ReparentResult result() const { return result_; }

    void require_possible() const {
        if (result_ != ReparentResult::done) {
            world_.fail((parent_ ? "cannot move " + world_.label(entity_) + " under " +
                                       world_.label(parent_)
                                 : "cannot detach " + world_.label(entity_)) +
                        ": " + reason());
        }
    }

    /// The link and the transform change in one move, so observers see them together.
    void apply() {
        const bool transformed = with_transform([this](const auto& transform) {
            if (parent_) {
                world_.set(entity_, transform, child_of(parent_));
            } else {
                const DeferScope together(world_);
                world_.remove<ChildOf>(entity_);
                world_.set(entity_, transform);
            }
        });

        if (!transformed) {
            world_.set_parent(entity_, parent_);
        }
    }

    void apply_at_once() {
        const bool relinked = detail::set_parent_at_once(world_, entity_, parent_);

        with_transform([&]<typename Transform>(const Transform& transform) {
            if (auto* place = relinked ? world_.try_get_mut<Transform>(entity_) : nullptr) {
                *place = transform;
            } else {
                world_.set(entity_, transform);
            }
        });
    }

private:
    /// Returns whether there is a new one.
    template <typename Use>
    bool with_transform(Use use) const {
        std::visit(
            [&]<typename Transform>(const Transform& transform) {
                if constexpr (!std::is_same_v<Transform, std::monostate>) {
                    use(transform);
                }
            },
            transform_);
        return transform_.index() != 0;
    }

    ReparentResult plan() {
        if (!world_.alive(entity_)) {
            return ReparentResult::dead_entity;
        }
        if (parent_ && !world_.alive(parent_)) {
            return ReparentResult::dead_parent;
        }
        if (parent_ == entity_ || world_.is_descendant(parent_, entity_)) {
            return ReparentResult::cycle;
        }
        if (parent_ == world_.parent(entity_)) {
            return ReparentResult::done;
        }

        const TransformDomain own = domain_of(world_, entity_);
        const TransformDomain above = domain_of(world_, parent_);
        if (above != TransformDomain::none && own != above &&
            (own != TransformDomain::none || has_child_outside(above))) {
            return ReparentResult::other_domain;
        }

        domain_ = own != TransformDomain::none ? own : above;
        switch (domain_) {
        case TransformDomain::isometric:
            return plan_transform<IsoTransform>();
        case TransformDomain::two_d:
            return plan_transform<Transform2D>();
        case TransformDomain::three_d:
            return plan_transform<Transform3D>();
        case TransformDomain::none:
            break;
        }
        return ReparentResult::done;
    }

    [[nodiscard]] bool has_child_outside(TransformDomain domain) const {
        const EntityRange children = world_.children(entity_);
        return std::ranges::any_of(children, [&](Entity child) {
            const TransformDomain below = domain_of(world_, child);
            return below != TransformDomain::none && below != domain;
        });
    }

    template <typename Transform>
    ReparentResult plan_transform() {
        const auto* current = world_.try_get<Transform>(entity_);
        Transform transform = current != nullptr ? *current : Transform{};

        const ReparentResult result =
            keep_ == Keep::local_transform ? ReparentResult::done : fit(transform);
        if (current == nullptr || transform != *current) {
            transform_ = transform;
        }
        return keep_ == Keep::closest_pose ? ReparentResult::done : result;
    }

    /// Changes the transform to the one that comes closest to the entity's pose under its new
    /// parent. Leaves it alone if that parent is singular.
    template <typename Transform>
    ReparentResult fit(Transform& transform) const {
        const WorldPose wanted = world_pose(world_, entity_);
        const WorldPose frame = frame_of(parent_);
        const std::optional<glm::dmat3> inverse = inverse_axes(frame);
        const std::optional<glm::vec3> position = local_position(frame, wanted.position);
        if (!inverse || !position) {
            return ReparentResult::singular_parent;
        }

        if constexpr (std::is_same_v<Transform, IsoTransform>) {
            transform.tile = glm::vec2(*position);
            transform.height = position->z;
            return ReparentResult::done;
        } else {
            // Between parents that differ only in position, the rest stays to the bit.
            if (world_.has<Transform>(entity_) &&
                axes_of(frame) == axes_of(frame_of(world_.parent(entity_)))) {
                transform.position = decltype(transform.position)(*position);
                return ReparentResult::done;
            }

            const RotationAndScale local =
                decompose(*inverse * axes_of(wanted), mirrors(entity_) * mirrors(parent_));
            if (!is_finite(glm::vec3(local.scale))) {
                return ReparentResult::singular_parent;
            }

            if constexpr (std::is_same_v<Transform, Transform2D>) {
                transform = local.to_2d(*position);
            } else {
                transform = local.to_3d(*position);
            }
            return close_enough(axes_of(frame) * local.axes(), axes_of(wanted))
                       ? ReparentResult::done
                       : ReparentResult::needs_shear;
        }
    }

    /// The pose that a child of this entity, in our domain, starts from.
    [[nodiscard]] WorldPose frame_of(Entity parent) const {
        return domain_of(world_, parent) == domain_ ? world_pose(world_, parent) : WorldPose{};
    }

    /// The signs of the scales from this entity up, multiplied. A matrix cannot say which axis was
    /// mirrored, and these can, so that a flip along X does not come back as a flip along Y.
    [[nodiscard]] glm::dvec3 mirrors(Entity entity) const {
        glm::dvec3 signs(1);
        for (; domain_of(world_, entity) == domain_; entity = world_.parent(entity)) {
            const glm::vec3 scale = domain_ == TransformDomain::three_d
                                        ? world_.get<Transform3D>(entity).scale
                                        : glm::vec3(world_.get<Transform2D>(entity).scale, 1);
            signs *= glm::dvec3(scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1);
        }
        return signs;
    }

    [[nodiscard]] bool close_enough(const glm::dmat3& got, const glm::dmat3& wanted) const {
        const int axes = domain_ == TransformDomain::three_d ? 3 : 2;
        double error = 0;
        double size = 0;

        for (int axis = 0; axis < axes; ++axis) {
            error = std::max(error, glm::distance(got[axis], wanted[axis]));
            size = std::max(size, glm::length(wanted[axis]));
        }
        return error <= shear_tolerance * size;
    }

    [[nodiscard]] std::string reason() const {
        const std::string parents = std::string(to_string(domain_of(world_, parent_)));
        const TransformDomain own = domain_of(world_, entity_);

        switch (result_) {
        case ReparentResult::dead_entity:
            return "it is not alive";
        case ReparentResult::dead_parent:
            return "the parent is not alive";
        case ReparentResult::cycle:
            return "that would make a cycle";
        case ReparentResult::other_domain:
            return "the parent has " + parents + ", but " +
                   (own != TransformDomain::none
                        ? "it has " + std::string(to_string(own))
                        : "one of its children has another kind of transform");
        case ReparentResult::singular_parent:
            return "the parent's scale is zero, or too near it, so the world pose cannot be kept; "
                   "keep the local transform instead";
        case ReparentResult::needs_shear:
        case ReparentResult::done:
            break;
        }
        return "keeping the world pose would need shear; scale the parents evenly, or keep the "
               "local transform instead";
    }

    World& world_;
    Entity entity_;
    Entity parent_;
    Keep keep_;

    TransformDomain domain_ = TransformDomain::none;
    NewTransform transform_;
    ReparentResult result_;
};

/// Whether either is only expected, so that nothing can be checked until its spawn applies.
bool awaits_spawn(const World& world, Entity entity, Entity parent) {
    return world.deferring() && world.expected(entity) && (!parent || world.expected(parent)) &&
           (!world.alive(entity) || (parent && !world.alive(parent)));
}

void record_reparenting(World& world, Entity entity, Entity parent, Keep keep) {
    world.call([=](World& later) {
        // Like any recorded write, it is dropped if the entity has died in the meantime.
        if (later.alive(entity)) {
            Reparenting reparenting(later, entity, parent, keep);
            reparenting.require_possible();
            reparenting.apply();
        }
    });
}

} // namespace
} // namespace troupe::detail

namespace troupe {

ReparentResult try_reparent(World& world, Entity entity, Entity parent, Keep keep) {
    if (!detail::awaits_spawn(world, entity, parent)) {
        detail::Reparenting reparenting(world, entity, parent, keep);
        if (reparenting.result() != ReparentResult::done) {
            return reparenting.result();
        }
        if (!world.deferring()) {
            reparenting.apply();
            return ReparentResult::done;
        }
    }

    detail::record_reparenting(world, entity, parent, keep);
    return ReparentResult::done;
}

void reparent(World& world, Entity entity, Entity parent, Keep keep) {
    if (try_reparent(world, entity, parent, keep) != ReparentResult::done) {
        detail::Reparenting(world, entity, parent, keep).require_possible();
    }
}

void detail::reparent_at_once(World& world, Entity entity, Entity parent, Keep keep) {
    if (!world.deferring() || detail::awaits_spawn(world, entity, parent)) {
        reparent(world, entity, parent, keep);
        return;
    }

    detail::Reparenting reparenting(world, entity, parent, keep);
    reparenting.require_possible();
    reparenting.apply_at_once();
}

} // namespace troupe
