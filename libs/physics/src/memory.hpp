// All that physics carries from one step to the next. It is described, and lives in the world, so
// checkpoints, saves and the state hash hold it with no code of ours.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace troupe::physics {

/// On each entity that took part in the last step.
struct BodyMemory {
    static constexpr Storage storage = Storage::sparse;

    /// Of the body as that step left it. If it differs now, the game has moved or altered the body.
    std::uint64_t fingerprint = 0;
    float seconds_still = 0.0F;

    /// Of a body that is not dynamic, that it has stayed where it is.
    bool asleep = false;
};

/// A point at which two pieces press on each other. The solver starts from the last step's
/// impulses, without which a stack would sag and shiver.
struct PressurePoint {
    /// Box2D's name for the corner and edge that meet here.
    std::uint32_t features = 0;
    float normal_impulse = 0.0F;
    float tangent_impulse = 0.0F;
};

/// Two solid pieces in contact. `first` is the lower handle.
struct Pressure {
    Entity first;
    Entity second;
    std::uint32_t first_piece = 0;
    std::uint32_t second_piece = 0;

    /// From the first towards the second.
    glm::vec2 normal{0.0F, 0.0F};
    glm::vec2 point{0.0F, 0.0F};
    float impulse = 0.0F;

    /// One that is not in use has no impulse.
    std::array<PressurePoint, 2> points{};

    auto key() const { return std::tuple(first, second, first_piece, second_piece); }
};

/// Two entities that collide, or overlap at a trigger. `first` is the lower handle.
struct Pair {
    Entity first;
    Entity second;
    bool trigger = false;

    friend auto operator<=>(const Pair&, const Pair&) = default;
};

/// A pair that has been announced, with the authored ids by which its end will be.
struct Touch : Pair {
    std::string first_id;
    std::string second_id;
};

/// A resource, from the first contact on. Both lists are sorted.
struct ContactMemory {
    std::vector<Pressure> pressures;
    std::vector<Touch> touches;
};

/// A resource, once the game has overridden the settings.
struct Gravity {
    glm::vec2 acceleration{0.0F, 0.0F};
};

void describe(Reflect<BodyMemory>& type);
void describe(Reflect<PressurePoint>& type);
void describe(Reflect<Pressure>& type);
void describe(Reflect<Touch>& type);
void describe(Reflect<ContactMemory>& type);
void describe(Reflect<Gravity>& type);

} // namespace troupe::physics
