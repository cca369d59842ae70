#include "framebuffer.hpp"

#include <troupe/ecs/error.hpp>

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

Framebuffer::Framebuffer(int width, int height, bool smooth_edges)
    : width_(width), height_(height) {
    if (std::min(width, height) < 1 || std::max(width, height) > Image::max_size) {
        throw Error(fmt::format("cannot draw a picture of {} by {}: each side takes 1 to {} pixels",
                                width, height, Image::max_size));
    }

    glGenFramebuffers(1, &name_);
    glGenRenderbuffers(2, buffers_.data());
    bind();

    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, smooth_edges ? 4 : 0, format, width,
                                         height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(buffers_[0], GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(buffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);

    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        release();
        throw Error(fmt::format("the graphics driver has no room for a picture of {} by {}", width,
                                height));
    }
}

void Framebuffer::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, name_);
    glViewport(0, 0, width_, height_);
}

Image Framebuffer::read() const {
    Image image{width_, height_, {}};
    image.pixels.resize(static_cast<std::size_t>(width_) * height_);

    {
        // Samples cannot be read. Copying them merges them.
        const Framebuffer merged(width_, height_, false);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, name_);
        glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        merged.bind();
        glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    }
    bind();

    // OpenGL counts rows from the bottom.
    const auto row = [&](int y) { return image.pixels.begin() + std::ptrdiff_t{y} * width_; };
    for (int y = 0; y < height_ / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(height_ - 1 - y));
    }
    for (Image::Pixel& pixel : image.pixels) {
        pixel[3] = 255;
    }
    return image;
}

void Framebuffer::release() {
    glDeleteFramebuffers(1, &name_);
    glDeleteRenderbuffers(2, buffers_.data());
}

} // namespace troupe::detail
