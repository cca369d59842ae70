#pragma once

#include <troupe/ecs/fwd.hpp>

namespace troupe::detail {

void declare_audio_components(World& world);
void declare_drawing_components(World& world);
void declare_physics_components(World& world);
void declare_script_components(World& world);

} // namespace troupe::detail
