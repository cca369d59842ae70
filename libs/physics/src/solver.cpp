// A b2World cannot be copied or saved, and its results depend on its past: the order in which its
// contacts were found, the shape of its tree. So each step builds a new one, in a fixed order, and
// hands it the impulses that the last one ended with. That is what makes a rollback exact.

#include "solver.hpp"

#include "numbers.hpp"

#include <box2d/b2_body.h>
#include <box2d/b2_contact.h>
#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <memory>

namespace troupe::physics {
namespace {

constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;
constexpr float largest_impulse = largest_quantity * largest_quantity;

/// Box2D's callbacks for one step. A b2Body carries its place in the cast, and a b2Fixture the
/// number of its piece.
class Referee final : public b2ContactFilter, public b2ContactListener {
public:
    Referee(std::span<Body* const> cast, std::span<const Pressure> before, const Layers& layers)
        : cast_(cast), before_(before), layers_(layers) {
        found_.reserve(before.size());
    }

    bool ShouldCollide(b2Fixture* one, b2Fixture* other) override {
        return are_apart(body_of(one), body_of(other)) &&
               layers_.meet(body_of(one).geometry.pieces[piece_of(one)].layer,
                            body_of(other).geometry.pieces[piece_of(other)].layer);
    }

    void BeginContact(b2Contact* contact) override {
        const auto key = identify(*contact).key();
        const auto known = std::ranges::lower_bound(before_, key, {}, &Pressure::key);
        if (known == before_.end() || known->key() != key) {
            return;
        }

        b2Manifold& manifold = *contact->GetManifold();
        for (b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
            const auto last =
                std::ranges::find(known->points, point.id.key, &PressurePoint::features);
            if (last != known->points.end()) {
                point.normalImpulse = bounded(last->normal_impulse, 0, largest_impulse);
                point.tangentImpulse = bounded(last->tangent_impulse, largest_impulse);
            }
        }
    }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulses) override {
        Pressure& pressure = found_.emplace_back(identify(*contact));
        const b2Manifold& manifold = *contact->GetManifold();
        b2WorldManifold placed;
        contact->GetWorldManifold(&placed);

        const bool in_order = body_of(contact->GetFixtureA()).entity == pressure.first;
        pressure.normal = to_glm(in_order ? placed.normal : -placed.normal);

        for (int index = 0; index < manifold.pointCount; ++index) {
            const b2ManifoldPoint& point = manifold.points[index];
            pressure.points[index] = {point.id.key, point.normalImpulse, point.tangentImpulse};
            pressure.point +=
                to_glm(placed.points[index]) / static_cast<float>(manifold.pointCount);
        }
        for (const float impulse : std::span(impulses->normalImpulses, impulses->count)) {
            pressure.impulse += impulse;
        }
    }

    /// A fast body's contact is solved again at each impact within the step. The last one counts,
    /// with the impulses of all.
    std::vector<Pressure> take_pressures() {
        std::ranges::stable_sort(found_, {}, &Pressure::key);

        std::size_t kept = 0;
        for (Pressure pressure : found_) {
            if (kept > 0 && found_[kept - 1].key() == pressure.key()) {
                pressure.impulse += found_[--kept].impulse;
            }
            found_[kept++] = pressure;
        }
        found_.resize(kept);
        return std::move(found_);
    }

private:
    const Body& body_of(b2Fixture* fixture) const {
        return *cast_[fixture->GetBody()->GetUserData().pointer];
    }

    static std::uint32_t piece_of(b2Fixture* fixture) {
        return static_cast<std::uint32_t>(fixture->GetUserData().pointer);
    }

    Pressure identify(b2Contact& contact) const {
        b2Fixture* first = contact.GetFixtureA();
        b2Fixture* second = contact.GetFixtureB();
        if (body_of(second).entity < body_of(first).entity) {
            std::swap(first, second);
        }
        return {body_of(first).entity, body_of(second).entity, piece_of(first), piece_of(second)};
    }

    std::span<Body* const> cast_;
    std::span<const Pressure> before_;
    const Layers& layers_;
    std::vector<Pressure> found_;
};

b2Body& enter_stage(b2World& stage, const Body& body, std::size_t place_in_cast) {
    const Rigidbody2D& settings = body.settings;

    b2BodyDef definition;
    definition.type = body.is_dynamic()                           ? b2_dynamicBody
                      : settings.body_type == BodyType::kinematic ? b2_kinematicBody
                                                                  : b2_staticBody;
    definition.position = body.frame.p;
    definition.angle = body.angle;
    definition.linearVelocity = to_box2d(settings.velocity);
    definition.angularVelocity = settings.angular_velocity;
    definition.linearDamping = settings.linear_damping;
    definition.angularDamping = settings.angular_damping;
    definition.gravityScale = settings.gravity_scale;
    definition.fixedRotation = settings.lock_rotation;
    definition.userData.pointer = place_in_cast;
    b2Body& actor = *stage.CreateBody(&definition);

    for (std::size_t number = 0; number < body.geometry.pieces.size(); ++number) {
        if (const Piece& piece = body.geometry.pieces[number]; !piece.trigger) {
            b2FixtureDef fixture;
            fixture.shape = &piece.shape();
            fixture.friction = piece.friction;
            fixture.restitution = settings.bounciness;
            fixture.userData.pointer = number;
            actor.CreateFixture(&fixture);
        }
    }

    const b2MassData mass{settings.mass, b2Vec2_zero, settings.mass * body.geometry.inertia};
    actor.SetMassData(&mass);
    return actor;
}

} // namespace

Solution solve(std::span<Body* const> cast, std::span<const Pressure> before, const Layers& layers,
               glm::vec2 gravity, float seconds) {
    if (cast.empty()) {
        return {};
    }

    Referee referee(cast, before, layers);
    const auto stage = std::make_unique<b2World>(to_box2d(gravity));
    stage->SetAllowSleeping(false);
    stage->SetContactFilter(&referee);
    stage->SetContactListener(&referee);

    // Box2D scales old impulses by the length of its last step, so it needs to have taken one.
    stage->Step(seconds, velocity_iterations, position_iterations);

    std::vector<const b2Body*> actors;
    actors.reserve(cast.size());
    for (const Body* body : cast) {
        actors.push_back(&enter_stage(*stage, *body, actors.size()));
    }

    stage->Step(seconds, velocity_iterations, position_iterations);

    Solution solution{.pressures = referee.take_pressures()};
    solution.motions.reserve(cast.size());
    for (std::size_t place = 0; place < cast.size(); ++place) {
        const b2Body& actor = *actors[place];
        solution.motions.push_back({to_glm(actor.GetPosition() - cast[place]->frame.p),
                                    actor.GetAngle() - cast[place]->angle,
                                    to_glm(actor.GetLinearVelocity()), actor.GetAngularVelocity()});
    }
    return solution;
}

} // namespace troupe::physics
