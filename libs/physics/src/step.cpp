// One fixed step. Only awake bodies and their neighbours go to the solver. While any is awake, the
// rest cost a few passes over their contacts, and while none is, nothing.
//
// A sleeper near an awake body is solved along with it, on trial. If the two turn out not to be
// joined by contacts, the sleeper's result is thrown away, and it never looks changed.
//
// Every decision is made from components and from memory.hpp. The cache's agenda only says where to
// look: were every entity on it, as they are after a restore, the outcome would be the same.

#include "numbers.hpp"
#include "simulation.hpp"
#include "solver.hpp"

#include <troupe/physics/motion.hpp>
#include <troupe/space/transform.hpp>

#include <glm/geometric.hpp>

#include <limits>
#include <numeric>

namespace troupe::physics {
namespace {

bool has_velocity(const Body& body) {
    return body.settings.velocity != glm::vec2(0.0F) || body.settings.angular_velocity != 0;
}

/// How far its furthest point may be from its centre.
float radius_of(const Body& body) {
    return b2Max(body.bounds.upperBound - body.frame.p, body.frame.p - body.bounds.lowerBound)
        .Length();
}

b2AABB widened(const b2AABB& bounds, float margin) {
    return {bounds.lowerBound - b2Vec2(margin, margin), bounds.upperBound + b2Vec2(margin, margin)};
}

/// A body that is being pushed out of another moves with no velocity, so both are measured.
bool is_still(const Motion& motion, float seconds) {
    return std::max(length(motion.velocity), length(motion.shift) / seconds) <=
               b2_linearSleepTolerance &&
           std::max(std::abs(motion.angular_velocity), std::abs(motion.turn) / seconds) <=
               b2_angularSleepTolerance;
}

/// Sets of dynamic bodies that press on each other, and so sleep and wake together.
class Islands {
public:
    struct Island {
        bool awake = false;
        float seconds_still = std::numeric_limits<float>::max();
    };

    explicit Islands(std::size_t count) : leaders_(count), islands_(count) {
        std::iota(leaders_.begin(), leaders_.end(), 0U);
    }

    /// All joining comes before any use of `of`.
    void join(const Body& one, const Body& other) {
        const std::uint32_t leader = leader_of(one);
        leaders_[leader] = leader_of(other);
    }

    Island& of(const Body& body) { return islands_[leader_of(body)]; }

private:
    std::uint32_t leader_of(const Body& body) {
        std::uint32_t member = body.marks.place_in_cast;
        while (leaders_[member] != member) {
            member = leaders_[member] = leaders_[leaders_[member]];
        }
        return member;
    }

    std::vector<std::uint32_t> leaders_;
    std::vector<Island> islands_;
};

class Step {
public:
    Step(World& world, Bodies& bodies, float seconds)
        : world_(world),
          bodies_(bodies),
          memories_(world.accessor<BodyMemory>()),
          gravity_(gravity_of(world)),
          seconds_(seconds) {}

    void run(std::span<const std::uint32_t> agenda) {
        notice_changes(agenda);
        wake_the_unsupported();
        gather_cast();

        Solution solution = solve(cast_, contact_memory(world_).pressures,
                                  simulation_of(world_).layers, gravity_, seconds_);
        std::vector<Move> moves = accept(solution);
        std::vector<Pressure> pressures = merge(std::move(solution.pressures));
        apply_moves(world_, bodies_, std::move(moves));

        const std::vector<Body*> altered = notice_moves();
        update_touches(world_, std::move(pressures), altered);
        for (Body* body : altered) {
            body->marks = {};
        }
    }

private:
    void stir(Body& body) {
        if (!std::exchange(body.marks.stirring, true)) {
            stirring_.push_back(&body);
        }
    }

    void wake(Body& body) {
        memories_.get_mut(body.entity) = {.fingerprint = body.fingerprint};
        stir(body);
    }

    /// Finds the bodies that were awake already, and those that the game has disturbed.
    void notice_changes(std::span<const std::uint32_t> agenda) {
        for (const std::uint32_t index : agenda) {
            const Entity entity = world_.entity_at(index);
            Body* body = bodies_.find(entity);
            if (body == nullptr) {
                world_.remove<BodyMemory>(entity);
                continue;
            }

            if (!memories_.has(entity)) {
                world_.add<BodyMemory>(entity);
            }

            const BodyMemory& memory = memories_.get(entity);
            body->marks.altered = memory.fingerprint != body->fingerprint;
            if (body->marks.altered || (memory.asleep && has_velocity(*body))) {
                wake(*body);
            } else if (!memory.asleep) {
                stir(*body);
            }
        }
    }

