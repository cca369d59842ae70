#pragma once

#include <troupe/ecs/detail/allocator.hpp>
#include <troupe/ecs/detail/entity_index.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace troupe::detail {

/// Parents and children, as links between entity indices in flat arrays. It knows nothing of
/// tables, so a reparent moves no row, and it keeps no depths or order that one would disturb.
/// Parents have an array to themselves, since propagation and cycle checks read nothing else.
class Hierarchy {
public:
    struct Node {
        std::uint32_t first_child = no_index;
        std::uint32_t next_sibling = no_index;
        /// A first child's is the last child, which makes appending constant time.
        std::uint32_t previous_sibling = no_index;
    };

    struct Relatives {
        std::uint32_t parent = no_index;
        std::uint32_t first_child = no_index;
        std::uint32_t next_sibling = no_index;
    };

    /// An index that was never linked reads as a lone root.
    Relatives operator[](std::uint32_t index) const {
        if (index >= parents_.size()) {
            return {};
        }
        return {parents_[index], nodes_[index].first_child, nodes_[index].next_sibling};
    }

    // Both end after the highest index that was ever linked, or soon after.
    std::span<const std::uint32_t> parents() const { return {parents_.data(), parents_.size()}; }
    std::span<const Node> nodes() const { return {nodes_.data(), nodes_.size()}; }

    /// Makes room for the indices below `count`.
    void cover(std::size_t count) {
        if (count > parents_.size()) [[unlikely]] {
            grow(count);
        }
    }

    /// Makes a root a child of `parent`, ahead of the child `before` or else last.
    void link(std::uint32_t child, std::uint32_t parent, std::uint32_t before = no_index) noexcept;

    /// Makes a child a root.
    void unlink(std::uint32_t child) noexcept;

    /// Replaces every link with another hierarchy's, whose indices must be covered.
    void assign(std::span<const std::uint32_t> parents, std::span<const Node> nodes) noexcept;

    /// Whether `index` is `root` or below it. Costs the depth of `index`, unless `root` is a leaf.
    bool within(std::uint32_t index, std::uint32_t root) const;

    /// The node after `index` in a parent-first walk of `root`'s subtree, or `no_index`.
    std::uint32_t next_within(std::uint32_t index, std::uint32_t root) const;

    /// The same, passing over the descendants of `index`.
    std::uint32_t skip_within(std::uint32_t index, std::uint32_t root) const;

private:
    void grow(std::size_t count);

    LargeVector<std::uint32_t> parents_;
    LargeVector<Node> nodes_;
};

} // namespace troupe::detail
