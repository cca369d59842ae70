#pragma once

#include "drawing/flat/canvas.hpp"
#include "drawing/frame.hpp"

namespace troupe::drawing {

class Assets;

// Each takes the unit square to what the entity's component covers of the XY plane.
Affine tilemap_area(const Frame& frame, Assets& assets, Entity entity);
Affine iso_grid_area(const Frame& frame, Entity entity);

// Each costs the cells that are in the frame, however large the whole.
void draw_tilemap(const Frame& frame, Assets& assets, Entity entity, Canvas& canvas);
void draw_iso_grid(const Frame& frame, Assets& assets, Entity entity, Canvas& canvas);

} // namespace troupe::drawing