    /// Whether whatever leans on it can no longer count on it, for a reason other than the solver.
    static bool gives_way(const Body* body) {
        return body == nullptr || body->marks.altered ||
               (body->marks.stirring && !body->is_dynamic());
    }

    void wake_if_leaning(Body* body, const Body* support) {
        if (body != nullptr && body->is_dynamic() && gives_way(support)) {
            wake(*body);
        }
    }

    void wake_the_unsupported() {
        for (const Pressure& pressure : contact_memory(world_).pressures) {
            Body* first = bodies_.find(pressure.first);
            Body* second = bodies_.find(pressure.second);
            wake_if_leaning(first, second);
            wake_if_leaning(second, first);
        }
    }

    /// How far anything may travel in this step, even after the fastest body has struck it.
    float longest_stride() const {
        float fastest = 0;
        for (const Body* body : stirring_) {
            const Rigidbody2D& settings = body->settings;
            fastest = std::max(fastest, length(settings.velocity) +
                                            std::abs(settings.angular_velocity) * radius_of(*body) +
                                            length(gravity_ * settings.gravity_scale) * seconds_);
        }
        return std::min(3 * fastest * seconds_, b2_maxTranslation) + b2_maxLinearCorrection;
    }

    void enlist(Body& body) {
        if (!std::exchange(body.marks.in_cast, true)) {
            cast_.push_back(&body);
        }
    }

    void enlist_neighbours(const Body& body, float stride) {
        if (!body.geometry.has_solids) {
            return;
        }

        const float turn = std::min(std::abs(body.settings.angular_velocity) * seconds_, 2.0F);
        bodies_.each_solid_in(widened(body.bounds, stride + turn * radius_of(body)),
                              [&](Body& other) {
                                  if (body.is_dynamic() || other.is_dynamic()) {
                                      enlist(other);
                                  }
                              });
    }

    void gather_cast() {
        for (Body* body : stirring_) {
            if (body->is_dynamic() || has_velocity(*body)) {
                enlist(*body);
            }
        }

        if (cast_.size() * 4 >= bodies_.size() * 3) {
            // With so few left out, taking them all costs less than searching.
            const b2AABB everywhere = widened({b2Vec2_zero, b2Vec2_zero}, b2_maxFloat);
            bodies_.each_solid_in(everywhere, [&](Body& body) { enlist(body); });
        } else {
            enlist_all_in_reach();
        }

        // For each new pair, Box2D walks the contacts of the later body, and a floor has thousands.
        std::ranges::sort(cast_, {}, [](const Body* body) {
            return std::pair(body->is_dynamic(), body->entity);
        });
        for (std::uint32_t place = 0; Body * body : cast_) {
            body->marks.place_in_cast = place++;
        }
    }

    void enlist_all_in_reach() {
        const float stride = longest_stride();
        for (const Body* body : stirring_) {
            if (!body->is_dynamic()) {
                enlist_neighbours(*body, stride);
            }
        }

        // NOLINTNEXTLINE(modernize-loop-convert): the cast grows meanwhile.
        for (std::size_t next = 0; next < cast_.size(); ++next) {
            if (cast_[next]->is_dynamic()) {
                enlist_neighbours(*cast_[next], stride);
            }
        }
    }

    Islands find_islands(const Solution& solution) {
        Islands islands(cast_.size());
        for (const Pressure& pressure : solution.pressures) {
            Body* first = bodies_.find(pressure.first);
            Body* second = bodies_.find(pressure.second);
            if (first->is_dynamic() && second->is_dynamic()) {
                islands.join(*first, *second);
            } else {
                wake_if_leaning(first, second);
                wake_if_leaning(second, first);
            }
        }

        for (const Body* body : cast_) {
            islands.of(*body).awake |= body->marks.stirring;
        }
        return islands;
    }

