// A step should cost what moved in it, not the size of the world.

#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <troupe/space.hpp>

namespace troupe::bench::transforms {

constexpr const char* baseline = "all moved";

enum class Moving : std::uint8_t { none, few_leaves, all };

/// Trees, and a system that reads poses, so that every step propagates.
class Step final : public Trial {
public:
    Step(std::size_t size, Moving moving)
        : world_({.max_entities = static_cast<std::uint32_t>(size)}), moving_(moving) {
        install_space(world_);
        world_.add_system({.access = Access().read<WorldPose>()}, [](World&, float) {});

        std::vector<Entity> nodes;
        for (std::size_t node = 0; node < size; ++node) {
            const std::optional<std::size_t> parent = parent_of(node, large_tree);
            const Transform3D transform = random_transform(dice_);
            nodes.push_back(parent ? world_.spawn(transform, child_of(nodes[*parent]))
                                   : world_.spawn(transform));
        }

        std::erase_if(nodes, [&](Entity node) { return !world_.children(node).empty(); });
        leaves_ = std::move(nodes);
    }

    void prepare() override {
        if (moving_ == Moving::all) {
            world_.query<Transform3D>().each(nudge);
        } else if (moving_ == Moving::few_leaves) {
            for (std::size_t moved = 0; moved < leaves_.size() / 100; ++moved) {
                nudge(world_.get_mut<Transform3D>(leaves_[dice_.below(leaves_.size())]));
            }
        }
    }

    void run() override { world_.step(1.0 / 60); }

    /// Each does another job, so there is nothing to compare.
    std::optional<double> checksum() override { return std::nullopt; }

private:
    World world_;
    Moving moving_;
    Dice dice_;
    std::vector<Entity> leaves_;
};

const Registration registration([](Suite& suite) {
    const auto add = [&](const char* name, const char* summary, Moving moving, double share) {
        suite.add({.name = name,
                   .summary = summary,
                   .target = within(share, baseline),
                   .unit = Unit::microseconds_a_run,
                   .sizes = {1'000'000}});
        suite.enter<Step>(name, troupe_itself, moving);
        suite.enter<Step>(name, baseline, Moving::all);
    };

    add("transforms-still", "A step in which no transform moved", Moving::none, 0.001);
    add("transforms-few", "A step in which 1% of the leaves moved", Moving::few_leaves, 0.1);
});

} // namespace troupe::bench::transforms
