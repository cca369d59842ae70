#pragma once

#include "drawing/gl/objects.hpp"

namespace troupe::drawing {

class Canvas;

/// Draws a canvas: one instanced call for each of its batches.
class QuadPainter {
public:
    QuadPainter();

    /// Over what the bound framebuffer holds. Returns the number of draw calls.
    std::size_t paint(const Canvas& canvas);

private:
    /// For batches with at most that many textures. Choosing among more costs every pixel.
    const GlObject& program_for(std::size_t textures);

    GlObject plain_program_;
    GlObject program_for_many_;
    GlObject vertex_array_ = GlObject::vertex_array();
    GlObject instances_ = GlObject::buffer();
};

} // namespace troupe::drawing
