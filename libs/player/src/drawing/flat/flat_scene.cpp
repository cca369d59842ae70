#include "drawing/flat/flat_scene.hpp"

#include "drawing/flat/tiles.hpp"
#include "drawing/seniority.hpp"

#include <troupe/player/renderer.hpp>

#include <algorithm>
#include <tuple>

namespace troupe::drawing {

bool FlatScene::Item::operator<(const Item& other) const {
    return std::tuple(order, stratum, -placement.depth, rank) <
           std::tuple(other.order, other.stratum, -other.placement.depth, other.rank);
}

FlatScene::FlatScene(World& world, Assets& assets, Seniority& seniority)
    : world_(world),
      assets_(assets),
      seniority_(seniority),
      sprites_(world, assets, seniority),
      typesetter_(assets),
      deep_sprites_(world.query<const Sprite, AnyOf<IsoTransform, Transform3D>>()) {}

Bounds2D FlatScene::bounds(const Frame& frame) {
    Bounds2D all;
    SpriteStylist stylist(assets_);

    world_.query<const Sprite>().each([&](Entity entity, const Sprite& sprite) {
        if (!frame.is_in_depth(entity)) {
            add_corners(all, look_of(entity, stylist).under(frame.on_plane(entity, sprite.pivot)));
        }
    });
    world_.query<const Text>().each([&](Entity entity, const Text& text) {
        if (text.anchor == TextAnchor::world && !frame.is_in_depth(entity)) {
            add_corners(all, frame.on_plane(entity) * typesetter_.block_of(text));
        }
    });
    for (const Entity entity : world_.query<const Tilemap2D>().entities()) {
        add_corners(all, tilemap_area(frame, assets_, entity));
    }
    for (const Entity entity : world_.query<const IsoGrid>().entities()) {
        add_corners(all, iso_grid_area(frame, entity));
    }
    return all;
}

bool FlatScene::draw_world(const Frame& frame, Canvas& canvas, DrawStatistics& statistics) {
    typesetter_.start_frame();
    sprites_.update();
    gather(frame, canvas);

    SpriteStylist stylist(assets_);
    const std::size_t quads_before = canvas.quads().size();
    std::size_t next_sprite = 0;
    const auto draw_sprites_up_to = [&](std::size_t last) {
        statistics.sprites_drawn +=
            sprites_.draw(std::exchange(next_sprite, last), last, frame, canvas);
    };

    for (const Item& item : items_) {
        const bool is_ground = item.stratum <= Stratum::tilemap;
        draw_sprites_up_to(sprites_.count_below(item.order + (is_ground ? 0 : 1)));
        const std::size_t before = canvas.quads().size();

        switch (item.stratum) {
        case Stratum::iso_grid:
            draw_iso_grid(frame, assets_, item.entity, canvas);
            break;
        case Stratum::tilemap:
            draw_tilemap(frame, assets_, item.entity, canvas);
            break;
        case Stratum::deep_sprite: {
            const SpriteLook look = look_of(item.entity, stylist);
            canvas.add(look.under(item.placement.pixels), look.paint, look.texture, item.entity);
            ++statistics.sprites_drawn;
            break;
        }
        case Stratum::text:
            typesetter_.draw(world_.get<Text>(item.entity), item.placement.pixels, item.entity,
                             canvas);
            break;
        }
        statistics.tiles_drawn += is_ground ? canvas.quads().size() - before : 0;
    }
    draw_sprites_up_to(sprites_.size());

    statistics.sprites_culled = sprites_.size() + deep_sprites_.count() - statistics.sprites_drawn;
    return canvas.quads().size() != quads_before;
}

void FlatScene::draw_screen(const Frame& frame, Canvas& canvas) {
    items_.clear();
    world_.query<const Text>().each([&](Entity entity, const Text& text) {
        if (text.anchor != TextAnchor::world && frame.shows_flat(entity, text.layer)) {
            add_item(text.sorting_order, Stratum::text, entity);
        }
    });
    std::sort(items_.begin(), items_.end());

    for (const Item& item : items_) {
        const auto& text = world_.get<Text>(item.entity);
        typesetter_.draw(text, Typesetter::screen_place(text, canvas.size()), item.entity, canvas);
    }
}

void FlatScene::gather(const Frame& frame, const Canvas& canvas) {
    items_.clear();
    SpriteStylist stylist(assets_);

    world_.query<const IsoGrid>().each([&](Entity entity, const IsoGrid&) {
        if (frame.shows_flat(entity)) {
            add_item(std::numeric_limits<std::int32_t>::min(), Stratum::iso_grid, entity);
        }
    });

    world_.query<const Tilemap2D>().each([&](Entity entity, const Tilemap2D& map) {
        if (frame.shows_flat(entity, map.layer)) {
            add_item(map.sorting_order, Stratum::tilemap, entity);
        }
    });

    deep_sprites_.each([&](Entity entity, const Sprite& sprite) {
        const std::optional<Placement> placement = frame.place(entity, sprite.pivot);
        if (placement && frame.shows_flat(entity, sprite.layer) &&
            canvas.sees(look_of(entity, stylist).under(placement->pixels))) {
            add_item(sprite.sorting_order, Stratum::deep_sprite, entity, *placement);
        }
    });

    world_.query<const Text>().each([&](Entity entity, const Text& text) {
        if (text.anchor == TextAnchor::world && frame.shows_flat(entity, text.layer)) {
            if (const std::optional<Placement> placement = frame.place(entity)) {
                add_item(text.sorting_order, Stratum::text, entity, *placement);
            }
        }
    });

    std::sort(items_.begin(), items_.end());
}

void FlatScene::add_item(std::int64_t order, Stratum stratum, Entity entity, Placement placement) {
    items_.push_back({order, stratum, placement, seniority_.rank(entity), entity});
}

SpriteLook FlatScene::look_of(Entity entity, SpriteStylist& stylist) const {
    return stylist.look_of(world_.get<Sprite>(entity), world_.try_get<SpriteAnimator2D>(entity));
}

} // namespace troupe::drawing
