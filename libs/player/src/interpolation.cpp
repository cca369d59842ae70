// No copy of the world's transforms is kept. An entity gets a track when a fixed step changes its
// transform, and loses it in the first step that does not. So only from its second step on is it
// known where it came from, and whatever is spawned, loaded or put down somewhere is simply there.
//
// A track holds the step's motion, not its two ends. Drawing takes part of that motion back from
// the transform as it is now, so what the rest of the frame did to it shows at once.

#include "motion.hpp"

#include <troupe/player/interpolation.hpp>
#include <troupe/space/install.hpp>
#include <troupe/space/pose.hpp>

#include <limits>
#include <tuple>
#include <utility>
#include <variant>

namespace troupe::detail {
namespace {

/// Values for a few entities, found by index.
template <typename T>
class IndexedList {
public:
    [[nodiscard]] const T* find(std::uint32_t index) const {
        return index < places_.size() && places_[index] != 0 ? &values_[places_[index] - 1]
                                                             : nullptr;
    }

    [[nodiscard]] T* find(std::uint32_t index) {
        return const_cast<T*>(std::as_const(*this).find(index));
    }

    void add(std::uint32_t index, const T& value) {
        if (index >= places_.size()) {
            places_.resize(index + 1);
        }
        owners_.push_back(index);
        values_.push_back(value);
        places_[index] = static_cast<std::uint32_t>(values_.size());
    }

    void clear() {
        for (const std::uint32_t index : owners_) {
            places_[index] = 0;
        }
        owners_.clear();
        values_.clear();
    }

    /// For each index, its place among the values counted from 1, or 0.
    [[nodiscard]] std::span<const std::uint32_t> places() const { return places_; }

    [[nodiscard]] std::span<const T> values() const { return values_; }
    [[nodiscard]] std::span<T> values() { return values_; }

private:
    std::vector<std::uint32_t> places_;
    std::vector<std::uint32_t> owners_;
    std::vector<T> values_;
};

class Interpolation {
public:
    static constexpr bool copyable = false;

    explicit Interpolation(World& world) : world_(world), kinds_(world, world, world) {}

    void begin_step() {
        world_.resource<Jumps>().entities.clear();

        // What changed since the last step is not this step's doing.
        each_kind([](const auto& kind) { kind.changed.each_rows([](Rows) {}); });

        for (Track& track : tracks_.values()) {
            track.parent = world_.parent(track.entity);
            track.start = {};
            with_transform(track.entity, [&](const auto& transform) { track.start = transform; });
        }
    }

    void end_step() {
        std::swap(tracks_, old_tracks_);
        tracks_.clear();

        each_kind([&](const auto& kind) {
            kind.changed.each([&](Entity entity, const auto& now) { follow(entity, now); });
        });
        take_jumps();
    }

    void reset() { tracks_.clear(); }

    /// The poses of the entities that are not drawn at their world pose.
    const IndexedList<WorldPose>& place_all() {
        take_jumps();
        poses_.clear();
        const auto share = static_cast<float>(1 - world_.clock().interpolation());

        for (const Track& track : tracks_.values()) {
            if (motion_of(track.entity) == nullptr || has_moving_ancestor(track.entity)) {
                continue;
            }

            place(track.entity, share);
            for (const Entity descendant : world_.descendants(track.entity)) {
                place(descendant, share);
            }
        }
        return poses_;
    }

private:
    struct Track {
        Entity entity;
        Entity parent;
        std::variant<std::monostate, IsoTransform, Transform2D, Transform3D> start;
        Motion measured;
        Motion drawn;
    };

    template <typename Transform>
    struct TransformKind {
        explicit TransformKind(World& world)
            : values(world.accessor<Transform>()),
              changed(world.query<const Transform, Changed<Transform>>()) {}

        Accessor<Transform> values;
        Query<const Transform, Changed<Transform>> changed;
    };

    template <typename Visit>
    void each_kind(Visit visit) const {
        std::apply([&](const auto&... kind) { (visit(kind), ...); }, kinds_);
    }

    /// Visits the transform that places the entity, if it has one.
    template <typename Visit>
    void with_transform(Entity entity, Visit visit) const {
        const auto found_in = [&](const auto& kind) {
            const auto* transform = kind.values.try_get(entity);
            if (transform != nullptr) {
                visit(*transform);
            }
            return transform != nullptr;
        };
        std::apply([&](const auto&... kind) { return (found_in(kind) || ...); }, kinds_);
    }

