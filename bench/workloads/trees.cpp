// Hierarchies of 3D transforms, on one thread.

#include "trials/trees.hpp"

#include "workloads/troupe_forest.hpp"

#include <stdexcept>

namespace troupe::bench::trees {

/// Each frame destroys 1% of the nodes, spawns as many, reparents as many, and propagates.
class Churn final : public TreeTrial<TroupeForest> {
public:
    explicit Churn(std::size_t size) : TreeTrial(size, large_tree), trees_(size / large_tree) {
        grow();

        for (std::size_t node = 0; node < size; ++node) {
            parents_.push_back(parent_of(node, large_tree));
            if (level_of(node) == last_level) {
                leaves_.push_back(node);
            }
        }
        leaves_ = shuffled(std::move(leaves_));
    }

    void prepare() override {
        replaced_.clear();
        moved_.clear();

        while (replaced_.size() < nodes.size() / 100) {
            replaced_.push_back(with_new_parent(leaves_[next_leaf_++ % leaves_.size()]));
        }
        while (moved_.size() < nodes.size() / 100) {
            const std::size_t tree = dice_.below(trees_);
            moved_.push_back(with_new_parent(tree * large_tree + 1 + dice_.below(large_tree - 1)));
        }
    }

    void run() override {
        for (const Placing& leaf : replaced_) {
            forest->destroy(nodes[leaf.node]);
        }
        for (const Placing& leaf : replaced_) {
            nodes[leaf.node] = forest->spawn(transform_of(leaf.node), leaf.parent);
        }
        for (const Placing& move : moved_) {
            forest->set_parent(nodes[move.node], move.parent);
        }
        forest->propagate();
    }

    /// It has no rival, so it checks itself against plain matrices.
    std::optional<double> checksum() override {
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (weigh(forest->position(nodes[node]) - expected_matrix(node).position()) > 1e-3) {
                throw std::logic_error("steady-frames left a node in the wrong place");
            }
        }
        return std::nullopt;
    }

private:
    static constexpr std::size_t last_level = 5;

    struct Placing {
        std::size_t node;
        Entity parent;
    };

    /// Every node keeps its level, so leaves stay leaves and no move makes a cycle.
    Placing with_new_parent(std::size_t node) {
        parents_[node] = random_node(dice_, dice_.below(trees_), level_of(node) - 1);
        return {node, nodes[*parents_[node]]};
    }

    Matrix expected_matrix(std::size_t node) const {
        const Matrix local = matrix_of(transform_of(node));
        return parents_[node] ? expected_matrix(*parents_[node]) * local : local;
    }

    std::size_t trees_;
    Dice dice_;
    std::vector<std::optional<std::size_t>> parents_;
    std::vector<std::size_t> leaves_;
    std::size_t next_leaf_ = 0;
    std::vector<Placing> replaced_;
    std::vector<Placing> moved_;
};

const Registration registration([](Suite& suite) {
    suite.add({"trees-build", "Build trees of 1,365 nodes", faster_than(peers, 2)});
    suite.add({"trees-build-posed", "Build trees and propagate once", faster_than(peers, 2)});
    suite.add({"trees-destroy", "Destroy trees by their roots", faster_than(peers, 3)});
    suite.add({"propagate", "Propagate trees of 1,365 nodes", faster_than(peers, 2)});
    suite.add({"propagate-small", "Propagate trees of 4 nodes", faster_than(peers, 2)});

    suite.add({.name = "reparent",
               .summary = "Reparent 1%, then propagate all",
               .target = faster_than(peers, 4),
               .unit = Unit::milliseconds_a_run});
    suite.add({.name = "reparent-deeper",
               .summary = "Reparent 1% deeper, then propagate all",
               .target = faster_than(peers, 4),
               .unit = Unit::milliseconds_a_run});
#if defined(__GLIBC__)
    suite.add({.name = "memory-trees",
               .summary = "Memory for a posed node of a tree",
               .target = beside(peers),
               .unit = Unit::bytes_an_entity,
               .sizes = {1'000'000},
               .sampling = Sampling::few});
#endif
    enter_tree_trials<TroupeForest>(suite, troupe_itself);

    suite.add({.name = "steady-frames",
               .summary = "The worst frame while 1% are destroyed, spawned and reparented in each",
               .target = within(3, median_frame),
               .unit = Unit::milliseconds_a_run,
               .sizes = {1'000'000},
               .sampling = Sampling::frames});
    suite.enter<Churn>("steady-frames", troupe_itself);
});

} // namespace troupe::bench::trees
