#pragma once

#include "image/incoming_tables.hpp"
#include "storage/links.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <cstdint>

namespace troupe::detail {

/// What an image has of one sparse component or relationship, on its way into a world. The new
/// members and links are built whole beside the old, and `commit` swaps them.
class IncomingSet {
public:
    /// `source` is null if the image has no members of it.
    IncomingSet(Core& core, Component& component, const Image::Set* source)
        : core_(core), component_(component), source_(source) {}
    IncomingSet(const IncomingSet&) = delete;
    IncomingSet& operator=(const IncomingSet&) = delete;

    /// Destroys the values that the world does not hold: the old ones, after `commit`.
    ~IncomingSet();

    void prepare();

    /// The value that it brings, or null. `target` is `no_index` unless it is a relationship.
    void* find(std::uint32_t index, std::uint32_t target) const;
    bool has(std::uint32_t index) const { return members_.find(index) != nullptr; }

    /// Visits the target and value of each link that it brings from `source`.
    void each_link(std::uint32_t source, FunctionRef<void(std::uint32_t, void*)> visit) const;

    Transfer transfer() const { return source_ != nullptr ? source_->transfer : Transfer::copy; }

    /// Takes over the values that survivors keep. It needs the world as it was.
    void carry_over(const IncomingTables& tables) noexcept;

    void commit() noexcept;

private:
    bool is_relationship() const { return component_.storage == Storage::relationship; }
    void* build(void* from);
    void each_value(FunctionRef<void(void*)> visit) const;

    Core& core_;
    Component& component_;
    const Image::Set* source_;

    SparseSet members_;
    Links links_;
};

} // namespace troupe::detail
