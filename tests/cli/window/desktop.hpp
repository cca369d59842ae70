#pragma once

#include "virtual_display.hpp"

#include <cstdint>
#include <functional>
#include <string>

struct xcb_connection_t;

namespace desktop {

/// A display with no window manager, and what a person and a window manager would do on it.
class Desktop {
public:
    Desktop();
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// Waits for a window of that title, and focuses it. The rest speak of that window.
    void find_window(const std::string& title);

    /// Runs xdotool, whose keys and clicks are the server's own. `%w` stands for the window.
    void act(std::string words) const;

    /// What the screen shows there, as 0xRRGGBB.
    [[nodiscard]] std::uint32_t pixel(int x, int y) const;

    void take_focus_away() const;
    void press_close_button() const;

private:
    std::uint32_t atom(const std::string& name) const;

    test_support::VirtualDisplay display_;
    xcb_connection_t* connection_;
    std::uint32_t window_ = 0;
};

/// False if it is still not so after two minutes.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

} // namespace desktop
