#include "window/devices.hpp"

#include "window/control_names.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::detail {
namespace {

/// A stick at rest is never quite in the middle.
constexpr float stick_slack = 0.15F;
constexpr float trigger_slack = 0.05F;

/// Zero within the slack, and rising from there to a length of 1.
InputVector without_slack(InputVector deflection, float slack) {
    const float length = std::hypot(deflection[0], deflection[1]);
    if (length <= slack) {
        return {};
    }

    const float gain = (std::min(length, 1.0F) - slack) / (1 - slack) / length;
    return {std::clamp(deflection[0] * gain, -1.0F, 1.0F),
            std::clamp(deflection[1] * gain, -1.0F, 1.0F)};
}

/// With y up.
InputVector deflection_of(SDL_GameController* gamepad, SDL_GameControllerAxis x,
                          SDL_GameControllerAxis y) {
    const int right = SDL_GameControllerGetAxis(gamepad, x);
    const int up = y != SDL_CONTROLLER_AXIS_INVALID ? -SDL_GameControllerGetAxis(gamepad, y) : 0;
    return {static_cast<float>(right) / SDL_JOYSTICK_AXIS_MAX,
            static_cast<float>(up) / SDL_JOYSTICK_AXIS_MAX};
}

} // namespace

void Devices::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        for (const std::string& control : key_controls(event.key.keysym.scancode)) {
            hold(control, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
        }
        break;

    case SDL_MOUSEMOTION:
        pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
        break;

    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        pointer_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
        hold(mouse_button_control(event.button.button), 0, event.type == SDL_MOUSEBUTTONDOWN);
        break;

    case SDL_MOUSEWHEEL:
        turn_wheel(event.wheel.x, "mouse:wheel_right", "mouse:wheel_left");
        turn_wheel(event.wheel.y, "mouse:wheel_up", "mouse:wheel_down");
        break;

    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        hold(gamepad_button_control(event.cbutton.button), event.cbutton.which,
             event.type == SDL_CONTROLLERBUTTONDOWN);
        break;

    // SDL also sends one for each gamepad that was there from the start.
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameController* gamepad = SDL_GameControllerOpen(event.cdevice.which)) {
            gamepads_[SDL_JoystickGetDeviceInstanceID(event.cdevice.which)].reset(gamepad);
        }
        break;

    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(event.cdevice.which);
        break;

    // Whatever is let go from now on, another window will hear of.
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            for (auto& [control, holders] : holders_) {
                holders.clear();
            }
        }
        break;

    default:
        break;
    }
}

void Devices::report(std::string_view control, InputVector value) {
    auto known = reported_.find(control);
    if (known == reported_.end()) {
        known = reported_.emplace(control, InputVector{}).first;
    }

    if (std::exchange(known->second, value) != value) {
        changes_.push_back({known->first, value});
    }
}

void Devices::repeat() {
    changes_.clear();
    for (const auto& [control, value] : reported_) {
        changes_.push_back({control, value});
    }
}

std::vector<ControlChange> Devices::end_frame() {
    for (const auto& [control, holders] : holders_) {
        const bool down = !holders.empty() || pressed_this_frame_.contains(control);
        report(control, {down ? 1.0F : 0.0F, 0.0F});
    }
    pressed_this_frame_.clear();

    if (pointer_) {
        report(controls::mouse_position, *pointer_);
    }
    report_axes();
    return std::exchange(changes_, {});
}

void Devices::hold(const std::string& control, int holder, bool down) {
    if (control.empty()) {
        return;
    }

    std::set<int>& holders = holders_[control];
    if (!down) {
        holders.erase(holder);
    } else if (holders.insert(holder).second && holders.size() == 1) {
        // If it was let go within this frame, that has yet to be told.
        report(control, {});
        pressed_this_frame_.insert(control);
    }
}

void Devices::turn_wheel(int notches, const char* forward, const char* backward) {
    for (int notch = 0; notch < std::abs(notches); ++notch) {
        report(notches > 0 ? forward : backward, {1.0F, 0.0F});
        report(notches > 0 ? forward : backward, {});
    }
}

void Devices::unplug(SDL_JoystickID gamepad) {
    gamepads_.erase(gamepad);
    for (auto& [control, holders] : holders_) {
        if (control.starts_with("gamepad:")) {
            holders.erase(gamepad);
        }
    }
}

void Devices::report_axes() {
    const auto furthest = [&](SDL_GameControllerAxis x, SDL_GameControllerAxis y, float slack) {
        InputVector best{};
        for (const auto& [id, gamepad] : gamepads_) {
            const InputVector own = without_slack(deflection_of(gamepad.get(), x, y), slack);
            best = std::hypot(own[0], own[1]) > std::hypot(best[0], best[1]) ? own : best;
        }
        return best;
    };

    const InputVector left =
        furthest(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY, stick_slack);
    report("gamepad:stick:left", left);
    report("gamepad:axis:left_x", {left[0], 0.0F});
    report("gamepad:axis:left_y", {left[1], 0.0F});

    const InputVector right =
        furthest(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY, stick_slack);
    report("gamepad:stick:right", right);
    report("gamepad:axis:right_x", {right[0], 0.0F});
    report("gamepad:axis:right_y", {right[1], 0.0F});

    report("gamepad:axis:left_trigger",
           furthest(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_INVALID, trigger_slack));
    report("gamepad:axis:right_trigger",
           furthest(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_CONTROLLER_AXIS_INVALID, trigger_slack));
}

} // namespace troupe::detail
