// Each operation is run again and again, with its first, second and every later constructor or
// allocation made to throw. It must then have happened whole, or not at all.

#include "allocations.hpp"
#include "fixtures.hpp"
#include "image_copy.hpp"

#include <functional>
#include <optional>

namespace failures_test {

using namespace fixtures;

int instances = 0;
int constructions_left = -1;

template <Storage where, bool safe_move = true>
struct Fragile {
    static constexpr Storage storage = where;

    Fragile() { arrive(true); }
    Fragile(const Fragile& other) : number(other.number) { arrive(true); }
    // NOLINTNEXTLINE(performance-noexcept-move-constructor,bugprone-exception-escape): the point
    Fragile(Fragile&& other) noexcept(safe_move) : number(other.number) { arrive(!safe_move); }
    Fragile& operator=(const Fragile&) = delete;
    ~Fragile() { --instances; }

    static void arrive(bool may_throw) {
        if (may_throw && constructions_left-- == 0) {
            throw std::bad_alloc();
        }
        ++instances;
    }

    int number = 1;
};

using Glass = Fragile<Storage::table>;
using Ice = Fragile<Storage::sparse, false>;

struct Window {};

void describe(Reflect<Window>& type) {
    type.require<Glass>().require<Ice>().require<Score>();
}

struct Scene {
    Scene() {
        world.set_error_handler([this](const Error&) { reported = true; });

        const Entity gone = world.spawn(Glass(), Ice(), Score{}, Link<Likes>{root});
        world.set_resource(Glass());
        earlier.emplace(world);
        world.destroy(gone);

        world.spawn_batch(3, Glass(), Ice(), child_of(child));
    }

    /// Everything that can be seen of it, apart from which handles were used up.
    std::string describe_all() {
        std::string text = std::to_string(world.room()) + (world.deferring() ? " deferring" : "");
        Log lines;
        world.query<IncludeDisabled>().each([&](Entity entity) {
            std::string line = world.enabled(entity) ? "\non" : "\noff";
            for (const Type* type : world.types_of(entity)) {
                line += " " + std::string(type->name());
            }
            lines.push_back(line + " " + std::to_string(world.children(entity).count()));
        });

        std::sort(lines.begin(), lines.end());
        for (const std::string& line : lines) {
            text += line;
        }
        return text;
    }

    bool reported = false;
    World world;
    Entity root = world.spawn(Position{}, Glass());
    Entity child = world.spawn(Ice(), child_of(root));
    Entity loner = world.spawn(Health{});
    std::optional<ImageCopy> earlier;
};

using Operation = std::function<void(Scene&)>;

const Operation operations[] = {
    [](Scene& in) { in.world.spawn(Velocity{}, Health{}); },
    [](Scene& in) { in.world.spawn(Window{}, child_of(in.loner), Link<Likes>{in.root}); },
    [](Scene& in) { in.world.set(in.loner, Velocity{}); },
    [](Scene& in) { in.world.set(in.loner, Burning{}); },
    [](Scene& in) { in.world.set(in.child, Ice(), Window{}); },
    [](Scene& in) { in.world.add<Glass, Ice, Title>(in.loner); },
    [](Scene& in) { in.world.remove<Position>(in.root); },
    [](Scene& in) { in.world.set_enabled(in.root, false); },
    [](Scene& in) { in.world.set_parent(in.child, in.loner); },
    [](Scene& in) { in.world.relate<OwnedBy>(in.loner, in.child); },
    [](Scene& in) { in.world.spawn_batch(5, Glass(), Score{}); },
    [](Scene& in) { in.world.spawn_batch(5, Window{}); },
    [](Scene& in) { in.world.clone_subtree(in.root); },
    [](Scene& in) { in.world.destroy(in.root); },
    [](Scene& in) { in.world.spawn(Score{}, child_of(in.loner)); },
    [](Scene& in) { in.earlier->restore(in.world); },
    [](Scene& in) { in.world.set_metadata(in.root, "key", 1); },
    [](Scene& in) {
        const DeferScope scope = in.world.defer();
        in.world.spawn(Ice(), Window{});
    },
    [](Scene& in) {
        const DeferScope scope = in.world.defer();
        in.world.set(in.loner, Velocity{});
    },
};

/// `run(operation, n)` makes the nth attempt fail, and says whether there were that many.
void expect_all_or_nothing(FunctionRef<bool(FunctionRef<void()>, int)> run) {
    for (const Operation& operation : operations) {
        std::optional<Scene> scene(std::in_place);
        const std::string before = scene->describe_all();
        operation(*scene);
        const std::string after = scene->describe_all();
        ASSERT_NE(before, after);

        for (int successes = 0;; ++successes) {
            SCOPED_TRACE("operation " + std::to_string(&operation - operations) + ", failure " +
                         std::to_string(successes));
            scene.reset();
            ASSERT_EQ(instances, 0);
            scene.emplace();

            const auto attempt = [&] {
                try {
                    operation(*scene);
                } catch (const std::bad_alloc&) {
                    scene->reported = true;
                }
            };
            if (!run(attempt, successes)) {
                break;
            }

            ASSERT_TRUE(scene->reported);
            ASSERT_EQ(scene->describe_all(), before);
            operation(*scene);
            ASSERT_EQ(scene->describe_all(), after);
        }
    }
}

TEST(Failures, OfAnyConstructorLeaveTheWorldAsItWas) {
    expect_all_or_nothing([](FunctionRef<void()> attempt, int successes) {
        constructions_left = successes;
        attempt();
        return std::exchange(constructions_left, -1) < 0;
    });
}

TEST(Failures, OfAnyAllocationLeaveTheWorldAsItWas) {
    expect_all_or_nothing([](FunctionRef<void()> attempt, int successes) {
        const allocations::Failure failure(successes);
        attempt();
        return failure.happened();
    });
}

TEST(Failures, OfAQuerysCallbackApplyWhatItRecordedAndCloseItsScope) {
    World world;
    world.spawn_batch(3, Health{});
    const auto freeze_and_throw = [&](Entity entity, Health&) {
        world.add<Frozen>(entity);
        throw Error("enough");
    };

    EXPECT_TRUE(fails([&] { world.query<Health>().each(freeze_and_throw); }, {"enough"}));
    EXPECT_FALSE(world.deferring());
    EXPECT_EQ(world.query<Frozen>().count(), 1U);
}

TEST(Failures, OfABatchsInitialiserSpawnNothingAndTellNoObserver) {
    World world;
    int additions = 0;
    world.on_add<Glass>([&](Entity) { ++additions; }).keep();
    const auto give_up_late = [](std::size_t i, Glass&) {
        if (i == 1500) {
            throw Error("enough");
        }
    };

    EXPECT_TRUE(fails([&] { world.spawn_each<Glass>(2000, give_up_late); }));
    EXPECT_EQ(world.room(), world.max_entities());
    EXPECT_EQ(additions, 0);
    EXPECT_EQ(instances, 0);
}

} // namespace failures_test
