#pragma once

#include <troupe/player/image.hpp>
#include <troupe/scene/input.hpp>

#include <memory>
#include <span>
#include <string>

namespace troupe {

struct PlayerOptions {
    /// By default, the project's name.
    std::string title = {};

    /// Of the window when it opens. A dense screen has more than one pixel for each.
    int width = 1280;
    int height = 720;

    /// F11 and F3 switch these two.
    bool fullscreen = false;
    bool overlay = false;

    /// Off, the keyboard, mouse and gamepads do not reach the world, as when it plays a replay.
    bool report_input = true;
};

/// There is no screen to open a window on.
class NoDisplayError : public Error {
public:
    NoDisplayError() : Error("there is no display") {}
};

/// Shows a world in a window, plays its sounds, and feeds its `Input`. The loop stays yours:
///
///     troupe::Player player(world);
///     while (player.poll()) {
///         world.step(player.frame_seconds());
///         player.present();
///     }
///
/// The world must have had `install_scene`, and must outlive it. It takes all of SDL's events, so a
/// process has one at a time, on its main thread.
class Player {
public:
    /// Throws `NoDisplayError`, or an error that says why no window has OpenGL 3.3.
    explicit Player(World& world, const PlayerOptions& options = {});
    ~Player();

    /// Begins a frame, by reporting what the devices did. False once the window has been closed.
    bool poll();

    /// What the last `poll` reported, for an `InputRecorder`.
    [[nodiscard]] std::span<const ControlChange> changes() const;

    /// The real time between the last two polls, without the timer's jitter, and up to a quarter
    /// of a second.
    [[nodiscard]] double frame_seconds() const;

    /// Ends a frame: draws, brings the sounds up to date, and waits for the screen. A window that
    /// cannot be seen only waits. Assets that do not load are reported in the `Outbox`.
    void present();

    /// The world as it stands, with no overlay and no interpolation. By default, at the window's
    /// size.
    [[nodiscard]] Image screenshot();
    [[nodiscard]] Image screenshot(int width, int height);

    /// Has images, maps, models and fonts whose files changed loaded again. Returns whether any
    /// had.
    bool reload_changed_assets();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
