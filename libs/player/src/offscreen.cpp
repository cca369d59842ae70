#include "contexts.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/player/offscreen.hpp>

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace troupe {
namespace {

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
    static constexpr EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,
        EGL_CONTEXT_MINOR_VERSION,           3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};

    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}

void expect_picture_size(int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > Offscreen::max_size) {
        throw Error(fmt::format("cannot draw a picture of {} by {}: each side takes 1 to {} pixels",
                                width, height, Offscreen::max_size));
    }
}

/// A framebuffer of the current context, which it leaves bound.
class OffscreenTarget {
public:
    OffscreenTarget(int width, int height, int samples) {
        glGenFramebuffers(1, &framebuffer_);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glGenRenderbuffers(2, buffers_.data());

        const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
            glBindRenderbuffer(GL_RENDERBUFFER, buffer);
            glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
        };
        attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
        attach(buffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);

        if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
            release();
            throw Error(fmt::format("the graphics driver has no room for a picture of {} by {}",
                                    width, height));
        }
    }

    OffscreenTarget(const OffscreenTarget&) = delete;
    OffscreenTarget& operator=(const OffscreenTarget&) = delete;
    ~OffscreenTarget() { release(); }

    [[nodiscard]] GLuint framebuffer() const { return framebuffer_; }

private:
    void release() {
        glDeleteFramebuffers(1, &framebuffer_);
        glDeleteRenderbuffers(2, buffers_.data());
    }

    GLuint framebuffer_ = 0;
    std::array<GLuint, 2> buffers_{};
};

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
    std::unique_ptr<OffscreenTarget> target;
    int width = 0;
    int height = 0;
    int samples = 0;
};

Offscreen::Offscreen(int width, int height, bool smooth_edges) : state_(std::make_unique<State>()) {
    expect_picture_size(width, height);
    state_->samples = smooth_edges ? 4 : 0;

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
    return state_->width;
}

int Offscreen::height() const {
    return state_->height;
}

void Offscreen::make_current() {
    if (!state_->enter()) {
        throw Error(fmt::format("cannot use the offscreen context (EGL error {:#x}); another "
                                "thread may have it, or this one another library's",
                                eglGetError()));
    }
    if (state_->target) {
        glBindFramebuffer(GL_FRAMEBUFFER, state_->target->framebuffer());
        glViewport(0, 0, width(), height());
    }
}

void Offscreen::resize(int width, int height) {
    expect_picture_size(width, height);
    make_current();

    state_->target = std::make_unique<OffscreenTarget>(width, height, state_->samples);
    state_->width = width;
    state_->height = height;
    make_current();
}

Image Offscreen::read() {
    make_current();
    Image image{width(), height(), {}};
    image.pixels.resize(static_cast<std::size_t>(width()) * height());

    {
        // Samples cannot be read. Copying them merges them.
        const OffscreenTarget merged(width(), height(), 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, state_->target->framebuffer());
        glBlitFramebuffer(0, 0, width(), height(), 0, 0, width(), height(), GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, merged.framebuffer());
        glReadPixels(0, 0, width(), height(), GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    }
    make_current();

    // OpenGL counts rows from the bottom.
    const auto row = [&](int y) { return image.pixels.begin() + std::ptrdiff_t{y} * width(); };
    for (int y = 0; y < height() / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(height() - 1 - y));
    }
    for (Image::Pixel& pixel : image.pixels) {
        pixel[3] = 255;
    }
    return image;
}

} // namespace troupe
