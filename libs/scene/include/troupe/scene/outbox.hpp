#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/diagnostics.hpp>

namespace troupe {

/// What scripts and systems leave for whoever owns the frame, who looks after each step.
struct Outbox {
    static constexpr bool copyable = false;

    /// Asks for play to stop once this frame is over.
    bool quit = false;

    /// From files that were read while playing.
    Diagnostics warnings;
};

inline void describe(Reflect<Outbox>& type) {
    type.name("troupe.Outbox").internal().transient();
}

/// The world's outbox, which the first call adds.
inline Outbox& outbox(World& world) {
    auto* existing = world.try_resource<Outbox>();
    return existing != nullptr ? *existing : world.emplace_resource<Outbox>();
}

} // namespace troupe