    /// Takes the solver's word for every awake island, and sends those that are still to sleep.
    std::vector<Move> accept(const Solution& solution) {
        Islands islands = find_islands(solution);

        for (Body* body : cast_) {
            if (Islands::Island& island = islands.of(*body); body->is_dynamic() && island.awake) {
                if (!body->marks.stirring) {
                    wake(*body);
                }

                float& still = memories_.get_mut(body->entity).seconds_still;
                still = is_still(solution.motions[body->marks.place_in_cast], seconds_)
                            ? still + seconds_
                            : 0.0F;
                island.seconds_still = std::min(island.seconds_still, still);
            }
        }

        std::vector<Move> moves;
        for (const Body* body : cast_) {
            if (!body->marks.stirring || !(body->is_dynamic() || has_velocity(*body))) {
                continue;
            }

            const Motion& motion = solution.motions[body->marks.place_in_cast];
            moves.push_back({body, motion.shift, motion.turn});
            if (body->is_dynamic()) {
                const bool asleep = islands.of(*body).seconds_still >= b2_timeToSleep;
                memories_.get_mut(body->entity).asleep = asleep;
                write_velocity(body->entity, asleep ? Motion() : motion);
            }
        }
        return moves;
    }

    void write_velocity(Entity entity, const Motion& motion) {
        const auto& current = world_.get<Rigidbody2D>(entity);
        if (current.velocity != motion.velocity ||
            current.angular_velocity != motion.angular_velocity) {
            auto& changed = world_.get_mut<Rigidbody2D>(entity);
            changed.velocity = motion.velocity;
            changed.angular_velocity = motion.angular_velocity;
        }
    }

    /// The solver's pressures where something stirred, and the remembered ones elsewhere.
    std::vector<Pressure> merge(std::vector<Pressure> solved) const {
        const auto is_quiet = [&](const Pressure& pressure) {
            const Body* first = bodies_.find(pressure.first);
            const Body* second = bodies_.find(pressure.second);
            return first != nullptr && second != nullptr && !first->marks.stirring &&
                   !second->marks.stirring;
        };

        std::erase_if(solved, is_quiet);
        const std::ptrdiff_t fresh = std::ssize(solved);
        std::ranges::copy_if(contact_memory(world_).pressures, std::back_inserter(solved),
                             is_quiet);
        std::ranges::inplace_merge(solved, solved.begin() + fresh, {}, &Pressure::key);
        return solved;
    }

    /// Remembers where the step has left each body, with whatever those carry. Returns all that are
    /// not as the last step left them, and clears the marks of the rest.
    std::vector<Body*> notice_moves() {
        for (Body* body : stirring_) {
            bodies_.put_on_agenda(body->entity.index());
        }
        for (Body* body : cast_) {
            body->marks = {.altered = body->marks.altered};
        }

        bodies_.refresh();

        std::vector<Body*> altered;
        for (const std::uint32_t index : bodies_.take_agenda()) {
            const Entity entity = world_.entity_at(index);
            Body* body = bodies_.find(entity);
            if (body == nullptr || !memories_.has(entity)) {
                // It has left the range of physics, or been carried back in.
                bodies_.put_on_agenda(index);
                continue;
            }

            BodyMemory& memory = memories_.get_mut(entity);
            const bool moved =
                std::exchange(memory.fingerprint, body->fingerprint) != body->fingerprint;
            if (!body->is_dynamic()) {
                memory.asleep = !moved && !has_velocity(*body);
            }
            if (!memory.asleep) {
                bodies_.put_on_agenda(index);
            }

            body->marks = {.altered = moved || body->marks.altered};
            if (body->marks.altered) {
                altered.push_back(body);
            }
        }
        return altered;
    }

    World& world_;
    Bodies& bodies_;
    Accessor<BodyMemory> memories_;
    glm::vec2 gravity_;
    float seconds_;

    std::vector<Body*> stirring_;
    std::vector<Body*> cast_;
};

} // namespace

void step(World& world, float seconds) {
    Simulation& simulation = simulation_of(world);
    simulation.events.clear();

    if (simulation.physical.empty() && simulation.remembered.empty() &&
        contact_memory(world).touches.empty()) {
        simulation.bodies.reset();
        return;
    }

    for (const Entity entity : simulation.bodies_without_transform.entities()) {
        world.try_set(entity, Transform2D());
    }

    Bodies& bodies = simulation.current_bodies(world);
    const std::vector<std::uint32_t> agenda = bodies.take_agenda();
    if (!agenda.empty() || bodies.empty()) {
        simulation.forget_last_step();
        Step(world, bodies, seconds).run(agenda);
    }
}

} // namespace troupe::physics
