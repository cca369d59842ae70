#pragma once

#include <troupe/ecs/fwd.hpp>

namespace troupe::detail {

/// The services that speak to a window or a mixer, and the part of drawing that is simulation. They
/// go through the world alone, so they are the same whether there is a player or not.
void install_player_services(World& world);

} // namespace troupe::detail
