#include "drawing/flat/sprite_list.hpp"

#include "drawing/assets/assets.hpp"
#include "drawing/seniority.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace troupe::drawing {
namespace {

using OnThePlane = Without<IsoTransform, Transform3D>;

/// `look.under(pixels * flattened(pose))`, which is most of a frame's work. Two 2D vectors side by
/// side take half the instructions, and compilers do not find that by themselves.
class SpritePlacer {
public:
    explicit SpritePlacer(const Affine& pixels)
        : x_axis_(pair(pixels.x_axis, pixels.x_axis)),
          y_axis_(pair(pixels.y_axis, pixels.y_axis)),
          origin_(pair(pixels.origin, pixels.origin)) {}

    Affine operator()(const SpriteLook& look, const WorldPose& pose) const {
        const Pair axes = pair(pose.x_axis, pose.y_axis);
        const Pair shape = pair(look.corner, look.diagonal);
        const Pair steps = axes * __builtin_shufflevector(shape, shape, 0, 0, 1, 1);
        const Pair corner = pair(pose.position, glm::vec2(0)) + steps +
                            __builtin_shufflevector(steps, steps, 2, 3, 2, 3);

        const Pair sides = turn(axes * __builtin_shufflevector(shape, shape, 2, 2, 3, 3));
        const Pair origin = turn(corner) + origin_;
        return {{sides[0], sides[1]}, {sides[2], sides[3]}, {origin[0], origin[1]}};
    }

private:
    using Pair [[gnu::vector_size(16)]] = float;

    /// Of the first two numbers of each. As doubles they take one load a side, and not two.
    template <class Left, class Right>
    static Pair pair(const Left& left, const Right& right) {
        using Halves [[gnu::vector_size(16)]] = double;
        double low = 0;
        double high = 0;
        std::memcpy(&low, &left, sizeof low);
        std::memcpy(&high, &right, sizeof high);
        return std::bit_cast<Pair>(Halves{low, high});
    }

    Pair turn(Pair both) const {
        return x_axis_ * __builtin_shufflevector(both, both, 0, 0, 2, 2) +
               y_axis_ * __builtin_shufflevector(both, both, 1, 1, 3, 3);
    }

    Pair x_axis_;
    Pair y_axis_;
    Pair origin_;
};

} // namespace

SpriteList::SpriteList(World& world, Assets& assets, Seniority& seniority)
    : world_(world),
      assets_(assets),
      seniority_(seniority),
      members_(world.query<const Sprite, OnThePlane>()),
      changed_(world.query<Changed<Sprite>, OnThePlane>()),
      animated_(world.query<const Sprite, const SpriteAnimator2D, OnThePlane>()),
      membership_(members_.monitor()),
      animators_(animated_.monitor()) {}

void SpriteList::update() {
    SpriteStylist stylist(assets_);
    const std::span<const Monitor::Change> changes = membership_.poll();

    // Every rank, or any texture, may be another now.
    if (const std::pair eras(seniority_.era(), assets_.era()); std::exchange(eras_, eras) != eras) {
        entries_.clear();
        sorted_ = 0;
        for (const Entity entity : members_.entities()) {
            enter(entity, stylist);
        }
    }

    for (const auto [entity, entered] : changes) {
        if (!members_.contains(entity)) {
            leave(entity);
        } else if (entered) {
            enter(entity, stylist);
        }
    }
    for (const auto [entity, entered] : animators_.poll()) {
        if (!entered && members_.contains(entity)) {
            enter(entity, stylist);
        }
    }

    const auto restyle_rows = [&](Rows rows) { restyle(rows, stylist); };
    changed_.each_rows(restyle_rows);
    animated_.each_rows(restyle_rows);
    put_in_order();
}

std::size_t SpriteList::count_below(std::int64_t order) const {
    const auto end =
        std::ranges::partition_point(entries_, [&](const Entry& it) { return it.order < order; });
    return static_cast<std::size_t>(end - entries_.begin());
}

std::size_t SpriteList::draw(std::size_t first, std::size_t last, const Frame& frame,
                             Canvas& canvas) const {
    if (first == last) {
        return 0;
    }

    // Short turns between reading poses and writing quads measure faster than long ones.
    constexpr std::size_t chunk = 16;
    std::array<WorldPose, chunk> poses;

    const SpritePlacer place_of(frame.pixels);
    const bool shows_all = frame.flat_layers.shows_all();
    const std::size_t before = canvas.quads().size();

    for (; first < last; first += chunk) {
        const Entry* entries = &entries_[first];
        const std::size_t count = std::min(chunk, last - first);
        frame.poses.of({&indices_[first], count}, poses);

        for (std::size_t i = 0; i < count; ++i) {
            const Entry& entry = entries[i];
            const Affine place = place_of(entry.look, poses[i]);
            if (canvas.sees(place) &&
                (shows_all ||
                 frame.shows_flat(entry.entity, world_.get<Sprite>(entry.entity).layer))) {
                canvas.add(place, entry.look.paint, entry.look.texture, entry.entity);
            }
        }
    }
    return canvas.quads().size() - before;
}

SpriteList::Entry* SpriteList::find(Entity entity) {
    const std::size_t place = entity.index() < places_.size() ? places_[entity.index()] : size();
    return place < size() && entries_[place].entity == entity ? &entries_[place] : nullptr;
}

void SpriteList::enter(Entity entity, SpriteStylist& stylist) {
    const auto& sprite = world_.get<Sprite>(entity);
    leave(entity);

    if (entity.index() >= places_.size()) {
        places_.resize(std::size_t{entity.index()} + 1);
    }
    places_[entity.index()] = static_cast<std::uint32_t>(size());
    entries_.push_back({stylist.look_of(sprite, world_.try_get<SpriteAnimator2D>(entity)), entity,
                        seniority_.rank(entity), sprite.sorting_order});
}

void SpriteList::leave(Entity entity) {
    if (Entry* entry = find(entity)) {
        entry->entity = {};
        has_gaps_ = true;
    }
}

void SpriteList::restyle(Rows rows, SpriteStylist& stylist) {
    const std::span<const Sprite> sprites = rows.get<Sprite>();
    const std::span<const SpriteAnimator2D> animators = rows.get<SpriteAnimator2D>();

    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Entity entity = rows.entity(row);
        Entry* entry = find(entity);
        if (entry != nullptr && entry->order == sprites[row].sorting_order) {
            entry->look =
                stylist.look_of(sprites[row], animators.empty() ? nullptr : &animators[row]);
        } else {
            enter(entity, stylist);
        }
    }
}

void SpriteList::put_in_order() {
    if (sorted_ == size() && !has_gaps_) {
        return;
    }

    // The newcomers are sorted among themselves, and then merged with the rest.
    const auto has_left = [](const Entry& entry) { return !entry.entity; };
    const auto boundary = entries_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    const auto newcomers =
        entries_.end() - boundary - std::count_if(boundary, entries_.end(), has_left);
    std::erase_if(entries_, has_left);

    std::sort(entries_.end() - newcomers, entries_.end());
    std::inplace_merge(entries_.begin(), entries_.end() - newcomers, entries_.end());

    indices_.resize(size());
    for (std::uint32_t place = 0; place < size(); ++place) {
        indices_[place] = entries_[place].entity.index();
        places_[indices_[place]] = place;
    }
    sorted_ = size();
    has_gaps_ = false;
}

} // namespace troupe::drawing
