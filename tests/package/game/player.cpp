#include <troupe/player.hpp>
#include <troupe/scene/drawing_components.hpp>
#include <troupe/scene/loading.hpp>

#if defined(SDL_h_) || defined(EPOXY_GL_H)
#error "The player's headers must not bring in SDL's or OpenGL's."
#endif

int main(int count, char**) {
    troupe::World world;
    troupe::install_scene(world);
    world.spawn(troupe::Transform2D{}, troupe::Sprite{.color = {1, 0, 0, 1}});

    // There is no display here, but the window and the mixer must link.
    if (count > 1) {
        troupe::Player(world).present();
    }

    troupe::Offscreen offscreen(64, 64);
    troupe::Renderer(world).draw({.width = 64, .height = 64});
    return offscreen.read().at(32, 32) == troupe::Image::Pixel{255, 0, 0, 255} ? 0 : 1;
}
