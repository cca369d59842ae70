#pragma once

#include <troupe/snapshot/checkpoint.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe {

/// A ring of one world's recent checkpoints, one to a frame, for rollback and rewinding.
///
/// Recording and rewinding copy only the columns that changed; checkpoints share the others. So it
/// relies on dirty tracking: a write through a reference that was got before `record` needs a
/// `mark_dirty`. It must not be used after its world has gone.
class History {
public:
    /// Keeps at most `capacity` checkpoints, which must be at least 1.
    History(World& world, std::size_t capacity);

    /// Takes a checkpoint of the present frame. It replaces those of this frame and later ones,
    /// or else, if the ring is full, the oldest.
    const Checkpoint& record();

    /// Restores a frame's checkpoint, or returns false if there is none. Later ones are kept until
    /// the next `record`, so a timeline can be scrubbed both ways.
    bool rewind(std::uint64_t frame);

    /// Null if that frame has none. Valid until the next `record`; copy it to keep it.
    const Checkpoint* find(std::uint64_t frame) const;

    /// Oldest first.
    std::span<const Checkpoint> checkpoints() const { return checkpoints_; }

    /// The size of the values that its checkpoints hold, counting once what they share. Memory
    /// that those values own, as a string does, is not counted.
    std::size_t bytes() const;

private:
    World* world_;
    std::size_t capacity_;
    std::vector<Checkpoint> checkpoints_;

    /// The last recorded or restored, from which the world has least moved on.
    Checkpoint latest_;
    /// Dropped, and kept for their memory.
    std::vector<Checkpoint> spare_;
};

} // namespace troupe
