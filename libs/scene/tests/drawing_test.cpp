#include <troupe/scene/drawing.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/space/pose.hpp>

#include <gtest/gtest.h>

namespace drawing_test {

using namespace troupe;

class Drawing : public testing::Test {
protected:
    Drawing() {
        install_scene(world);
        install_drawing(world);
        on_animation_event(world, [this](Entity, const std::string& name) { heard += name; });
    }

    /// At 20 frames a second, each frame lasts three steps.
    SpriteAnimator2D& animate() {
        const SpriteClip walk{4, 3, 20, true, {{0, "a"}, {2, "c"}, {3, "never"}}};
        const SpriteClip jump{1, 2, 20, false, {{0, "up"}, {1, "down"}}};
        return world.get_mut<SpriteAnimator2D>(world.spawn(
            SpriteAnimator2D{.clips = {{"walk", walk}, {"jump", jump}}, .clip = "walk"}));
    }

    /// The frame after each step.
    std::string play(const SpriteAnimator2D& animator, int steps) {
        std::string frames;
        for (int step = 0; step < steps; ++step) {
            world.step(1.0 / 60);
            frames += std::to_string(sheet_frame(animator));
        }
        return frames;
    }

    World world;
    std::string heard;
};

TEST_F(Drawing, ALoopShowsEachFrameEquallyLongAndTellsOfEachEventOnceALap) {
    const SpriteAnimator2D& animator = animate();
    EXPECT_EQ(play(animator, 9), "445556664");
    EXPECT_EQ(heard, "aca");

    for (int lap = 0; lap < 200; ++lap) {
        heard.clear();
        ASSERT_EQ(play(animator, 9), "445556664");
        ASSERT_EQ(heard, "ca");
    }
}

TEST_F(Drawing, AnotherClipStartsAtItsBeginningAndOneThatDoesNotLoopHoldsItsEnd) {
    SpriteAnimator2D& animator = animate();
    play(animator, 4);
    heard.clear();

    animator.clip = "jump";
    EXPECT_EQ(sheet_frame(animator), 1);
    EXPECT_EQ(play(animator, 9), "112222222");
    EXPECT_EQ(heard, "updown");

    animator.time = 0;
    EXPECT_EQ(play(animator, 2), "11");
    EXPECT_EQ(heard, "updownup");
}

TEST_F(Drawing, AClipCanPauseRunBackwardsOrRace) {
    SpriteAnimator2D& animator = animate();
    animator.playing = false;
    EXPECT_EQ(play(animator, 4), "4444");

    animator.playing = true;
    animator.speed = -1;
    EXPECT_EQ(play(animator, 7), "6665554");
    EXPECT_EQ(heard, "");

    animator.speed = 1e9F;
    play(animator, 1);
    EXPECT_EQ(heard, "ac");

    animator.clip = "unknown";
    EXPECT_EQ(play(animator, 1), "0");
}

TEST_F(Drawing, AnEventsCallbackMayDestroyItsEntity) {
    animate().speed = 100;
    on_animation_event(world, [&](Entity entity, const std::string&) { world.destroy(entity); });
    world.step(1.0 / 60);

    EXPECT_EQ(heard, "a");
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Drawing, ACameraFollowsAtOnceOrGraduallyWithinItsBounds) {
    const Entity target = world.spawn(Transform2D{{10, 4}});
    const Entity camera = world.spawn(
        Transform2D{},
        Camera2D{.target = target, .follow_offset = {1, 0}, .bounds_max = glm::vec2(99, 2)});
    world.step(1.0 / 60);
    EXPECT_EQ(world_position(world, camera), glm::vec3(11, 2, 0));

    world.get_mut<Camera2D>(camera).follow_speed = 60;
    world.get_mut<Transform2D>(target).position.x = 20;
    world.step(1.0 / 60);
    EXPECT_FLOAT_EQ(world_position(world, camera).x, 16);

    world.set_parent(target, camera);
    world.step(1.0 / 60);
    world.destroy(target);
    world.step(1.0 / 60);
    EXPECT_FLOAT_EQ(world_position(world, camera).x, 16) << "it neither chases its child nor fails";
}

TEST_F(Drawing, ACameraFollowsAnIsometricTargetToWhereItIsDrawn) {
    world.spawn(Transform2D{{100, 0}}, IsoGrid{.cell_size = {2, 1}, .width = 4, .height = 6});
    const Entity target = world.spawn(IsoTransform{{3, 1}, 0.5F});
    const Entity flat = world.spawn(Transform2D{}, Camera2D{.target = target});
    const Entity tiled = world.spawn(IsoTransform{.height = 0.5F}, Camera2D{.target = target});
    world.step(1.0 / 60);

    EXPECT_EQ(world_position(world, flat), glm::vec3(104, 1.5F, 0));
    EXPECT_EQ(world_position(world, tiled), glm::vec3(3, 1, 0.5F));
}

} // namespace drawing_test
