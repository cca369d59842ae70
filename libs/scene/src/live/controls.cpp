#include <troupe/scene/input.hpp>
#include <troupe/scene/json.hpp>

#include <algorithm>

namespace troupe {
namespace {

std::vector<std::string> list_controls() {
    std::vector<std::string> names;
    const auto add = [&](std::string_view prefix, std::initializer_list<std::string_view> ends) {
        for (const std::string_view end : ends) {
            names.push_back(std::string(prefix).append(end));
        }
    };

    for (char letter = 'a'; letter <= 'z'; ++letter) {
        add("key:", {{&letter, 1}});
    }
    for (int digit = 0; digit <= 9; ++digit) {
        add("key:", {std::to_string(digit)});
        add("key:keypad_", {std::to_string(digit)});
    }
    for (int number = 1; number <= 24; ++number) {
        add("key:f", {std::to_string(number)});
    }

    add("key:", {"left", "right", "up", "down", "home", "end", "page_up", "page_down"});
    add("key:", {"space", "enter", "return", "escape", "tab", "backspace", "insert", "delete"});
    add("key:", {"caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "menu"});
    add("key:", {"minus", "equals", "comma", "period", "semicolon", "apostrophe", "grave", "slash",
                 "backslash", "left_bracket", "right_bracket"});
    add("key:keypad_", {"enter", "plus", "minus", "multiply", "divide", "period"});
    for (const std::string_view side : {"key:", "key:left_", "key:right_"}) {
        add(side, {"shift", "ctrl", "alt", "super"});
    }

    add("mouse:", {"left", "middle", "right", "back", "forward"});
    add("mouse:wheel_", {"left", "right", "up", "down"});

    add("gamepad:", {"south", "east", "west", "north", "start", "back", "guide"});
    add("gamepad:", {"left_shoulder", "right_shoulder", "left_stick", "right_stick"});
    add("gamepad:dpad_", {"left", "right", "up", "down"});
    add("gamepad:axis:",
        {"left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"});
    add("gamepad:stick:", {"left", "right"});

    std::ranges::sort(names);
    return names;
}

} // namespace

std::span<const std::string_view> known_controls() {
    static const std::vector<std::string> names = list_controls();
    static const std::vector<std::string_view> views(names.begin(), names.end());
    return views;
}

bool is_known_control(std::string_view control) {
    return std::ranges::binary_search(known_controls(), control);
}

std::string suggest_control(std::string_view control) {
    std::string name(control);
    for (char& letter : name) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    if (name.find(':') == std::string::npos) {
        name.insert(0, "key:");
    }

    // Compared without the device, which would make any two short names look alike.
    const std::string device = name.substr(0, name.find(':') + 1);
    std::vector<std::string_view> ends;
    for (const std::string_view known : known_controls()) {
        if (known.starts_with(device)) {
            ends.push_back(known.substr(device.size()));
        }
    }
    if (ends.empty()) {
        return did_you_mean(name, known_controls());
    }

    const std::string_view end = nearest_name(name.substr(device.size()), ends);
    return end.empty() ? "" : "did you mean " + json_quoted(device + std::string(end)) + "?";
}

} // namespace troupe
