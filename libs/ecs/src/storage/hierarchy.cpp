#include <troupe/ecs/detail/hierarchy.hpp>

#include <algorithm>
#include <utility>

namespace troupe::detail {

void Hierarchy::link(std::uint32_t child, std::uint32_t parent, std::uint32_t before) noexcept {
    Node& node = nodes_[child];
    std::uint32_t& first = nodes_[parent].first_child;
    parents_[child] = parent;
    node.next_sibling = before;

    if (first == no_index) {
        first = child;
        node.previous_sibling = child;
        return;
    }

    Node& follower = nodes_[before != no_index ? before : first];
    node.previous_sibling = follower.previous_sibling;
    follower.previous_sibling = child;

    if (before == first) {
        first = child;
    } else {
        nodes_[node.previous_sibling].next_sibling = child;
    }
}

void Hierarchy::unlink(std::uint32_t child) noexcept {
    Node& node = nodes_[child];
    std::uint32_t& first = nodes_[std::exchange(parents_[child], no_index)].first_child;

    const std::uint32_t follower = node.next_sibling != no_index ? node.next_sibling : first;
    nodes_[follower].previous_sibling = node.previous_sibling;

    if (child == first) {
        first = node.next_sibling;
    } else {
        nodes_[node.previous_sibling].next_sibling = node.next_sibling;
    }
    node = {.first_child = node.first_child};
}

void Hierarchy::assign(std::span<const std::uint32_t> parents,
                       std::span<const Node> nodes) noexcept {
    std::fill(std::ranges::copy(parents, parents_.begin()).out, parents_.end(), no_index);
    std::fill(std::ranges::copy(nodes, nodes_.begin()).out, nodes_.end(), Node{});
}

bool Hierarchy::within(std::uint32_t index, std::uint32_t root) const {
    if ((*this)[root].first_child == no_index) {
        return index == root;
    }

    while (index != root && index != no_index) {
        index = (*this)[index].parent;
    }
    return index == root;
}

std::uint32_t Hierarchy::next_within(std::uint32_t index, std::uint32_t root) const {
    const std::uint32_t child = (*this)[index].first_child;
    return child != no_index ? child : skip_within(index, root);
}

std::uint32_t Hierarchy::skip_within(std::uint32_t index, std::uint32_t root) const {
    while (index != root && index != no_index) {
        const Relatives node = (*this)[index];
        if (node.next_sibling != no_index) {
            return node.next_sibling;
        }
        index = node.parent;
    }
    return no_index;
}

void Hierarchy::grow(std::size_t count) {
    // In steps, so that a run of new entities pays for one call in many.
    constexpr std::size_t step = 256;
    const std::size_t size = std::max(count, parents_.size() + step);

    // Both reserved first, so that a failure leaves them the same length.
    if (size > parents_.capacity()) {
        const std::size_t capacity = std::max(size, 2 * parents_.size());
        nodes_.reserve(capacity);
        parents_.reserve(capacity);
    }
    nodes_.resize(size);
    parents_.resize(size, no_index);
}

} // namespace troupe::detail
