#pragma once

#include <troupe/player/image.hpp>

#include <memory>

namespace troupe {

/// An OpenGL 3.3 core context that needs no display, with a framebuffer of colour, depth and
/// stencil. Make a `Renderer` after it, and destroy that before it, while it is current.
///
/// It takes turns with other `Offscreen`s and with Troupe's windows. Release any other library's
/// context before using it on the same thread.
class Offscreen {
public:
    /// Leaves it current. With `smooth_edges` it takes four samples a pixel. Throws an error that
    /// says what to install if there is no driver.
    Offscreen(int width, int height, bool smooth_edges = false);
    ~Offscreen();

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;

    /// Makes the context current on this thread, binds the framebuffer and sets the viewport.
    void make_current();

    /// Discards what was drawn, and leaves it current. A size that is refused changes nothing.
    void resize(int width, int height);

    /// What was drawn, opaque as a screen would show it. Leaves it current.
    [[nodiscard]] Image read();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
