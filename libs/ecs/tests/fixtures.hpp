#pragma once

#include <troupe/ecs.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

namespace fixtures {

using namespace troupe;

using Entities = std::vector<Entity>;
using Log = std::vector<std::string>;

struct Position {
    float x = 0;
    float y = 0;

    friend bool operator==(const Position&, const Position&) = default;
};

struct Velocity {
    float x = 0;
    float y = 0;
};

struct Health {
    int points = 100;

    friend bool operator==(const Health&, const Health&) = default;
};

struct Title {
    std::string text;
};

struct Frozen {};

struct Burning {
    static constexpr Storage storage = Storage::sparse;

    int heat = 0;
};

struct Selected {
    static constexpr Storage storage = Storage::sparse;
};

struct Score {
    static constexpr Tracking tracking = Tracking::entity;

    int value = 0;

    friend bool operator==(const Score&, const Score&) = default;
};

struct Likes {
    static constexpr Storage storage = Storage::relationship;

    int amount = 0;
};

struct Targets {
    static constexpr Storage storage = Storage::relationship;
};

struct OwnedBy {
    static constexpr Storage storage = Storage::relationship;
};

/// Requires a Position of (7, 7).
struct Body {
    float mass = 1;
};

/// Holds handles at several depths.
struct Squad {
    Entity leader;
    std::vector<Entity> members;
};

/// Holds handles that only its serializer can reach. That cannot save an empty one.
struct Route {
    std::vector<Entity> stops;
};

void describe(Reflect<Route>& type);

inline void describe(Reflect<Position>& type) {
    type.name("Position").field("x", &Position::x).field("y", &Position::y);
}

inline void describe(Reflect<Health>& type) {
    type.name("Health").field("points", &Health::points, {.minimum = 0});
}

inline void describe(Reflect<Targets>& type) {
    type.name("Targets").exclusive();
}

inline void describe(Reflect<OwnedBy>& type) {
    type.name("OwnedBy").cascade();
}

inline void describe(Reflect<Body>& type) {
    type.name("Body").require(Position{7, 7});
}

inline void describe(Reflect<Squad>& type) {
    type.name("Squad").field("leader", &Squad::leader).field("members", &Squad::members);
}

/// Whether `text` has each of `words`.
testing::AssertionResult mentions(const std::string& text,
                                  std::initializer_list<std::string_view> words);

/// Whether `action` throws an Error that has each of `words`.
testing::AssertionResult fails(FunctionRef<void()> action,
                               std::initializer_list<std::string_view> words = {});

Entities sorted(Entities entities);

/// How many tables the world has made.
std::size_t table_count(const World& world);

/// A world, and what its error handler has heard. A test that causes reports takes them.
class WorldTest : public testing::Test {
protected:
    explicit WorldTest(const WorldOptions& options = {});
    ~WorldTest() override;

    /// One line for each.
    std::string take_reports();

    Entities spawn_many(std::size_t count);

    Log reports;
    Log log;
    World world;
};

} // namespace fixtures
