// The built-in sound components: data for whatever plays them.
// Each field is explained in docs/components.md.
#pragma once

#include <troupe/ecs.hpp>

#include <string>

namespace troupe {

struct AudioSource {
    std::string clip;
    bool play_on_start = false;
    bool loop = false;
    float volume = 1.0F;
    float pitch = 1.0F;
    float range = 0.0F;
    std::string bus;
    float fade_in = 0.0F;
    bool pause_with_game = true;
    bool streaming = false;
};

struct AudioListener {
    bool primary = true;
};

void describe(Reflect<AudioSource>& type);
void describe(Reflect<AudioListener>& type);

} // namespace troupe
