#pragma once

#include "checkpoints/block.hpp"

#include <troupe/ecs/detail/image.hpp>
#include <troupe/ecs/function_ref.hpp>
#include <troupe/snapshot/checkpoint.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace troupe::detail {

/// What a Checkpoint holds: an image, and the blocks that it points into.
///
/// A block has the date at which it was copied. If the world's part has the same size and has not
/// changed since, the block is current: a later capture can share it, and a restore can skip it.
class Capture {
public:
    /// Null if the checkpoint is empty.
    static Capture* of(const Checkpoint& checkpoint) { return checkpoint.capture_.get(); }

    /// Fails unless the world can be captured now. Returns what there is to capture.
    static Image inspect(const World& world);

    /// Copies what `inspect` gave, less what is current in `base`, into the memory of `spare`.
    /// Either may be null. Whatever `spare` held is gone afterwards.
    Capture(const World& world, Image live, const Capture* base, std::shared_ptr<Capture> spare);

    /// With `trust_dates`, which is for the captured world alone, current blocks are skipped.
    void restore(World& world, bool trust_dates);

    std::uint64_t frame() const { return image_.clock.frames(); }

    /// Throws Error if it holds types that were defined by a world that has gone, since their
    /// serializers may call into it.
    const Image& image() const;

    void each_block(FunctionRef<void(Block&)> visit) const;

    /// `state_hash`, once it has been asked for.
    std::optional<std::uint64_t> hash;

private:
    using Shared = std::shared_ptr<Block>;

    /// A table's or a set's members, and each of its columns. One is null if there are no values
    /// to hold.
    struct Part {
        Shared members;
        std::vector<Shared> values;
    };

    // Each of these takes a part of `image_`, and repoints it from the world to blocks. Those that
    // return anything return whether its members were shared with `base`.
    bool take_table(Image::Table& table, const Capture* base, Capture* spare);
    bool take_set(Image::Set& set, const Capture* base, Capture* spare);
    bool take_hierarchy(const Capture* base, Capture* spare);
    void take_records(const Capture* base, Capture* spare);
    void take_resources();

    /// The position of that set, if the image has it.
    std::optional<std::size_t> find_set(const Type& type) const;
    bool set_is_current(std::size_t position, const Image::Set& live) const;
    bool hierarchy_is_current(const Image& live) const;
    bool records_are_current(const Image& live) const;

    void skip_current(Image& wanted, const Image& live) const;

    Image image_;
    Tick date_;

    Shared records_;
    Shared parents_;
    Shared nodes_;
    /// By table id.
    std::vector<Part> tables_;
    /// In the order of the image's.
    std::vector<Part> sets_;
    std::vector<Shared> resources_;
};

} // namespace troupe::detail
