#include "window/window.hpp"

#include "contexts.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/player/player.hpp>

#include <epoxy/gl.h>

namespace troupe::detail {
namespace {

bool is_set_in_environment(const char* name) {
    const char* const value = SDL_getenv(name);
    return value != nullptr && *value != '\0';
}

/// Left to try each of its drivers where none can work, SDL would have their libraries complain.
bool may_have_display() {
#ifdef __linux__
    return is_set_in_environment("DISPLAY") || is_set_in_environment("WAYLAND_DISPLAY") ||
           is_set_in_environment("SDL_VIDEODRIVER");
#else
    return true;
#endif
}

/// With no screen, SDL quietly falls back on drivers that show nothing.
bool video_driver_is_wanted() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const bool shows_nothing = driver == "offscreen" || driver == "dummy" || driver == "evdev";
    return !shows_nothing || is_set_in_environment("SDL_VIDEODRIVER");
}

/// There, four samples a pixel cost far more frames than smooth edges are worth.
bool context_draws_in_software() {
    const auto* name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name != nullptr && std::string_view(name).starts_with("llvmpipe");
}

} // namespace

Window::Window(const std::string& title, glm::ivec2 size) {
    if (!may_have_display() || !video_.emplace(SDL_INIT_VIDEO).started() ||
        !video_driver_is_wanted()) {
        throw NoDisplayError();
    }

    release_context();
    const bool is_smooth = open(title, size, 4) && !context_draws_in_software();
    if (!is_smooth && !open(title, size, 0)) {
        throw Error(std::string("cannot open a window with OpenGL 3.3: ") + SDL_GetError());
    }

    SDL_ShowWindow(window_.get());

    // Where it can, a late frame shows at once, and does not wait for another whole refresh.
    if (SDL_GL_SetSwapInterval(-1) != 0) {
        SDL_GL_SetSwapInterval(1);
    }

    // Otherwise an input method would take keys for itself.
    SDL_StopTextInput();
}

bool Window::open(const std::string& title, glm::ivec2 size, int samples) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples != 0 ? 1 : 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);

    // A game in a window has no business turning off the desktop's effects.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");

    context_.reset();
    window_.reset(SDL_CreateWindow(
        title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
    context_.reset(window_ ? SDL_GL_CreateContext(window_.get()) : nullptr);
    return context_ != nullptr;
}

glm::ivec2 Window::size() const {
    glm::ivec2 size{};
    SDL_GetWindowSize(window_.get(), &size.x, &size.y);
    return size;
}

glm::ivec2 Window::pixels() const {
    glm::ivec2 size{};
    SDL_GL_GetDrawableSize(window_.get(), &size.x, &size.y);
    return size;
}

bool Window::visible() const {
    return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == 0;
}

double Window::refresh_seconds() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

void Window::toggle_fullscreen() {
    const bool is_fullscreen = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_.get(), is_fullscreen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void Window::make_current() {
    if (SDL_GL_GetCurrentContext() != context_.get()) {
        release_context();
        SDL_GL_MakeCurrent(window_.get(), context_.get());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Window::swap() {
    SDL_GL_SwapWindow(window_.get());
}

} // namespace troupe::detail
