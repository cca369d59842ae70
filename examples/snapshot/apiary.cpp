// Bees carry nectar from flowers to their hives. The world is saved, loaded, rolled back and
// migrated. docs/tutorial-cpp.md goes through it.

#include <troupe/ecs.hpp>
#include <troupe/snapshot.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <vector>

using troupe::Entity;
using troupe::World;

struct Spot {
    float x = 0;
    float y = 0;
};

struct Flower {
    float nectar = 0;
    float seconds_left = 0;
};

struct Hive {
    double honey = 0;
};

struct Bee {
    Spot at;
    float load = 0;
    troupe::Random dice;
};

struct Landed {};

/// From a bee to the flower or hive that it is making for.
struct FliesTo {
    static constexpr auto storage = troupe::Storage::relationship;
};

struct Weather {
    float sun = 1;
};

void describe(troupe::Reflect<Spot>& type) {
    type.name("Spot").field("x", &Spot::x).field("y", &Spot::y);
}

void describe(troupe::Reflect<Flower>& type) {
    type.name("Flower")
        .field("nectar", &Flower::nectar)
        .field("seconds_left", &Flower::seconds_left);
}

void describe(troupe::Reflect<Hive>& type) {
    type.name("Hive").field("honey", &Hive::honey);
}

void describe(troupe::Reflect<Bee>& type) {
    type.name("Bee").field("at", &Bee::at).field("load", &Bee::load).field("dice", &Bee::dice);
}

void describe(troupe::Reflect<Landed>& type) {
    type.name("Landed");
}

void describe(troupe::Reflect<FliesTo>& type) {
    type.name("FliesTo").exclusive();
}

void describe(troupe::Reflect<Weather>& type) {
    type.name("Weather").field("sun", &Weather::sun);
}

void plant(World& world) {
    troupe::Random& random = world.random();
    world.spawn(Spot{random.between(-40.0F, 40.0F), random.between(-40.0F, 40.0F)},
                Flower{.nectar = 5, .seconds_left = random.between(4.0F, 12.0F)});
}

void populate(World& world) {
    world.set_resource(Weather{});

    for (const Spot spot : {Spot{-20, 0}, Spot{20, 0}}) {
        const Entity hive = world.spawn(Hive{}, spot);
        for (int i = 0; i < 2500; ++i) {
            const troupe::Random dice(world.random()());
            world.spawn(Bee{.at = spot, .dice = dice}, troupe::child_of(hive));
        }
    }
}

/// The weather drifts, and wilted flowers are replaced.
void tend(World& world, float dt) {
    float& sun = world.resource<Weather>().sun;
    sun = std::clamp(sun + world.random().between(-dt, dt), 0.2F, 1.0F);

    for (std::size_t flowers = world.query<const Flower>().count(); flowers < 100; ++flowers) {
        plant(world);
    }
}

/// A bee with nowhere to go makes for its hive if it is laden, and otherwise for any flower.
void choose(World& world, float) {
    const std::vector<Entity> flowers = world.query<const Flower>().entities();
    const auto last = std::ssize(flowers) - 1;

    world.query<Bee, troupe::Without<FliesTo>>().parallel_each([&](Entity entity, Bee& bee) {
        const Entity flower = flowers[bee.dice.between(0, last)];
        world.relate<FliesTo>(entity, bee.load > 0 ? world.parent(entity) : flower);
    });
}

/// Returns whether it has arrived.
bool move_towards(Spot& at, Spot goal, float reach) {
    const Spot gap{goal.x - at.x, goal.y - at.y};
    const float distance = std::sqrt(gap.x * gap.x + gap.y * gap.y);
    const float share = distance > reach ? reach / distance : 1;

    at = {at.x + gap.x * share, at.y + gap.y * share};
    return distance <= reach;
}

