#include "drawing/draw_list.hpp"

#include "drawing/guides.hpp"

namespace troupe::drawing {

DrawList::DrawList(World& world)
    : world_(world),
      assets_(world),
      seniority_(world),
      flat_(world, assets_, seniority_),
      solid_(world, assets_, seniority_),
      cameras_(seniority_, flat_, solid_) {}

DrawStatistics DrawList::prepare(const DrawOptions& options) {
    assets_.forget_changed();
    seniority_.update();
    propagate(world_);

    Frame frame(world_, {options.width, options.height});
    cameras_.aim(frame, options);
    view_ = frame.view;
    background_ = frame.background;

    DrawStatistics statistics;
    const Guides& guides = options.guides;
    solid_.prepare(frame, guides.grid, statistics);
    if (statistics.meshes_drawn == 0) {
        cameras_.reframe_solid();
    }

    canvas_.start(view_.size);
    if (!flat_.draw_world(frame, canvas_, statistics)) {
        cameras_.reframe_flat();
    }
    if (guides.grid && !view_.lens) {
        draw_flat_grid(frame, canvas_);
    }
    draw_collider_outlines(frame, guides.colliders, canvas_);
    flat_.draw_screen(frame, canvas_);

    if (guides.markers) {
        draw_markers(frame, canvas_);
    }
    draw_selection(frame, guides.selection, solid_, canvas_);
    flat_.typesetter().draw_overlay(options.overlay, canvas_);
    return statistics;
}

} // namespace troupe::drawing
