#pragma once

#include "sdl.hpp"

#include <troupe/scene/input.hpp>

#include <map>
#include <optional>
#include <set>

namespace troupe::detail {

/// Turns SDL's events into changes of controls, a frame at a time. All gamepads act as one.
class Devices {
public:
    void handle(const SDL_Event& event);

    /// Adds a change to this frame's, unless the control already has that value.
    void report(std::string_view control, InputVector value);

    /// Has the next frame report every control again, for a world that was told something else.
    void repeat();

    /// Empty until the pointer has been over the window.
    [[nodiscard]] std::optional<InputVector> pointer() const { return pointer_; }

    /// The changes since the last call. A button that was tapped stays down until the next, so
    /// that code which only asks whether it is held sees it too.
    std::vector<ControlChange> end_frame();

private:
    /// `holder` tells apart the keys, or the gamepads, that share a control.
    void hold(const std::string& control, int holder, bool down);
    void turn_wheel(int notches, const char* forward, const char* backward);
    void unplug(SDL_JoystickID gamepad);
    void report_axes();

    /// If it does not start, there are no gamepads.
    SdlSubsystem gamepad_support_{SDL_INIT_GAMECONTROLLER};
    std::map<SDL_JoystickID, SdlOwned<SDL_GameController, SDL_GameControllerClose>> gamepads_;

    std::map<std::string, std::set<int>> holders_;
    std::set<std::string> pressed_this_frame_;
    std::optional<InputVector> pointer_;

    std::map<std::string, InputVector, std::less<>> reported_;
    std::vector<ControlChange> changes_;
};

} // namespace troupe::detail
