#include "sound/playback.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

/// Whatever is not a number counts as 0.
int share_of(float share, int whole) {
    const float amount = std::min(share, 1.0F) * static_cast<float>(whole);
    return amount > 0 ? static_cast<int>(std::lround(amount)) : 0;
}

} // namespace

// The mixer has a thread of its own, so a sound has its levels before it starts.

SoundPlayback::SoundPlayback(SoundSamples samples, int channel, bool loop, SoundLevels levels)
    : samples_(std::move(samples)), channel_(channel) {
    adjust(levels);
    Mix_PlayChannel(channel_, samples_.get(), loop ? -1 : 0);
}

SoundPlayback::SoundPlayback(SoundStream stream, bool loop, SoundLevels levels)
    : stream_(std::move(stream)) {
    adjust(levels);
    Mix_PlayMusic(stream_.get(), loop ? -1 : 0);
}

SoundPlayback::~SoundPlayback() {
    if (is_stream()) {
        Mix_HaltMusic();
    } else {
        Mix_HaltChannel(channel_);
    }
}

void SoundPlayback::adjust(SoundLevels levels) {
    const int volume = share_of(levels.volume, MIX_MAX_VOLUME);
    if (is_stream()) {
        Mix_VolumeMusic(volume);
        (levels.paused ? Mix_PauseMusic : Mix_ResumeMusic)();
        return;
    }

    Mix_Volume(channel_, volume);
    Mix_SetPanning(channel_, share_of(1 - levels.pan, 255), share_of(1 + levels.pan, 255));
    (levels.paused ? Mix_Pause : Mix_Resume)(channel_);
}

bool SoundPlayback::has_ended() const {
    return (is_stream() ? Mix_PlayingMusic() : Mix_Playing(channel_)) == 0;
}

} // namespace troupe::detail
