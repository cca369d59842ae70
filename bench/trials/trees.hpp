#pragma once

// Hierarchies of transforms. Each trial is written once, over a contestant's `Forest`:
//
//     explicit Forest(std::size_t most_entities);
//     Handle spawn(const Transform3D&);  Handle spawn(const Transform3D&, Handle parent);
//     void set_parent(Handle child, Handle parent);   keeps the local transform
//     void destroy(Handle root);                      and its descendants
//     void nudge_all();                               off the clock
//     void propagate();
//     glm::vec3 position(Handle);                     in the world, after `propagate`
//     std::size_t size();

#include "harness/heap.hpp"
#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <span>

namespace troupe::bench {

/// The first node of each level of a large tree, and then its size.
inline constexpr std::array<std::size_t, 7> level_starts{0, 1, 5, 21, 85, 341, large_tree};

inline std::size_t level_of(std::size_t node) {
    std::size_t level = 0;
    while (node % large_tree >= level_starts[level + 1]) {
        ++level;
    }
    return level;
}

inline std::size_t random_node(Dice& dice, std::size_t tree, std::size_t level) {
    return tree * large_tree + level_starts[level] +
           dice.below(level_starts[level + 1] - level_starts[level]);
}

/// Trees that can be planted again and again, with nothing left to work out on the clock.
template <class Forest>
class TreeTrial : public Trial {
public:
    TreeTrial(std::size_t size, std::size_t tree_size) : nodes(size) {
        Dice dice;
        for (Transform3D& transform : transforms_) {
            transform = random_transform(dice);
        }
        for (std::size_t node = 1; node < tree_size; ++node) {
            parents_.push_back(*parent_of(node, tree_size));
        }
    }

    std::optional<double> checksum() override { return weigh_first(nodes.size()); }

protected:
    void clear() { forest.emplace(nodes.size()); }

    void plant() {
        const std::size_t size = nodes.size();
        for (std::size_t node = 0; node < size;) {
            const std::size_t root = node++;
            nodes[root] = forest->spawn(transform_of(root));

            for (auto up = parents_.begin(); up != parents_.end() && node < size; ++up, ++node) {
                nodes[node] = forest->spawn(transform_of(node), nodes[root + *up]);
            }
        }
    }

    void grow() {
        clear();
        plant();
        forest->propagate();
    }

    double weigh_first(std::size_t count) {
        double sum = 0;
        for (const auto node : std::span(nodes).first(count)) {
            sum += weigh(forest->position(node));
        }
        return sum;
    }

    const Transform3D& transform_of(std::size_t node) const {
        return transforms_[node % transforms_.size()];
    }

    std::optional<Forest> forest;
    std::vector<typename Forest::Handle> nodes;

private:
    std::array<Transform3D, 256> transforms_;
    std::vector<std::size_t> parents_;
};

template <class Forest>
class BuildTrees : public TreeTrial<Forest> {
public:
    explicit BuildTrees(std::size_t size) : TreeTrial<Forest>(size, large_tree) {}

    void prepare() override { this->clear(); }
    void run() override { this->plant(); }

    std::optional<double> checksum() override {
        this->forest->propagate();
        return TreeTrial<Forest>::checksum();
    }
};

/// Whatever a library puts off until the first propagation is paid for here.
template <class Forest>
class BuildAndPropagate final : public BuildTrees<Forest> {
public:
    using BuildTrees<Forest>::BuildTrees;

    void run() override {
        this->plant();
        this->forest->propagate();
    }
};

#if defined(__GLIBC__)
/// What posed trees add to an empty world.
template <class Forest>
class TreeFootprint final : public BuildTrees<Forest> {
public:
    using BuildTrees<Forest>::BuildTrees;

    void run() override {
        const std::size_t before = bytes_held();
        this->plant();
        this->forest->propagate();
        bytes_ = bytes_held() - before;
    }

    std::optional<double> reading() const override {
        return static_cast<double>(bytes_) / static_cast<double>(this->nodes.size());
    }

private:
    std::size_t bytes_ = 0;
};
#endif

template <class Forest>
class Propagate final : public TreeTrial<Forest> {
public:
    Propagate(std::size_t size, std::size_t tree_size) : TreeTrial<Forest>(size, tree_size) {
        this->grow();
    }

    void prepare() override { this->forest->nudge_all(); }
    void run() override { this->forest->propagate(); }
};

/// Moves one node in a hundred, with its subtree, and then propagates every transform. Nodes move
/// from even trees to odd ones, so no move makes a cycle. They are put back off the clock.
template <class Forest>
class Reparent final : public TreeTrial<Forest> {
public:
    Reparent(std::size_t size, std::size_t levels_deeper)
        : TreeTrial<Forest>(size, large_tree), levels_deeper_(levels_deeper) {
        this->grow();
    }

    void prepare() override {
        const auto& all = this->nodes;
        for (const std::size_t node : movers_) {
            this->forest->set_parent(all[node], all[*parent_of(node, large_tree)]);
        }
        this->forest->propagate();
        this->forest->nudge_all();

        movers_.clear();
        moves_.clear();
        const std::size_t pairs_of_trees = all.size() / large_tree / 2;
        while (moves_.size() < all.size() / 100) {
            const std::size_t from = std::size_t{2} * dice_.below(pairs_of_trees);
            const std::size_t to = std::size_t{2} * dice_.below(pairs_of_trees) + 1;
            const std::size_t node = from * large_tree + 1 + dice_.below(large_tree - 1);
            const std::size_t parent = random_node(dice_, to, level_of(node) - 1 + levels_deeper_);

            movers_.push_back(node);
            moves_.emplace_back(all[node], all[parent]);
        }
    }

    void run() override {
        for (const auto& [child, parent] : moves_) {
            this->forest->set_parent(child, parent);
        }
        this->forest->propagate();
    }

private:
    std::size_t levels_deeper_;
    Dice dice_;
    std::vector<std::size_t> movers_;
    std::vector<std::pair<typename Forest::Handle, typename Forest::Handle>> moves_;
};

/// The first tree stays, for the checksum.
template <class Forest>
class DestroyTrees final : public TreeTrial<Forest> {
public:
    explicit DestroyTrees(std::size_t size) : TreeTrial<Forest>(large_tree + size, large_tree) {}

    void prepare() override { this->grow(); }

    void run() override {
        for (std::size_t root = large_tree; root < this->nodes.size(); root += large_tree) {
            this->forest->destroy(this->nodes[root]);
        }
    }

    std::optional<double> checksum() override {
        return this->weigh_first(large_tree) + static_cast<double>(this->forest->size());
    }
};

template <class Forest>
void enter_tree_trials(Suite& suite, const std::string& name) {
    suite.enter<BuildTrees<Forest>>("trees-build", name);
    suite.enter<BuildAndPropagate<Forest>>("trees-build-posed", name);
    suite.enter<Propagate<Forest>>("propagate", name, large_tree);
    suite.enter<Propagate<Forest>>("propagate-small", name, small_tree);
    suite.enter<Reparent<Forest>>("reparent", name, std::size_t{0});
    suite.enter<Reparent<Forest>>("reparent-deeper", name, std::size_t{1});
#if defined(__GLIBC__)
    suite.enter<TreeFootprint<Forest>>("memory-trees", name);
#endif

    if constexpr (requires { &Forest::destroy; }) {
        suite.enter<DestroyTrees<Forest>>("trees-destroy", name);
    }
}

} // namespace troupe::bench
