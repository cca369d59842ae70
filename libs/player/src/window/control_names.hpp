// What bindings call SDL's keys and buttons. Each function gives nothing for one with no name.
#pragma once

#include <SDL.h>

#include <string>
#include <vector>

namespace troupe::detail {

/// By its place on a US keyboard, so that WASD is the same four keys in every layout. Some have two
/// names, such as `key:left_shift` and `key:shift`.
std::vector<std::string> key_controls(SDL_Scancode key);

std::string mouse_button_control(Uint8 button);
std::string gamepad_button_control(Uint8 button);

} // namespace troupe::detail
