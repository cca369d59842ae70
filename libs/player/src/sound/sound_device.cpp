#include "sound/sound_device.hpp"

#include <troupe/ecs/error.hpp>

#include <SDL_mixer.h>

namespace troupe::detail {
namespace {

/// On a machine with no sound card, ALSA writes a screenful to standard error unless it is given
/// somewhere else to complain.
class QuietAlsa {
public:
    QuietAlsa() { set_handler(ignore); }
    QuietAlsa(const QuietAlsa&) = delete;
    QuietAlsa& operator=(const QuietAlsa&) = delete;
    ~QuietAlsa() { set_handler(nullptr); }

private:
    using Handler = void (*)(const char*, int, const char*, int, const char*, ...);

    static void ignore(const char*, int, const char*, int, const char*, ...) {}

    void set_handler(Handler handler) {
        void* const setter =
            library_ ? SDL_LoadFunction(library_.get(), "snd_lib_error_set_handler") : nullptr;
        if (setter != nullptr) {
            reinterpret_cast<int (*)(Handler)>(setter)(handler);
        }
    }

    SdlOwned<void, SDL_UnloadObject> library_{SDL_LoadObject("libasound.so.2")};
};

} // namespace

SoundDevice::SoundDevice(int channels) {
    if (Mix_QuerySpec(nullptr, nullptr, nullptr) != 0) {
        throw Error("a process can have only one Player, or Mixer, at a time");
    }

    const QuietAlsa quiet;
    audible_ = open() && std::string_view(SDL_GetCurrentAudioDriver()) != "dummy";

    // SDL's dummy driver keeps time, so sounds load, warn and end just as they would be heard to.
    if (Mix_QuerySpec(nullptr, nullptr, nullptr) == 0) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        open();
        SDL_ResetHint(SDL_HINT_AUDIODRIVER);
    }

    Mix_Init(MIX_INIT_OGG | MIX_INIT_OPUS | MIX_INIT_FLAC | MIX_INIT_MP3);
    if (Mix_QuerySpec(nullptr, nullptr, nullptr) != 0) {
        Mix_AllocateChannels(channels);
    }
}

SoundDevice::~SoundDevice() {
    Mix_CloseAudio();
    Mix_Quit();
}

bool SoundDevice::open() {
    constexpr int samples_at_a_time = 1024;
    return audio_.emplace(SDL_INIT_AUDIO).started() &&
           Mix_OpenAudioDevice(rate, format, speakers, samples_at_a_time, nullptr, 0) == 0;
}

} // namespace troupe::detail
