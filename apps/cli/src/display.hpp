#pragma once

#include "commands.hpp"

#include <troupe/scene/input.hpp>

#include <memory>
#include <span>
#include <string>

// All that the command asks of troupe::player, which a build may lack.

namespace troupe::cli {

/// A window for a run, as troupe::Player describes it.
class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    virtual bool poll() = 0;
    virtual std::span<const ControlChange> changes() const = 0;
    virtual double frame_seconds() const = 0;
    virtual void present() = 0;
    virtual bool reload_changed_assets() = 0;

    /// A PNG file, by default of the window's size.
    virtual std::string screenshot(std::optional<FrameSize> size) = 0;
};

/// Why no window can be opened. Empty if one can.
std::string obstacle_to_window();

/// Each of these throws an error that says why it cannot, and what to install.
std::unique_ptr<Display> open_display(World& world, FrameSize size, bool report_input);
void require_screenshots();
std::string screenshot_without_display(World& world, FrameSize size);

} // namespace troupe::cli
