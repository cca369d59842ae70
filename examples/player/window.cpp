// A window for a world of your own. W and S, the arrows or a stick keep the ball in the air.

#include <troupe/player.hpp>
#include <troupe/scene.hpp>

#include <cstdio>

struct Falling {
    float speed = 0;
};

int main() {
    troupe::World world;
    troupe::install_scene(world);

    world.spawn(troupe::Transform2D{}, troupe::Camera2D{.orthographic_size = 5});
    const troupe::Entity ball = world.spawn(
        troupe::Transform2D{.position = {0, 3}}, Falling{},
        troupe::Sprite{.shape = troupe::SpriteShape::circle, .color = {1, 0.6F, 0.2F, 1}});

    world.add_system({.phase = troupe::Phase::fixed_update}, [ball](troupe::World& game, float dt) {
        const float lift = game.resource<troupe::Input>().vector("move")[1];
        float& speed = game.get_mut<Falling>(ball).speed;
        speed += (4 - 10 * lift) * dt;
        game.get_mut<troupe::Transform2D>(ball).position.y -= speed * dt;
    });

    troupe::Player player(world, {.title = "Keep it up", .width = 480, .height = 360});
    while (player.poll()) {
        world.step(player.frame_seconds());
        player.present();

        if (troupe::world_position(world, ball).y < -6) {
            std::puts("Dropped it.");
            break;
        }
    }
}

// Prints:
// Dropped it.
