#include "contexts.hpp"

#include <SDL.h>
#include <epoxy/egl.h>

namespace troupe::detail {

void release_context() {
    // Through SDL, which remembers what is current and would not make the same one current again.
    if (SDL_WasInit(SDL_INIT_VIDEO) != 0 && SDL_GL_GetCurrentContext() != nullptr) {
        SDL_GL_MakeCurrent(nullptr, nullptr);
    }
    if (epoxy_has_egl() && eglGetCurrentContext() != EGL_NO_CONTEXT) {
        eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
}

} // namespace troupe::detail