/// Many bees share one flower or hive, so this takes them in turn.
void trade(World& world, float) {
    for (auto [entity, bee] : world.query<Bee, Landed>()) {
        const Entity place = world.target<FliesTo>(entity);

        if (auto* flower = world.try_get_mut<Flower>(place)) {
            bee.load = std::min(flower->nectar, 0.25F);
            flower->nectar -= bee.load;
        } else if (auto* hive = world.try_get_mut<Hive>(place)) {
            hive->honey += bee.load;
            bee.load = 0;
        }
        world.remove<Landed, FliesTo>(entity);
    }
}

/// All that is code and not state. Every world gets it, whether it is then populated or loaded.
void set_up(World& world) {
    world.declare<Spot, Flower, Hive, Bee, Landed, FliesTo, Weather>();
    world.clock().set_fixed_step(0.125);

    constexpr troupe::Phase fixed = troupe::Phase::fixed_update;
    world.add_system({.name = "tend", .phase = fixed}, tend);
    world.add_system({.name = "choose", .phase = fixed}, choose);

    world.add_parallel_system<Flower>(
        {.name = "bloom", .phase = fixed, .access = troupe::Access().read<Weather>()},
        [&world](float dt, Entity entity, Flower& flower) {
            flower.nectar += world.resource<const Weather>().sun * dt;
            flower.seconds_left -= dt;
            if (flower.seconds_left <= 0) {
                world.destroy(entity);
            }
        });

    world.add_parallel_system<Bee, FliesTo>(
        {.name = "fly", .phase = fixed, .access = troupe::Access().read<Spot>()},
        [&world](float dt, Entity entity, Bee& bee) {
            const Spot goal = world.get<Spot>(world.target<FliesTo>(entity));
            if (move_towards(bee.at, goal, 24 * dt)) {
                world.add<Landed>(entity);
            }
        });

    world.add_system({.name = "trade", .phase = fixed}, trade);

    troupe::migrations(world).convert(1, "Hive", [](troupe::Value& hive) {
        hive["honey"] = hive["jars"].as_real() * 340;
        hive.erase("jars");
    });
}

/// A game would pass the real length of each frame, and draw between steps.
void run(World& world, int seconds) {
    for (int frame = 0; frame < seconds * 32; ++frame) {
        world.step(1.0 / 32);
    }
}

int honey(const World& world) {
    double total = 0;
    world.query<const Hive>().each([&](const Hive& hive) { total += hive.honey; });
    return static_cast<int>(total);
}

/// The first release counted honey in jars.
struct OldHive {
    static void describe(troupe::Reflect<OldHive>& type) {
        type.name("Hive").field("jars", &OldHive::jars);
    }

    int jars = 0;
};

void save_as_the_first_release_did(const std::filesystem::path& file) {
    World world;
    world.spawn(OldHive{3}, Spot{});
    world.set_resource(Weather{});
    troupe::save_file(world, file);
}

int main() {
    troupe::ThreadPool threads(4);
    World world({.seed = 7, .executor = &threads});
    set_up(world);
    populate(world);

    run(world, 5);
    std::cout << honey(world) << " g of honey after 5 s\n";

    troupe::save_file(world, "apiary.save");

    World loaded;
    set_up(loaded);
    troupe::load_file(loaded, "apiary.save");

    const troupe::Checkpoint before_the_frost(world);
    world.query<Bee>().destroy_all();
    run(world, 3);
    std::cout << honey(world) << " g after a frost\n";

    before_the_frost.restore(world);
    run(world, 3);
    run(loaded, 3);
    std::cout << honey(world) << " g without it, and " << honey(loaded) << " g from the save\n";

    const bool same = troupe::state_hash(world) == troupe::state_hash(loaded);
    std::cout << "four threads and one " << (same ? "agree" : "differ") << '\n';

    save_as_the_first_release_did("apiary.save");
    troupe::load_file(loaded, "apiary.save");
    std::cout << honey(loaded) << " g in the old save's 3 jars\n";
    std::filesystem::remove("apiary.save");
}

// Prints:
// 810 g of honey after 5 s
// 810 g after a frost
// 1120 g without it, and 1120 g from the save
// four threads and one agree
// 1020 g in the old save's 3 jars
