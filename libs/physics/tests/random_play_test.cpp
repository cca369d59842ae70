// Worlds that are meddled with at random. The meddling draws from the world's own stream, so a
// world that is restored or loaded is meddled with in the same way again.

#include "yard.hpp"

#include <troupe/snapshot.hpp>

#include <cstdlib>
#include <limits>
#include <set>

namespace random_play_test {

using namespace yard;

/// TROUPE_SEEDS asks for a longer run.
std::uint64_t seed_count(std::uint64_t usual) {
    const char* asked = std::getenv("TROUPE_SEEDS");
    return asked != nullptr ? std::strtoull(asked, nullptr, 10) : usual;
}

class Meddler {
public:
    /// A wild one also uses numbers that no game should.
    Meddler(World& world, bool wild) : world_(world), wild_(wild) {}

    void meddle() {
        const Entity entity = anyone();
        if (!entity) {
            spawn();
            return;
        }

        switch (below(14)) {
        case 0:
            return world_.destroy(entity);
        case 1:
            return world_.set_enabled(entity, below(3) != 0);
        case 2:
            return world_.set(entity, transform());
        case 3:
            return world_.set(entity, body());
        case 4:
            return world_.remove<Rigidbody2D>(entity);
        case 5:
            return world_.remove<BoxCollider2D, PolygonCollider2D>(entity);
        case 6:
            return world_.remove<Transform2D>(entity);
        case 7:
            return add_collider(entity);
        case 8:
            return (void)world_.try_set_parent(entity, anyone());
        case 9:
            return (void)world_.clone(entity);
        case 10:
            return push(entity);
        case 11:
            return set_gravity(world_, {number(-1, 1), number(-12, -8)});
        default:
            return search();
        }
    }

    void spawn() {
        const Entity entity = world_.spawn(transform());
        add_collider(entity);
        if (below(5) != 0) {
            world_.set(entity, body());
        }
    }

    std::uint64_t below(std::uint64_t limit) { return world_.random()() % limit; }

private:
    float number(float least, float most) {
        using Limits = std::numeric_limits<float>;
        static constexpr float extremes[] = {0,
                                             1e-42F,
                                             1e-20F,
                                             1e-6F,
                                             2e-4F,
                                             3e-3F,
                                             1e2F,
                                             1e4F,
                                             2e5F,
                                             9e5F,
                                             1.9e6F,
                                             1e19F,
                                             Limits::max(),
                                             Limits::infinity(),
                                             Limits::quiet_NaN()};

        if (wild_ && below(8) == 0) {
            const float extreme = extremes[below(std::size(extremes))];
            return below(3) == 0 ? -extreme : extreme;
        }
        return least + (most - least) * static_cast<float>(below(1001)) / 1000;
    }

    glm::vec2 vector(float least, float most) { return {number(least, most), number(least, most)}; }

    /// Null as often as the index is free. The floor, at index 0, is left alone.
    Entity anyone() { return world_.entity_at(1 + static_cast<std::uint32_t>(below(24))); }

    Transform2D transform() {
        return {{number(-4, 4), number(0, 5)},
                number(-3, 3),
                below(3) == 0 ? vector(-1.5F, 1.5F) : glm::vec2(1)};
    }

    Rigidbody2D body() {
        return {below(4) == 0 ? static_cast<BodyType>(below(3)) : BodyType::dynamic,
                vector(-1, 1),
                number(0.5F, 2),
                number(0, 0.4F),
                below(2) == 0,
                number(-2, 2),
                number(0, 2),
                number(1, 5),
                number(0.5F, 3)};
    }

    template <class Collider>
    void attach(Entity entity, Collider collider) {
        collider.offset = vector(-0.3F, 0.3F);
        collider.is_trigger = below(6) == 0;
        collider.friction = number(0.2F, 1);
        world_.set(entity, collider);
    }

    void add_collider(Entity entity) {
        switch (below(4)) {
        case 0:
            return attach(entity, BoxCollider2D{vector(0.3F, 2)});
        case 1:
            return attach(entity, CircleCollider2D{number(0.2F, 1)});
        case 2:
            return attach(entity, CapsuleCollider2D{vector(0.3F, 2)});
        default:
            std::vector<glm::vec2> points(below(14));
            std::ranges::generate(points, [&] { return vector(-1, 1); });
            return attach(entity, PolygonCollider2D{points});
        }
    }

