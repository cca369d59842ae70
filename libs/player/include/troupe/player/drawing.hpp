#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>

#include <functional>
#include <string>

namespace troupe {

/// Adds the part of drawing that is simulation, and so runs with or without a display: sprite
/// animators advance, and cameras follow their targets. Call it after `install_scene`. A second
/// call does nothing.
void install_drawing(World& world);

/// Calls back, during a step, with the name of each event that a sprite animator reaches. The
/// callback may change the world.
void on_animation_event(World& world, std::function<void(Entity, const std::string&)> callback);

} // namespace troupe
