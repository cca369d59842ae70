#pragma once

#include "sdl.hpp"

#include <glm/ext/vector_int2.hpp>

#include <optional>
#include <string>

namespace troupe::detail {

/// A resizable window with an OpenGL 3.3 core context.
class Window {
public:
    /// Leaves the context current. Throws an error that says why it could not open.
    Window(const std::string& title, glm::ivec2 size);

    /// In the units of mouse events, and in real pixels. They differ on a dense screen.
    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] glm::ivec2 pixels() const;

    [[nodiscard]] bool visible() const;

    /// The time between two refreshes of the screen that it is on.
    [[nodiscard]] double refresh_seconds() const;

    void toggle_fullscreen();

    /// Makes the context current, and binds the window's framebuffer.
    void make_current();

    /// Shows what was drawn, at the screen's next refresh if the driver can wait for it.
    void swap();

private:
    bool open(const std::string& title, glm::ivec2 size, int samples);

    std::optional<SdlSubsystem> video_;
    SdlOwned<SDL_Window, SDL_DestroyWindow> window_;
    SdlOwned<void, SDL_GL_DeleteContext> context_;
};

} // namespace troupe::detail
