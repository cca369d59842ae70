// A window, drawing and sound for a world. Start at player/player.hpp.
#pragma once

#include <troupe/player/image.hpp>
#include <troupe/player/interpolation.hpp>
#include <troupe/player/mixer.hpp>
#include <troupe/player/offscreen.hpp>
#include <troupe/player/player.hpp>
#include <troupe/player/renderer.hpp>
