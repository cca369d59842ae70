#pragma once

#include <troupe/ecs/fwd.hpp>

#include <cstdint>
#include <memory>

namespace troupe {

namespace detail {
class Capture;
}

/// A world's whole simulation, in memory: its entities and their order, components, links,
/// resources, clock, random numbers and queue. Systems, observers and prefabs are not part of it.
///
/// A component or resource is copied, or failing that passed through its serializer. With neither,
/// it must be transient: then a restore leaves the world's value where there still is one, and
/// otherwise gives the default.
///
/// Copies of a checkpoint share their memory. One may outlive its world, but if it holds types that
/// the world defined at run time, every use of it then fails.
class Checkpoint {
public:
    /// Holds nothing.
    Checkpoint() = default;
    explicit Checkpoint(const World& world) { capture(world); }

    /// Takes the world as it is now, reusing this checkpoint's memory. Fails inside a deferred
    /// scope, or naming a type that cannot be held. If a copy throws, it is left empty.
    void capture(const World& world);

    /// Puts a world back in that state, in place, or throws and changes nothing. The same inputs
    /// then lead to the same handles, order and state. It may be another world, unless the
    /// checkpoint holds queued changes or types defined at run time.
    ///
    /// Observers and watched queries hear of each difference, but the changes that they make are
    /// dropped, since the checkpoint already holds what came of them. What is restored counts as
    /// changed. Fails inside a step or a deferred scope.
    void restore(World& world) const;

    /// Whether it holds nothing. Restoring such a one throws Error.
    bool empty() const { return capture_ == nullptr; }

    /// What `Clock::frames` was. Zero if it is empty.
    std::uint64_t frame() const;

private:
    friend class detail::Capture;
    friend class History;

    std::shared_ptr<detail::Capture> capture_;
};

} // namespace troupe