    template <typename Transform>
    void follow(Entity entity, const Transform& now) {
        if (tracks_.find(entity.index()) != nullptr) {
            return;
        }

        Track track{entity, world_.parent(entity)};
        const Track* old = old_tracks_.find(entity.index());

        if (old != nullptr && old->entity == entity && old->parent == track.parent) {
            if (const auto* start = std::get_if<Transform>(&old->start)) {
                track.measured = motion_between(*start, now);
                track.drawn = without_jumps(track.measured, old->measured);
            }
        }
        tracks_.add(entity.index(), track);
    }

    void take_jumps() {
        std::vector<Entity>& jumped = world_.resource<Jumps>().entities;
        for (const Entity entity : jumped) {
            if (Track* track = tracks_.find(entity.index()); track && track->entity == entity) {
                track->drawn = {};
            }
        }
        jumped.clear();
    }

    /// Null if there is none to draw.
    [[nodiscard]] const Motion* motion_of(Entity entity) const {
        const Track* track = tracks_.find(entity.index());
        const bool moves = track != nullptr && track->entity == entity &&
                           track->drawn != Motion{} && world_.alive(entity) &&
                           track->parent == world_.parent(entity);
        return moves ? &track->drawn : nullptr;
    }

    [[nodiscard]] bool has_moving_ancestor(Entity entity) const {
        for (Entity above = world_.parent(entity); above; above = world_.parent(above)) {
            if (motion_of(above) != nullptr) {
                return true;
            }
        }
        return false;
    }

    /// Its parent must have been placed already, if it is to be.
    void place(Entity entity, float share) {
        with_transform(entity, [&](const auto& transform) {
            const Motion* motion = motion_of(entity);
            WorldPose pose = wound_back(transform, motion != nullptr ? *motion : Motion{}, share);

            const Entity parent = world_.parent(entity);
            if (parent && domain_of(world_, parent) == domain_of(world_, entity)) {
                const WorldPose* placed = poses_.find(parent.index());
                pose = placed_under(placed != nullptr ? *placed : world_pose(world_, parent), pose);
            }
            poses_.add(entity.index(), pose);
        });
    }

    World& world_;

    /// In the order in which one counts before another, on an entity that has both.
    std::tuple<TransformKind<Transform3D>, TransformKind<Transform2D>, TransformKind<IsoTransform>>
        kinds_;

    IndexedList<Track> tracks_;
    IndexedList<Track> old_tracks_;
    IndexedList<WorldPose> poses_;
};

void describe(Reflect<Interpolation>& type) {
    type.name("troupe.Interpolation").internal().transient();
}

} // namespace
} // namespace troupe::detail

namespace troupe {

void install_interpolation(World& world) {
    if (world.try_resource<detail::Interpolation>() != nullptr) {
        return;
    }

    install_space(world);
    world.emplace_resource<Jumps>();
    auto& interpolation = world.emplace_resource<detail::Interpolation>(world);

    world.add_system({.name = "interpolation: before the step",
                      .phase = Phase::fixed_update,
                      .order = std::numeric_limits<int>::min()},
                     [&interpolation](World&, float) { interpolation.begin_step(); });
    world.add_system({.name = "interpolation: after the step",
                      .phase = Phase::fixed_update,
                      .order = std::numeric_limits<int>::max()},
                     [&interpolation](World&, float) { interpolation.end_step(); });
    world.on_restore([&interpolation] { interpolation.reset(); }).keep();
}

void reset_interpolation(World& world) {
    if (auto* interpolation = world.try_resource<detail::Interpolation>()) {
        interpolation->reset();
    }
}

DrawnPoses::DrawnPoses(World& world) : world_(&world) {
    if (auto* interpolation = world.try_resource<detail::Interpolation>()) {
        const auto& poses = interpolation->place_all();
        places_ = poses.places();
        poses_ = poses.values();
    }
}

void DrawnPoses::of(std::span<const std::uint32_t> indices, std::span<WorldPose> poses) const {
    world_poses(*world_, indices, poses);
    if (!any_between_steps()) {
        return;
    }

    for (std::size_t row = 0; row < indices.size(); ++row) {
        if (const WorldPose* pose = between_steps(indices[row])) {
            poses[row] = *pose;
        }
    }
}

} // namespace troupe
