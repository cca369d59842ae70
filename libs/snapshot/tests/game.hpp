#pragma once

// A small game's types, with one of everything that a save must carry.

#include <troupe/ecs.hpp>
#include <troupe/snapshot.hpp>

#include <array>
#include <limits>
#include <map>
#include <memory>
#include <optional>

namespace game {

using namespace troupe;

struct Position {
    float x = 0;
    float y = 0;
};

struct Health {
    int points = 100;
};

struct Frozen {};

struct Burning {
    static constexpr Storage storage = Storage::sparse;

    int heat = 0;
};

struct Likes {
    static constexpr Storage storage = Storage::relationship;

    int amount = 0;
};

struct OwnedBy {
    static constexpr Storage storage = Storage::relationship;
};

struct Cached {
    int value = 0;
};

enum class Mood : std::uint8_t { calm, angry };

struct Diary {
    std::string text;
    Mood mood = Mood::calm;
    bool locked = false;
    double weight = 0;
    std::uint64_t serial = 0;
    std::array<float, 3> color = {};
    std::vector<Entity> friends;
    std::map<std::string, Position> places;
    std::optional<Entity> rival;
    std::optional<int> age;
    Value notes;
};

/// It cannot be copied, and has a serializer.
struct Pet {
    std::unique_ptr<Entity> owner = std::make_unique<Entity>();
};

/// A resource.
struct Score {
    int total = 0;
};

inline void describe(Reflect<Position>& type) {
    type.name("Position").field("x", &Position::x).field("y", &Position::y);
}

inline void describe(Reflect<Health>& type) {
    type.name("Health").field("points", &Health::points, {.minimum = 0});
}

inline void describe(Reflect<Frozen>& type) {
    type.name("Frozen");
}

inline void describe(Reflect<Burning>& type) {
    type.name("Burning").field("heat", &Burning::heat);
}

inline void describe(Reflect<Likes>& type) {
    type.name("Likes").field("amount", &Likes::amount);
}

inline void describe(Reflect<OwnedBy>& type) {
    type.name("OwnedBy").exclusive().cascade();
}

inline void describe(Reflect<Cached>& type) {
    type.transient();
}

inline void describe(Reflect<Mood>& type) {
    type.value("calm", Mood::calm).value("angry", Mood::angry);
}

inline void describe(Reflect<Diary>& type) {
    type.name("Diary")
        .field("text", &Diary::text)
        .field("mood", &Diary::mood)
        .field("locked", &Diary::locked)
        .field("weight", &Diary::weight)
        .field("serial", &Diary::serial)
        .field("color", &Diary::color)
        .field("friends", &Diary::friends)
        .field("places", &Diary::places)
        .field("rival", &Diary::rival)
        .field("age", &Diary::age)
        .field("notes", &Diary::notes);
}

inline void describe(Reflect<Pet>& type) {
    type.name("Pet").serializer([](const Pet& pet) { return Value(*pet.owner); },
                                [](Pet& pet, const Value& data) { *pet.owner = data.as_entity(); });
}

inline void describe(Reflect<Score>& type) {
    type.name("Score").scalar(&Score::total);
}

/// A world that knows them all.
struct Game : World {
    explicit Game(const WorldOptions& options = {}) : World(options) {
        for (const Type* type : detail::type_list<Position, Health, Frozen, Burning, Likes, OwnedBy,
                                                  Diary, Pet, Score>) {
            declare(*type);
        }
    }
};

/// The world of the sample saves, which must open for ever: add to a copy of this, never change it.
inline void populate(World& world) {
    const Entity gone = world.spawn();
    const Entity hero = world.spawn(Name{"Héro"}, Position{0.1F, -2}, Health{-5}, Cached{1});
    const Entity house = world.spawn(Position{3, 4}, Disabled{});
    const Entity dog = world.spawn(Pet{std::make_unique<Entity>(hero)}, child_of(house));
    const Entity cat = world.spawn(Burning{2}, Frozen{}, child_of(house));
    world.destroy(gone);

    Value notes;
    notes["@key"] = Value::Array{1, 1.0, -0.0, "@1v1", "\xff\xfe", Value(), dog};
    notes["odd"] = Value::Array{std::numeric_limits<double>::infinity(),
                                std::numeric_limits<double>::quiet_NaN(),
                                std::numeric_limits<std::int64_t>::min()};

    world.set(hero, Burning{7},
              Diary{.text = "line\n\"two\"",
                    .mood = Mood::angry,
                    .locked = true,
                    .weight = 1.0 / 3,
                    .serial = ~std::uint64_t{0},
                    .color = {std::numeric_limits<float>::max(), 7.038531e-26F, 1e-45F},
                    .friends = {dog, gone, Entity()},
                    .places = {{"home", {3, 4}}},
                    .rival = Entity(),
                    .notes = notes});
    world.set_sibling_index(cat, 0);
    world.relate(cat, dog, Likes{1});
    world.relate(hero, cat, Likes{2});
    world.relate(hero, dog, Likes{3});
    world.relate<OwnedBy>(dog, hero);

    world.set_resource(Score{42});
    world.random()();
    world.step(0.04);
}

} // namespace game
