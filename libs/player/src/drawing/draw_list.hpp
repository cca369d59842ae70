#pragma once

#include "drawing/assets/assets.hpp"
#include "drawing/cameras.hpp"
#include "drawing/flat/flat_scene.hpp"
#include "drawing/seniority.hpp"
#include "drawing/solid/solid_scene.hpp"

#include <troupe/player/renderer.hpp>

namespace troupe::drawing {

/// All that a frame shows, read from the world and ready for a graphics API, of which it uses none.
/// A renderer of a game's own could start from here.
class DrawList {
public:
    explicit DrawList(World& world);

    /// Replaces the last frame. The statistics have all but the draw calls.
    DrawStatistics prepare(const DrawOptions& options);

    const Viewpoint& view() const { return view_; }
    glm::vec4 background() const { return background_; }
    const SolidScene& solids() const { return solid_; }
    const Canvas& canvas() const { return canvas_; }

    Assets& assets() { return assets_; }

private:
    World& world_;
    Assets assets_;
    Seniority seniority_;
    FlatScene flat_;
    SolidScene solid_;
    Cameras cameras_;

    Canvas canvas_;
    Viewpoint view_;
    glm::vec4 background_{0.0F, 0.0F, 0.0F, 1.0F};
};

} // namespace troupe::drawing
