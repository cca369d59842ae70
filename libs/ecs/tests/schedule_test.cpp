#include "fixtures.hpp"

#include <limits>

namespace schedule_test {

using namespace fixtures;

constexpr double frame = 1.0 / 60;

class Systems : public WorldTest {
protected:
    SystemId add_logger(SystemOptions options) {
        const std::string name = options.name;
        return world.add_system(std::move(options),
                                [=, this](World&, float) { log.push_back(name); });
    }
};

TEST_F(Systems, RunByPhaseThenOrderThenAge) {
    add_logger({"cleanup", Phase::cleanup});
    add_logger({"render", Phase::render});
    add_logger({"post", Phase::post_update});
    add_logger({"older"});
    add_logger({"newer"});
    add_logger({"early", Phase::update, -1});
    add_logger({"fixed", Phase::fixed_update});
    add_logger({"pre", Phase::pre_update});

    world.step(2 * frame);
    EXPECT_EQ(log, (Log{"pre", "fixed", "fixed", "early", "older", "newer", "post", "render",
                        "cleanup"}));
    EXPECT_EQ(world.systems()[2].name, "early");
}

TEST_F(Systems, CanBeDisabledRemovedAndAddedDuringAStep) {
    const SystemId idle = add_logger({"idle"});
    world.set_system_enabled(idle, false);

    SystemId once{};
    SystemId victim{};
    once = world.add_system({}, [&, word = std::string(40, 'o')](World&, float) {
        world.remove_system(once);
        world.remove_system(victim);
        add_logger({"added"});
        log.push_back(word.substr(39));
    });
    victim = add_logger({"victim"});

    world.step(frame);
    world.set_system_enabled(idle, true);
    world.step(frame);
    EXPECT_EQ(log, (Log{"o", "idle", "added"}));
}

TEST_F(Systems, OneThatThrowsEndsTheFrameAndLeavesTheWorldUsable) {
    const SystemId faulty = world.add_system({}, [](World& own, float) { own.step(0); });
    add_logger({"later"});

    EXPECT_TRUE(fails([&] { world.step(frame); }, {"inside a step"}));
    EXPECT_EQ(log, Log{});

    world.remove_system(faulty);
    world.step(frame);
    EXPECT_EQ(log, Log{"later"});
}

TEST_F(Systems, HaveDerivedDataRefreshedBeforeTheyReadIt) {
    struct Bounds {};
    world.derive(type_of<Bounds>(), Access().read<Position>(),
                 [&](World&) { log.emplace_back("refresh"); });
    add_logger({.name = "move", .access = Access().write<Position>()});
    add_logger({.name = "cull", .access = Access().read<Bounds>()});

    world.step(frame);
    EXPECT_EQ(log, (Log{"move", "refresh", "cull"}));
}

class Time : public WorldTest {
protected:
    Time() {
        world.add_system({.phase = Phase::fixed_update}, [&](World&, float dt) { fixed_dt = dt; });
        world.add_system({}, [&](World&, float dt) { frame_dt = dt; });
    }

    std::uint64_t steps_in_frames(int frames, double seconds) {
        const std::uint64_t before = clock.fixed_steps();
        for (int i = 0; i < frames; ++i) {
            world.step(seconds);
        }
        return clock.fixed_steps() - before;
    }

    Clock& clock = world.clock();
    float fixed_dt = -1;
    float frame_dt = -1;
};

TEST_F(Time, AFrameOfOneStepNeverRunsNoneOrTwo) {
    for (int i = 0; i < 5000; ++i) {
        ASSERT_EQ(steps_in_frames(1, i % 2 == 0 ? frame : 1.0F / 60), 1U) << i;
    }
    EXPECT_EQ(clock.steps_in(1), 60U);
    EXPECT_EQ(clock.steps_in(0.001), 1U);
}

TEST_F(Time, ScaleChangesHowOftenTheFixedStepRunsButNotItsLength) {
    clock.set_time_scale(0.5);
    EXPECT_EQ(steps_in_frames(60, frame), 30U);
    EXPECT_FLOAT_EQ(fixed_dt, 1.0F / 60);
    EXPECT_FLOAT_EQ(frame_dt, 0.5F / 60);
    EXPECT_NEAR(clock.time(), 0.5, 1e-9);
}

TEST_F(Time, APauseRunsFramesOfNoLengthAndOwesNothingAfterwards) {
    clock.pause();
    EXPECT_EQ(steps_in_frames(10, frame), 0U);
    EXPECT_EQ(frame_dt, 0);
    EXPECT_EQ(clock.frames(), 10U);

    clock.resume();
    EXPECT_EQ(steps_in_frames(1, frame), 1U);
}

TEST_F(Time, CatchingUpIsCappedAndTheRestDropped) {
    EXPECT_EQ(steps_in_frames(1, 10), 4U);
    EXPECT_EQ(steps_in_frames(1, 0), 0U);

    clock.set_max_fixed_steps(9);
    EXPECT_EQ(steps_in_frames(1, 1e300), 9U);
}

TEST_F(Time, InterpolationIsTheFractionOfAStepThatIsOwed) {
    clock.set_fixed_step(0.1);
    EXPECT_EQ(steps_in_frames(1, 0.125), 1U);
    EXPECT_NEAR(clock.interpolation(), 0.25, 1e-9);
    EXPECT_EQ(steps_in_frames(1, 0.075), 1U);
    EXPECT_NEAR(clock.interpolation(), 0, 1e-9);
}

TEST_F(Time, RefusesWhatIsNotATime) {
    for (const double bad : {-1.0, std::numeric_limits<double>::quiet_NaN(),
                             std::numeric_limits<double>::infinity()}) {
        EXPECT_TRUE(fails([&] { world.step(bad); }, {"frame"}));
        EXPECT_TRUE(fails([&] { clock.set_fixed_step(bad); }, {"fixed step"}));
        EXPECT_TRUE(fails([&] { clock.set_time_scale(bad); }, {"time scale"}));
    }
    EXPECT_EQ(clock.frames(), 0U);
}

TEST(RandomNumbers, FollowThePublishedSequenceAndStayInRange) {
    Random reference(1234567);
    EXPECT_EQ(reference(), 6457827717110365317U);
    EXPECT_EQ(reference(), 3203168211198807973U);

    World world({.seed = 1234567});
    EXPECT_EQ(world.random()(), 6457827717110365317U);

    int seen[3] = {};
    for (int i = 0; i < 3000; ++i) {
        const std::int64_t drawn = world.random().between(-1, 1);
        ASSERT_TRUE(drawn >= -1 && drawn <= 1);
        ++seen[drawn + 1];
    }
    EXPECT_GT(std::min({seen[0], seen[1], seen[2]}), 900);
}

TEST(RandomNumbers, BetweenRealBoundsAreReal) {
    Random random(5);
    Random twin(5);

    EXPECT_EQ(random.between(0.25F, 0.75F), static_cast<float>(0.25 + twin.real() / 2));
    EXPECT_EQ(random.between(0, 0.5), twin.real() / 2);
}

} // namespace schedule_test
