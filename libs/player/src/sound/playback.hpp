#pragma once

#include "sound/clips.hpp"

namespace troupe::detail {

struct SoundLevels {
    float volume = 1.0F; ///< From 0 to 1.
    float pan = 0.0F;    ///< From -1, on the left, to 1.
    bool paused = false;
};

/// One sound, on one of SDL_mixer's channels or as its only stream, until this is destroyed.
class SoundPlayback {
public:
    SoundPlayback(SoundSamples samples, int channel, bool loop, SoundLevels levels);

    /// A stream cannot be panned.
    SoundPlayback(SoundStream stream, bool loop, SoundLevels levels);

    SoundPlayback(const SoundPlayback&) = delete;
    SoundPlayback& operator=(const SoundPlayback&) = delete;
    ~SoundPlayback();

    void adjust(SoundLevels levels);

    [[nodiscard]] bool has_ended() const;
    [[nodiscard]] bool is_stream() const { return stream_ != nullptr; }
    [[nodiscard]] int channel() const { return channel_; }

private:
    SoundSamples samples_;
    SoundStream stream_;
    int channel_ = -1;
};

} // namespace troupe::detail