    void push(Entity entity) {
        if (world_.has<Rigidbody2D>(entity)) {
            const glm::vec2 impulse = vector(-5, 5);
            add_impulse_at(world_, entity, impulse, vector(-1, 1));
        }
    }

    /// What it finds is written into the world, and so counts towards the hash.
    void search() {
        const Ray2D ray{vector(-4, 4), vector(-1, 1), number(0, 9), "", true};
        const glm::vec2 size = vector(0, 3);
        try {
            const std::size_t found = overlap_box(world_, ray.origin, size, size.x).size() +
                                      overlap_circle(world_, ray.origin, size.y).size();
            const std::vector<RayHit2D> hits = raycast_all(world_, ray);
            const Entity nearest = raycast(world_, ray).value_or(RayHit2D()).entity;

            EXPECT_TRUE(wild_ || nearest == (hits.empty() ? Entity() : hits.front().entity));
            if (nearest) {
                world_.set_name(nearest, std::to_string(found));
            }
        } catch (const Error& error) {
            EXPECT_TRUE(wild_) << error.what();
        }
    }

    World& world_;
    bool wild_;
};

struct Game : Yard {
    Game(std::uint64_t seed, bool wild) : meddler(world, wild) {
        world.random() = Random(seed);
        add_floor();
        for (int count = 0; count < 14; ++count) {
            meddler.spawn();
        }
    }

    /// Meddles after the step, as `on_update` does, and at times leaves things long enough to
    /// sleep.
    void play_frame() {
        run(1);
        if (world.clock().frames() % 200 < 50 || meddler.below(40) == 0) {
            meddler.meddle();
        }
    }

    Meddler meddler;
};

std::string describe_events(Game& game) {
    std::string text;
    for (const ContactEvent& event : game.events) {
        text +=
            std::to_string(event.first.bits()) + '&' + std::to_string(event.second.bits()) + ' ';
    }
    return text + game.take_events();
}

TEST(RandomPlay, AWorldThatIsForeverRolledBackOrLoadedKeepsStepWithOneThatIsNot) {
    for (std::uint64_t seed = 1; seed <= seed_count(2); ++seed) {
        Game steady(seed, false);
        Game rolled_back(seed, false);
        Game loaded(seed, false);
        int sleepers = 0;

        for (int frame = 0; frame < 450; ++frame) {
            const Checkpoint checkpoint(rolled_back.world);
            rolled_back.world.destroy(rolled_back.world.entity_at(0));
            set_gravity(rolled_back.world, {5, 0});
            rolled_back.play_frame();
            checkpoint.restore(rolled_back.world);
            rolled_back.events.clear();

            if (frame % 7 == 0) {
                const SaveFormat format = frame % 2 == 0 ? SaveFormat::json : SaveFormat::binary;
                load_save(loaded.world, {save_world(loaded.world, format)});
            }

            steady.play_frame();
            const std::string events = describe_events(steady);
            for (Game* other : {&rolled_back, &loaded}) {
                other->play_frame();
                ASSERT_EQ(state_hash(other->world), state_hash(steady.world))
                    << (other == &loaded ? "loaded" : "rolled back") << ", seed " << seed
                    << ", frame " << frame;
                ASSERT_EQ(describe_events(*other), events);
            }

            for (const Entity body : steady.world.query<With<Rigidbody2D>>().entities()) {
                sleepers += is_sleeping(steady.world, body) ? 1 : 0;
            }
        }
        EXPECT_GT(sleepers, 0) << "seed " << seed << " does not test sleep";
    }
}

TEST(RandomPlay, NoNumberStopsTheSimulationAndEveryContactThatBeginsEnds) {
    for (std::uint64_t seed = 1; seed <= seed_count(40); ++seed) {
        Game game(seed, true);
        game.world.clock().set_fixed_step(std::array{1.0 / 60, 1.0 / 60, 1e-6, 3600.0}[seed % 4]);
        for (int frame = 0; frame < 100; ++frame) {
            game.run(1);
            game.meddler.meddle();
        }
        game.world.clear();
        game.run(1);

        std::set<std::tuple<Entity, Entity, bool>> touching;
        for (const ContactEvent& event : game.events) {
            const std::tuple pair(event.first, event.second, event.trigger);
            ASSERT_TRUE(event.began ? touching.insert(pair).second : touching.erase(pair) == 1)
                << "seed " << seed;
        }
        ASSERT_TRUE(touching.empty()) << "seed " << seed;
    }
}

} // namespace random_play_test
