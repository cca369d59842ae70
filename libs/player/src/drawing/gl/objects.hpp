#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace troupe::drawing {

/// Owns an OpenGL object, or by default none.
class GlObject {
public:
    GlObject() = default;

    static GlObject buffer();
    static GlObject framebuffer();
    static GlObject texture();
    static GlObject vertex_array();

    /// Each stage is GLSL 3.30, less its version line, and both start with `preamble`. Throws with
    /// the driver's complaint.
    static GlObject program(std::string_view vertex, std::string_view fragment,
                            std::string_view preamble = {});

    GlObject(GlObject&& other) noexcept
        : name_(std::exchange(other.name_, 0)), release_(other.release_) {}

    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }

    ~GlObject() {
        if (name_ != 0) {
            release_(name_);
        }
    }

    unsigned name() const { return name_; }
    explicit operator bool() const { return name_ != 0; }

private:
    using Release = void (*)(unsigned name);

    GlObject(unsigned name, Release release) : name_(name), release_(release) {}

    unsigned name_ = 0;
    Release release_ = nullptr;
};

struct Texture;

/// Binds a texture to a unit, first sending the driver whatever it has yet to see of it.
void bind_texture(const Texture& texture, unsigned unit);

/// One input of a vertex shader.
struct Attribute {
    enum class Format : std::uint8_t { floats, fractions_of_255, bytes };

    int count;
    std::size_t offset;
    Format format = Format::floats;
};

/// Points the inputs from `first_location` on at the bound array buffer, from its element `first`.
void point_attributes(unsigned first_location, std::initializer_list<Attribute> attributes,
                      std::size_t stride, std::size_t first, bool per_instance);

/// Binds a buffer as the array buffer, and replaces its contents with this frame's.
void stream_to(const GlObject& buffer, const void* data, std::size_t bytes);

} // namespace troupe::drawing
