// What is drawn for an author, and not for a player. All of it is lines and dots on the canvas, so
// it shows through meshes.
#pragma once

#include "drawing/flat/canvas.hpp"
#include "drawing/frame.hpp"

namespace troupe::drawing {

class SolidScene;

/// Of the XY plane, or of the tiles if the world has an IsoGrid.
void draw_flat_grid(const Frame& frame, Canvas& canvas);

/// Those of every collider, or only of the `debug_visible` ones.
void draw_collider_outlines(const Frame& frame, bool all, Canvas& canvas);

void draw_markers(const Frame& frame, Canvas& canvas);

/// Around each entity's mesh, and around what it has on the canvas so far.
void draw_selection(const Frame& frame, std::span<const Entity> selection, const SolidScene& solids,
                    Canvas& canvas);

} // namespace troupe::drawing
