#pragma once

#include <SDL.h>

#include <memory>

namespace troupe::detail {

template <auto release>
struct ReleaseWith {
    template <typename T>
    void operator()(T* object) const {
        release(object);
    }
};

/// Owns something that SDL hands out.
template <typename T, auto release>
using SdlOwned = std::unique_ptr<T, ReleaseWith<release>>;

/// Keeps a part of SDL running. SDL counts them, so the game may use the same parts itself.
class SdlSubsystem {
public:
    explicit SdlSubsystem(Uint32 flag) : flag_(flag) {
        // Signals are the program's business.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        started_ = SDL_InitSubSystem(flag) == 0;
    }

    SdlSubsystem(const SdlSubsystem&) = delete;
    SdlSubsystem& operator=(const SdlSubsystem&) = delete;

    ~SdlSubsystem() {
        if (started_) {
            SDL_QuitSubSystem(flag_);
        }
    }

    /// If not, `SDL_GetError` says why.
    [[nodiscard]] bool started() const { return started_; }

private:
    Uint32 flag_;
    bool started_ = false;
};

} // namespace troupe::detail
