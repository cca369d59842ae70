#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe {

class Checkpoint;

/// What changed between two checkpoints of one world, as compressed, checksummed bytes to send by
/// any transport. It covers the entities and resources that a save would. From an empty checkpoint,
/// it is all of them.
std::string make_delta(const Checkpoint& from, const Checkpoint& to);

/// Keeps copies of another world's entities in this one, beside its own, by applying deltas.
/// The copies have handles of their own, and references among them follow. Components that this
/// world does not know are passed over. It must not be used after its world has gone.
class Replica {
public:
    explicit Replica(World& world) : world_(&world) {}

    /// Applies a delta that starts where the last one ended, or one from an empty checkpoint, which
    /// replaces every copy. Any other, or a damaged one, throws Error and changes nothing. Fails
    /// inside a deferred scope.
    void apply(std::string_view delta);

    /// This world's copy of an entity of the other. Null if there is none.
    Entity local(Entity remote) const;

    /// The other world's frame at the end of the last delta.
    std::uint64_t frame() const { return frame_; }

private:
    World* world_;
    std::unordered_map<Entity, Entity> locals_;

    /// The other world's, at that frame.
    std::uint64_t hash_ = 0;
    std::uint64_t frame_ = 0;
};

} // namespace troupe
