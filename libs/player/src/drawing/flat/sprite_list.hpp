#pragma once

#include "drawing/flat/sprite_look.hpp"
#include "drawing/frame.hpp"

namespace troupe::drawing {

class Seniority;

/// The sprites that lie on the XY plane, kept from frame to frame in the order they are drawn.
///
/// A Sprite is large, and names its texture by text. Few change in a frame, though all may move. So
/// a monitor and a `Changed` query keep a compact look for each, and a frame only multiplies those
/// by the poses, culls, and writes quads: it neither sorts nor looks anything up.
class SpriteList {
public:
    SpriteList(World& world, Assets& assets, Seniority& seniority);

    /// Catches up with the world. With no change it costs nothing for a sprite that is not
    /// animated.
    void update();

    std::size_t size() const { return entries_.size(); }

    /// How many have a `sorting_order` below that.
    std::size_t count_below(std::int64_t order) const;

    /// Adds those from `first` up to `last` that can be seen, and returns how many.
    std::size_t draw(std::size_t first, std::size_t last, const Frame& frame, Canvas& canvas) const;

private:
    struct Entry {
        SpriteLook look;
        Entity entity; ///< Null once it has left.
        std::uint64_t rank;
        std::int32_t order;

        bool operator<(const Entry& other) const {
            return order != other.order ? order < other.order : rank < other.rank;
        }
    };

    Entry* find(Entity entity);
    void enter(Entity entity, SpriteStylist& stylist);
    void leave(Entity entity);
    void restyle(Rows rows, SpriteStylist& stylist);
    void put_in_order();

    World& world_;
    Assets& assets_;
    Seniority& seniority_;
    std::pair<std::uint64_t, std::uint64_t> eras_{0, 0};

    DynamicQuery members_;
    DynamicQuery changed_;
    DynamicQuery animated_;
    Monitor membership_;
    Monitor animators_;

    std::vector<Entry> entries_;

    /// Each entry's `Entity::index`, side by side for reading poses.
    std::vector<std::uint32_t> indices_;

    /// The entries from here on are in no order yet.
    std::size_t sorted_ = 0;
    bool has_gaps_ = false;

    /// By `Entity::index`, a place in `entries_`. It counts only if the entry there agrees.
    std::vector<std::uint32_t> places_;
};

} // namespace troupe::drawing
