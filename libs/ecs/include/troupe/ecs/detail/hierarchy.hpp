#pragma once

#include <troupe/ecs/detail/entity_index.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

/// Parents and children, as links between entity indices in one flat array. It knows nothing of
/// tables, so a reparent moves no row, and it keeps no depths or order that one would disturb.
class Hierarchy {
public:
    struct Node {
        std::uint32_t parent = no_index;
        std::uint32_t first_child = no_index;
        std::uint32_t next_sibling = no_index;
        /// A first child's is the last child, which makes appending constant time.
        std::uint32_t previous_sibling = no_index;
    };

    /// An index that was never linked reads as a lone root.
    Node operator[](std::uint32_t index) const {
        return index < nodes_.size() ? nodes_[index] : Node{};
    }

    /// Ends after the highest index that was ever linked, or soon after.
    std::span<const Node> nodes() const { return nodes_; }

    /// Makes room for the indices below `count`.
    void cover(std::size_t count) {
        if (count > nodes_.size()) [[unlikely]] {
            grow(count);
        }
    }

    /// Makes a root a child of `parent`, ahead of the child `before` or else last.
    void link(std::uint32_t child, std::uint32_t parent, std::uint32_t before = no_index) noexcept;

    /// Makes a child a root.
    void unlink(std::uint32_t child) noexcept;

    /// Whether `index` is `root` or below it. Costs the depth of `index`, unless `root` is a leaf.
    bool within(std::uint32_t index, std::uint32_t root) const;

    /// The node after `index` in a parent-first walk of `root`'s subtree, or `no_index`.
    std::uint32_t next_within(std::uint32_t index, std::uint32_t root) const;

    /// The same, passing over the descendants of `index`.
    std::uint32_t skip_within(std::uint32_t index, std::uint32_t root) const;

private:
    void grow(std::size_t count);

    std::vector<Node> nodes_;
};

} // namespace troupe::detail
