#pragma once

#include "drawing/frame.hpp"

namespace troupe {
struct DrawOptions;
}

namespace troupe::drawing {

class FlatScene;
class Seniority;
class SolidScene;

/// Settles where each frame is seen from: the caller's view, or else the scene's first camera, or
/// else a view that takes in all there is. That last one stays put, so that motion shows, until
/// the scene changes or nothing is left in sight.
class Cameras {
public:
    Cameras(Seniority& seniority, FlatScene& flat, SolidScene& solid)
        : seniority_(seniority), flat_(flat), solid_(solid) {}

    /// Sets the frame's views, background and layers.
    void aim(Frame& frame, const DrawOptions& options);

    /// Has the next frame that needs such a view find it anew.
    void reframe_flat() { framed_flat_.reset(); }
    void reframe_solid() { framed_solid_.reset(); }

private:
    void aim_solid(Frame& frame, Entity camera, const DrawOptions& options);
    void aim_flat(Frame& frame, Entity camera, const DrawOptions& options);

    Seniority& seniority_;
    FlatScene& flat_;
    SolidScene& solid_;

    std::optional<Bounds2D> framed_flat_;
    std::optional<Bounds3D> framed_solid_;
    std::uint64_t era_ = 0;
};

} // namespace troupe::drawing
