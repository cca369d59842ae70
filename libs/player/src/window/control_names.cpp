#include "window/control_names.hpp"

#include <span>
#include <string_view>

namespace troupe::detail {
namespace {

struct NamedCode {
    int code;
    std::string_view name;
};

constexpr NamedCode named_keys[] = {
    {SDL_SCANCODE_0, "0"},
    {SDL_SCANCODE_LEFT, "left"},
    {SDL_SCANCODE_RIGHT, "right"},
    {SDL_SCANCODE_UP, "up"},
    {SDL_SCANCODE_DOWN, "down"},
    {SDL_SCANCODE_HOME, "home"},
    {SDL_SCANCODE_END, "end"},
    {SDL_SCANCODE_PAGEUP, "page_up"},
    {SDL_SCANCODE_PAGEDOWN, "page_down"},
    {SDL_SCANCODE_SPACE, "space"},
    {SDL_SCANCODE_RETURN, "enter"},
    {SDL_SCANCODE_RETURN, "return"},
    {SDL_SCANCODE_ESCAPE, "escape"},
    {SDL_SCANCODE_TAB, "tab"},
    {SDL_SCANCODE_BACKSPACE, "backspace"},
    {SDL_SCANCODE_INSERT, "insert"},
    {SDL_SCANCODE_DELETE, "delete"},
    {SDL_SCANCODE_CAPSLOCK, "caps_lock"},
    {SDL_SCANCODE_NUMLOCKCLEAR, "num_lock"},
    {SDL_SCANCODE_SCROLLLOCK, "scroll_lock"},
    {SDL_SCANCODE_PRINTSCREEN, "print_screen"},
    {SDL_SCANCODE_PAUSE, "pause"},
    {SDL_SCANCODE_APPLICATION, "menu"},
    {SDL_SCANCODE_MINUS, "minus"},
    {SDL_SCANCODE_EQUALS, "equals"},
    {SDL_SCANCODE_COMMA, "comma"},
    {SDL_SCANCODE_PERIOD, "period"},
    {SDL_SCANCODE_SEMICOLON, "semicolon"},
    {SDL_SCANCODE_APOSTROPHE, "apostrophe"},
    {SDL_SCANCODE_GRAVE, "grave"},
    {SDL_SCANCODE_SLASH, "slash"},
    {SDL_SCANCODE_BACKSLASH, "backslash"},
    {SDL_SCANCODE_LEFTBRACKET, "left_bracket"},
    {SDL_SCANCODE_RIGHTBRACKET, "right_bracket"},
    {SDL_SCANCODE_KP_0, "keypad_0"},
    {SDL_SCANCODE_KP_ENTER, "keypad_enter"},
    {SDL_SCANCODE_KP_PLUS, "keypad_plus"},
    {SDL_SCANCODE_KP_MINUS, "keypad_minus"},
    {SDL_SCANCODE_KP_MULTIPLY, "keypad_multiply"},
    {SDL_SCANCODE_KP_DIVIDE, "keypad_divide"},
    {SDL_SCANCODE_KP_PERIOD, "keypad_period"},
};

/// In the order of their codes, which is the same on the left and on the right.
constexpr std::string_view modifier_keys[] = {"ctrl", "shift", "alt", "super"};

constexpr NamedCode named_mouse_buttons[] = {
    {SDL_BUTTON_LEFT, "left"}, {SDL_BUTTON_MIDDLE, "middle"}, {SDL_BUTTON_RIGHT, "right"},
    {SDL_BUTTON_X1, "back"},   {SDL_BUTTON_X2, "forward"},
};

constexpr NamedCode named_gamepad_buttons[] = {
    {SDL_CONTROLLER_BUTTON_A, "south"},
    {SDL_CONTROLLER_BUTTON_B, "east"},
    {SDL_CONTROLLER_BUTTON_X, "west"},
    {SDL_CONTROLLER_BUTTON_Y, "north"},
    {SDL_CONTROLLER_BUTTON_START, "start"},
    {SDL_CONTROLLER_BUTTON_BACK, "back"},
    {SDL_CONTROLLER_BUTTON_GUIDE, "guide"},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "left_shoulder"},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "right_shoulder"},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, "left_stick"},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, "right_stick"},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, "dpad_left"},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "dpad_right"},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, "dpad_up"},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, "dpad_down"},
};

std::string button_control(std::string device, std::span<const NamedCode> buttons, int button) {
    for (const auto& [code, name] : buttons) {
        if (code == button) {
            return device.append(name);
        }
    }
    return {};
}

} // namespace

std::vector<std::string> key_controls(SDL_Scancode key) {
    std::vector<std::string> names;
    const auto add = [&](std::string_view start, std::string_view end) {
        names.emplace_back("key:").append(start).append(end);
    };
    const auto add_numbered = [&](int first, int last, std::string_view start, int first_number) {
        if (key >= first && key <= last) {
            add(start, std::to_string(key - first + first_number));
        }
    };

    add_numbered(SDL_SCANCODE_1, SDL_SCANCODE_9, "", 1);
    add_numbered(SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, "keypad_", 1);
    add_numbered(SDL_SCANCODE_F1, SDL_SCANCODE_F12, "f", 1);
    add_numbered(SDL_SCANCODE_F13, SDL_SCANCODE_F24, "f", 13);

    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z) {
        add("", std::string(1, static_cast<char>('a' + (key - SDL_SCANCODE_A))));
    }
    if (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI) {
        const std::string_view modifier = modifier_keys[(key - SDL_SCANCODE_LCTRL) % 4];
        add(key < SDL_SCANCODE_RCTRL ? "left_" : "right_", modifier);
        add("", modifier);
    }
    for (const auto& [code, name] : named_keys) {
        if (code == key) {
            add("", name);
        }
    }
    return names;
}

std::string mouse_button_control(Uint8 button) {
    return button_control("mouse:", named_mouse_buttons, button);
}

std::string gamepad_button_control(Uint8 button) {
    return button_control("gamepad:", named_gamepad_buttons, button);
}

} // namespace troupe::detail
