#pragma once

#include <troupe/player/image.hpp>

#include <array>

namespace troupe::detail {

/// Colour, depth and stencil to draw into, in the context that is current whenever it is used.
class Framebuffer {
public:
    /// Leaves it bound. Throws for a size that is out of range, or that the driver refuses.
    Framebuffer(int width, int height, bool smooth_edges);
    Framebuffer(const Framebuffer&) = delete;
    Framebuffer& operator=(const Framebuffer&) = delete;
    ~Framebuffer() { release(); }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }

    /// With the viewport.
    void bind() const;

    /// Opaque, as a screen would show it. Leaves it bound.
    [[nodiscard]] Image read() const;

private:
    void release();

    int width_;
    int height_;
    unsigned name_ = 0;
    std::array<unsigned, 2> buffers_{};
};

} // namespace troupe::detail
