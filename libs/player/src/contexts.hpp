#pragma once

namespace troupe::detail {

/// Lets go of this thread's OpenGL context, be it a window's or an `Offscreen`'s. The driver
/// refuses to make one of EGL's current while one of GLX's is, and the reverse.
void release_context();

} // namespace troupe::detail
