#include "contexts.hpp"
#include "framebuffer.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/player/offscreen.hpp>

#include <SDL.h>
#include <epoxy/egl.h>
#include <fmt/core.h>

namespace troupe {
namespace {

/// libepoxy ends the process if it can load neither. What is loaded here stays, for it to use.
bool has_opengl_library() {
    static const bool loaded =
        SDL_LoadObject("libGL.so.1") != nullptr || SDL_LoadObject("libOpenGL.so.0") != nullptr;
    return loaded;
}

/// The displays that need no window system: Mesa's, then one for each graphics card.
std::vector<EGLDisplay> windowless_displays() {
    std::vector<EGLDisplay> displays;
    const auto offers = [](const char* extension) {
        return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };

    if (offers("EGL_MESA_platform_surfaceless")) {
        displays.push_back(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    if (offers("EGL_EXT_platform_device") && offers("EGL_EXT_device_enumeration")) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);

        for (EGLint index = 0; index < count; ++index) {
            displays.push_back(
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr));
        }
    }
    return displays;
}

EGLContext create_core_context(EGLDisplay display) {
    static constexpr EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                         3,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         3,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_NONE};

    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}

} // namespace

struct Offscreen::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    /// The display stays initialised, since the whole process shares it.
    ~State() {
        if (context != EGL_NO_CONTEXT) {
            enter();
            target.reset();
            detail::release_context();
            eglDestroyContext(display, context);
        }
    }

    // NOLINTNEXTLINE(readability-make-member-function-const): it changes the thread's state.
    bool enter() {
        if (eglGetCurrentContext() == context) {
            return true;
        }
        detail::release_context();
        return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
    }

    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
    std::unique_ptr<detail::Framebuffer> target;
    bool smooth_edges = false;
};

Offscreen::Offscreen(int width, int height, bool smooth_edges) : state_(std::make_unique<State>()) {
    if (!has_opengl_library()) {
        throw Error("cannot draw: there is no OpenGL library (Debian: install libgl1)");
    }
    state_->smooth_edges = smooth_edges;

    for (EGLDisplay display : windowless_displays()) {
        state_->display = display;
        state_->context = create_core_context(display);
        if (state_->context != EGL_NO_CONTEXT) {
            resize(width, height);
            return;
        }
    }
    throw Error("cannot draw without a window: no EGL driver offers OpenGL 3.3 "
                "(Debian: install libegl1, libegl-mesa0 and libgl1-mesa-dri)");
}

Offscreen::~Offscreen() = default;

int Offscreen::width() const {
    return state_->target->width();
}

int Offscreen::height() const {
    return state_->target->height();
}

void Offscreen::make_current() {
    if (!state_->enter()) {
        throw Error(fmt::format("cannot use the offscreen context (EGL error {:#x}); another "
                                "thread may have it, or this one another library's",
                                eglGetError()));
    }
    if (state_->target) {
        state_->target->bind();
    }
}

void Offscreen::resize(int width, int height) {
    make_current();
    state_->target = std::make_unique<detail::Framebuffer>(width, height, state_->smooth_edges);
}

Image Offscreen::read() {
    make_current();
    return state_->target->read();
}

} // namespace troupe
