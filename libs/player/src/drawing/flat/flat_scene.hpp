#pragma once

#include "drawing/flat/sprite_list.hpp"
#include "drawing/flat/typesetter.hpp"

namespace troupe {
struct DrawStatistics;
}

namespace troupe::drawing {

/// Puts a world's sprites, tiles and text on a canvas, in order. It calls no OpenGL.
class FlatScene {
public:
    FlatScene(World& world, Assets& assets, Seniority& seniority);

    /// Around all that lies on the XY plane, for a scene with no camera.
    Bounds2D bounds(const Frame& frame);

    /// What is in the world. Returns whether any of it on the plane can be seen.
    bool draw_world(const Frame& frame, Canvas& canvas, DrawStatistics& statistics);

    /// The text that is anchored to the screen.
    void draw_screen(const Frame& frame, Canvas& canvas);

    Typesetter& typesetter() { return typesetter_; }

private:
    /// At one `sorting_order`, from back to front. The sprites of the list come after `tilemap`.
    enum class Stratum : std::uint8_t { iso_grid, tilemap, deep_sprite, text };

    /// Something other than a sprite of the list. They are few or move in depth, so they are
    /// gathered and sorted anew for each frame.
    struct Item {
        std::int64_t order;
        Stratum stratum;
        Placement placement;
        std::uint64_t rank;
        Entity entity;

        bool operator<(const Item& other) const;
    };

    void gather(const Frame& frame, const Canvas& canvas);
    void add_item(std::int64_t order, Stratum stratum, Entity entity, Placement placement = {});
    SpriteLook look_of(Entity entity, SpriteStylist& stylist) const;

    World& world_;
    Assets& assets_;
    Seniority& seniority_;
    SpriteList sprites_;
    Typesetter typesetter_;
    Query<const Sprite, AnyOf<IsoTransform, Transform3D>> deep_sprites_;
    std::vector<Item> items_;
};

} // namespace troupe::drawing
