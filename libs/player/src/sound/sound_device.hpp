#pragma once

#include "sdl.hpp"

#include <optional>

namespace troupe::detail {

/// Keeps SDL_mixer open, on the default device or else on none. It always mixes 16-bit stereo at
/// one rate, and SDL converts that for the device.
class SoundDevice {
public:
    static constexpr int rate = 48'000;
    static constexpr SDL_AudioFormat format = AUDIO_S16SYS;
    static constexpr Uint8 speakers = 2;

    /// Throws if SDL_mixer is open already.
    explicit SoundDevice(int channels);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    [[nodiscard]] bool audible() const { return audible_; }

private:
    bool open();

    std::optional<SdlSubsystem> audio_;
    bool audible_ = false;
};

} // namespace troupe::detail
