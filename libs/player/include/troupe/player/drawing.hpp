#pragma once

#include <troupe/ecs/fwd.hpp>

namespace troupe {

/// Adds the part of drawing that is simulation, and so runs with or without a display: sprite
/// animators advance and emit their events, and cameras follow their targets. It also notes the
/// order in which scenes list their entities, so call it after `install_scene` and before loading
/// one. A second call does nothing.
void install_drawing(World& world);

} // namespace troupe
