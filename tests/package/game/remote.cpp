#include <troupe/ecs.hpp>
#include <troupe/remote.hpp>

int main() {
    troupe::World world;
    const troupe::WorldServer server = troupe::serve(world);

    world.step(0.5);
    return server.address().port != 0 ? 0 : 1;
}
