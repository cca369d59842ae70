#pragma once

#include <troupe/ecs/fwd.hpp>

namespace troupe::detail {

/// The services that speak to a window or a mixer. They go through the world's resources, so they
/// are the same whether there is one or not.
void install_player_services(World& world);

} // namespace troupe::detail
