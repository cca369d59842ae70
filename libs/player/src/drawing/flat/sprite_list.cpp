#include "drawing/flat/sprite_list.hpp"

#include "drawing/assets/assets.hpp"
#include "drawing/seniority.hpp"

#include <algorithm>

namespace troupe::drawing {

using OnThePlane = Without<IsoTransform, Transform3D>;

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

    // Few enough that the entries and their poses stay in the nearest cache between the passes.
    constexpr std::size_t chunk = 64;
    std::array<std::uint32_t, chunk> indices{};
    std::array<WorldPose, chunk> poses;

    const Affine pixels = frame.pixels;
    const bool shows_all = frame.flat_layers.shows_all();
    const std::size_t before = canvas.quads().size();

    for (; first < last; first += chunk) {
        const Entry* entries = &entries_[first];
        const std::size_t count = std::min(chunk, last - first);
        for (std::size_t i = 0; i < count; ++i) {
            indices[i] = entries[i].entity.index();
        }
        frame.poses.of({indices.data(), count}, poses);

        for (std::size_t i = 0; i < count; ++i) {
            const Entry& entry = entries[i];
            const Affine place = entry.look.under(pixels * flattened(poses[i]));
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

    for (std::uint32_t place = 0; place < size(); ++place) {
        places_[entries_[place].entity.index()] = place;
    }
    sorted_ = size();
    has_gaps_ = false;
}

} // namespace troupe::drawing
