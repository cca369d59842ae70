#include "components/builtin_components.hpp"

#include <troupe/scene/audio_components.hpp>

namespace troupe {

void describe(Reflect<AudioSource>& type) {
    type.name("AudioSource")
        .help("Plays a sound.")
        .field("clip", &AudioSource::clip, {.hint = FieldHint::asset, .help = "The sound."})
        .field("play_on_start", &AudioSource::play_on_start,
               {.help = "Whether it starts by itself."})
        .field("loop", &AudioSource::loop, {.help = "Whether it starts again."})
        .field("volume", &AudioSource::volume, {.help = "From 0 to 1, which is as recorded."})
        .field("pitch", &AudioSource::pitch,
               {.help = "Multiplies the rate. It is read when the sound starts."})
        .field("range", &AudioSource::range,
               {.help = "How far from the listener it fades to nothing. With 0 it is heard "
                        "everywhere, from no side."})
        .field("bus", &AudioSource::bus, {.help = "The group whose volume it shares."})
        .field("fade_in", &AudioSource::fade_in, {.help = "Seconds to reach full volume."})
        .field("pause_with_game", &AudioSource::pause_with_game,
               {.help = "Whether it stops while the clock does."})
        .field("streaming", &AudioSource::streaming, {.help = "Whether it is read as it plays."});
}

void describe(Reflect<AudioListener>& type) {
    type.name("AudioListener")
        .help("Where sounds are heard from.")
        .field("primary", &AudioListener::primary, {.help = "Whether it is the one in use."});
}

void detail::declare_audio_components(World& world) {
    world.declare<AudioSource>();
    world.declare<AudioListener>();
}

} // namespace troupe
