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

/// Null, with the reason in `obstacle`, if there is no screen or no player.
std::unique_ptr<Display> open_display(World& world, FrameSize size, bool report_input,
                                      std::string& obstacle);

/// Throws an error that says what to install, unless `screenshot_without_display` can work.
void require_screenshots();

/// A PNG file.
std::string screenshot_without_display(World& world, FrameSize size);

} // namespace troupe::cli
