#include "virtual_display.hpp"

#include <troupe/player.hpp>
#include <troupe/scene/drawing_components.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/snapshot/checkpoint.hpp>

#include <SDL.h>
#include <gtest/gtest.h>

namespace player_test {

using namespace troupe;

constexpr Image::Pixel red{255, 0, 0, 255};

class PlayerInAWindow : public testing::Test {
protected:
    PlayerInAWindow() {
        setenv("SDL_AUDIODRIVER", "dummy", 1);
        install_scene(world);
        world.spawn(Transform2D{}, Camera2D{.orthographic_size = 2});
    }

    static void send_key(Uint32 type, SDL_Scancode code) {
        SDL_Event event{};
        event.key = {.type = type, .keysym = {.scancode = code}};
        SDL_PushEvent(&event);
    }

    test_support::VirtualDisplay display;
    World world;
    const PlayerOptions small{.width = 80, .height = 40};
};

TEST_F(PlayerInAWindow, ItTakesTurnsWithAnOffscreenContextAndCanBeOpenedAgain) {
    world.spawn(Transform2D{}, Sprite{.color = {1, 0, 0, 1}});

    for (int round = 0; round < 2; ++round) {
        Player player(world, small);
        EXPECT_THROW(Player(world, small), Error);

        Offscreen offscreen(20, 20);
        Renderer renderer(world);

        for (int frame = 0; frame < 2; ++frame) {
            ASSERT_TRUE(player.poll());
            player.present();
            EXPECT_EQ(player.screenshot().at(40, 20), red);

            offscreen.make_current();
            renderer.draw({.width = 20, .height = 20});
            EXPECT_EQ(offscreen.read().at(10, 10), red);
        }
    }
}

TEST_F(PlayerInAWindow, ARestoreDoesNotBringBackAKeyThatWasLetGo) {
    Player player(world, small);
    player.poll();
    send_key(SDL_KEYDOWN, SDL_SCANCODE_D);
    player.poll();
    ASSERT_TRUE(world.resource<Input>().down("move"));
    const Checkpoint while_held(world);

    send_key(SDL_KEYUP, SDL_SCANCODE_D);
    player.poll();
    while_held.restore(world);
    player.poll();
    EXPECT_FALSE(world.resource<Input>().down("move"));
}

TEST_F(PlayerInAWindow, InThreeDimensionsTheMouseIsOnTheGround) {
    world.clear();
    world.spawn(Transform3D{.position = {2, 5, 4}}, Camera3D{.target_offset = {0, -5, -10}});
    Player player(world, small);
    player.poll();
    player.present();

    SDL_Event event{};
    event.motion = {.type = SDL_MOUSEMOTION, .x = 40, .y = 20};
    player.poll();
    SDL_PushEvent(&event);
    player.poll();

    const auto [x, z] = world.resource<Input>().control(controls::mouse_world_position);
    EXPECT_NEAR(x, 2, 1e-3);
    EXPECT_NEAR(z, -6, 1e-3);
}

} // namespace player_test
