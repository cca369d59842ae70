#include "drawing/gl/objects.hpp"

#include "drawing/assets/texture.hpp"

#include <troupe/ecs/error.hpp>

#include <epoxy/gl.h>

#include <array>
#include <string>

namespace troupe::drawing {

GlObject GlObject::buffer() {
    GLuint made = 0;
    glGenBuffers(1, &made);
    return {made, [](GLuint name) { glDeleteBuffers(1, &name); }};
}

GlObject GlObject::framebuffer() {
    GLuint made = 0;
    glGenFramebuffers(1, &made);
    return {made, [](GLuint name) { glDeleteFramebuffers(1, &name); }};
}

GlObject GlObject::texture() {
    GLuint made = 0;
    glGenTextures(1, &made);
    return {made, [](GLuint name) { glDeleteTextures(1, &name); }};
}

GlObject GlObject::vertex_array() {
    GLuint made = 0;
    glGenVertexArrays(1, &made);
    return {made, [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

GlObject GlObject::program(std::string_view vertex, std::string_view fragment,
                           std::string_view preamble) {
    GlObject linked(glCreateProgram(), [](GLuint name) { glDeleteProgram(name); });
    std::array<char, 2048> complaint{};
    std::string complaints;

    const auto attach = [&](GLenum stage, std::string_view body) {
        const std::string text = std::string("#version 330 core\n").append(preamble).append(body);
        const char* source = text.c_str();
        const GlObject shader(glCreateShader(stage), [](GLuint name) { glDeleteShader(name); });

        glShaderSource(shader.name(), 1, &source, nullptr);
        glCompileShader(shader.name());
        glGetShaderInfoLog(shader.name(), complaint.size(), nullptr, complaint.data());
        complaints += complaint.data();
        glAttachShader(linked.name(), shader.name());
    };
    attach(GL_VERTEX_SHADER, vertex);
    attach(GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(linked.name());

    GLint status = GL_FALSE;
    glGetProgramiv(linked.name(), GL_LINK_STATUS, &status);
    if (status != GL_TRUE) {
        glGetProgramInfoLog(linked.name(), complaint.size(), nullptr, complaint.data());
        throw Error("the OpenGL driver refused a shader: " + complaints + complaint.data());
    }
    return linked;
}

void bind_texture(const Texture& texture, unsigned unit) {
    if (!texture.uploaded) {
        texture.uploaded = GlObject::texture();
    }
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.uploaded.name());
    if (!std::exchange(texture.changed, false)) {
        return;
    }

    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture.width, texture.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, texture.texels.data());

    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    texture.filter == TextureFilter::nearest ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    texture.mipmapped ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    if (texture.mipmapped) {
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

void point_attributes(unsigned first_location, std::initializer_list<Attribute> attributes,
                      std::size_t stride, std::size_t first, bool per_instance) {
    const auto step = static_cast<GLsizei>(stride);
    GLuint location = first_location;

    for (const Attribute& attribute : attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(first * stride + attribute.offset);

        if (attribute.format == Attribute::Format::floats) {
            glVertexAttribPointer(location, attribute.count, GL_FLOAT, GL_FALSE, step, offset);
        } else if (attribute.format == Attribute::Format::fractions_of_255) {
            glVertexAttribPointer(location, attribute.count, GL_UNSIGNED_BYTE, GL_TRUE, step,
                                  offset);
        } else {
            glVertexAttribIPointer(location, attribute.count, GL_UNSIGNED_BYTE, step, offset);
        }
        glVertexAttribDivisor(location, per_instance ? 1 : 0);
        glEnableVertexAttribArray(location++);
    }
}

void stream_to(const GlObject& buffer, const void* data, std::size_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), data, GL_STREAM_DRAW);
}

} // namespace troupe::drawing
