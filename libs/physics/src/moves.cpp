// Under a parent that physics also moves, a kinematic body is carried along, and its own motion is
// added to that. A dynamic body goes where the solver says, or it would fall twice.

#include "numbers.hpp"
#include "simulation.hpp"

#include <troupe/space/pose.hpp>

#include <numbers>
#include <unordered_set>

namespace troupe::physics {
namespace {

/// A float this large still tells apart the steps of the slowest turn that keeps a body awake.
constexpr double largest_angle = 100 * std::numbers::pi;

glm::vec2 destination_of(const Move& move) {
    const Body& body = *move.body;
    glm::vec2 shift = move.shift;

    if (move.turn != 0 && body.geometry.center != glm::vec2(0.0F)) {
        const b2Rot after = rotation_by(body.angle + move.turn);
        const b2Vec2 center = to_box2d(body.geometry.center);
        shift += to_glm(b2Mul(body.frame.q, center) - b2Mul(after, center));
    }
    return body.placement.position + shift;
}

void apply_move(World& world, const Move& move) {
    const Body& body = *move.body;
    const Placement now =
        body.placement.carried ? placement_of(world, body.entity) : body.placement;

    // Under a parent with a scale of zero this fails, and the body stays.
    if (const glm::vec2 destination = destination_of(move); destination != now.position) {
        try_set_world_position(world, body.entity, {destination, 0.0F});
    }

    if (const double turn = body.placement.angle - now.angle + move.turn; turn != 0) {
        float& rotation = world.get_mut<Transform2D>(body.entity).rotation;
        const double sum = rotation + now.handedness * turn;
        rotation = static_cast<float>(
            std::abs(sum) > largest_angle ? std::remainder(sum, 2 * std::numbers::pi) : sum);
    }
}

/// Adds a move to where it already is for each sleeper under a body that moves.
void hold_sleepers(const World& world, const Bodies& bodies, std::vector<Move>& moves) {
    std::unordered_set<Entity> held;

    for (std::size_t index = 0, count = moves.size(); index < count; ++index) {
        if (world.children(moves[index].body->entity).empty()) {
            continue;
        }

        for (const Entity below : world.descendants(moves[index].body->entity)) {
            const Body* body = bodies.find(below);
            if (body != nullptr && body->is_dynamic() && !body->marks.stirring &&
                held.insert(below).second) {
                moves.push_back({body});
            }
        }
    }
}

} // namespace

void apply_moves(World& world, const Bodies& bodies, std::vector<Move> moves) {
    hold_sleepers(world, bodies, moves);

    // Kinematic bodies go first and from the leaves up, while their parents are where they were.
    // Dynamic ones go from the roots down, once their parents are where they will be.
    std::ranges::stable_sort(moves, {}, [](const Move& move) {
        const std::int64_t depth = move.body->placement.depth;
        return move.body->is_dynamic() ? depth + 1 : -depth;
    });

    for (const Move& move : moves) {
        apply_move(world, move);
    }
}

} // namespace troupe::physics
