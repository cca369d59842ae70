#include "compose.hpp"
#include "dice.hpp"
#include "every_target.hpp"

#include <bit>
#include <vector>

namespace compose_test {

using namespace troupe;
using namespace troupe::detail;
using namespace troupe::testing;

/// Composes batches of every size, in which each transform is a child of some earlier one.
template <class Transform>
std::uint64_t hash_of_products(TransformDomain domain, Transform (Dice::*roll)()) {
    Dice dice(7);
    std::uint64_t hash = 0;

    for (std::size_t size = 1; size <= PoseBatch::capacity; ++size) {
        std::vector<Transform> transforms(size);
        std::vector<PoseRows> poses(size);
        PoseBatch batch;

        for (std::size_t at = 0; at < size; ++at) {
            transforms[at] = (dice.*roll)();
            batch.add(at == 0 ? nullptr : &poses[dice.below(at)], &transforms[at], &poses[at]);
        }
        compose(domain, batch);

        for (const PoseRows& pose : poses) {
            for (const float cell : pose.cells) {
                hash = (hash ^ std::bit_cast<std::uint32_t>(cell)) * 0x100000001B3U;
            }
        }
    }
    return hash;
}

// The values themselves are checked against plain matrices in pose_test.cpp. A change to these
// hashes changes the outcome of every recorded simulation.
TEST(Compose, EveryInstructionSetAndCompilerGivesTheSameBits) {
    on_every_target([] {
        EXPECT_EQ(hash_of_products(TransformDomain::three_d, &Dice::transform_3d),
                  9455434918732924738U);
        EXPECT_EQ(hash_of_products(TransformDomain::two_d, &Dice::transform_2d),
                  12781793911369370121U);
        EXPECT_EQ(hash_of_products(TransformDomain::isometric, &Dice::iso_transform),
                  10424138116074817313U);
    });
}

TEST(Compose, AHugeAngleInOneLaneLeavesItsNeighboursAlone) {
    const Transform2D modest{.rotation = 5};
    const Transform2D spun{.rotation = 1e7F};

    on_every_target([&] {
        std::array<PoseRows, 2> poses;
        PoseBatch batch;
        batch.add(nullptr, &modest, poses.data());
        batch.add(nullptr, &spun, &poses[1]);
        compose(TransformDomain::two_d, batch);

        EXPECT_EQ(poses[0].column(0).y, sine_cosine(modest.rotation).sine);
        EXPECT_EQ(poses[1].column(0).y, sine_cosine(spun.rotation).sine);
    });
}

template <class Transform>
void expect_run_equals_batch(TransformDomain domain, Transform (Dice::*roll)(), bool all_children) {
    Dice dice(9);
    std::array<Transform, PoseRun::size> transforms;
    std::array<std::uint32_t, PoseRun::size> parents{};

    // The last of each is no entry's result, and is the parent of the first.
    std::array<PoseRows, PoseRun::size + 1> by_batch;
    std::array<PoseRows, PoseRun::size + 1> by_run;

    PoseBatch batch;
    PoseRun run{.transforms = transforms.data(),
                .results = by_run.data(),
                .parents = parents.data(),
                .poses = by_run.data()};

    for (std::size_t at = 0; at < PoseRun::size; ++at) {
        transforms[at] = (dice.*roll)();
        parents[at] = at == 0 ? PoseRun::size : dice.one_in(4) ? at - 1 : dice.below(at);

        if (!all_children && dice.one_in(4)) {
            run.roots |= std::uint64_t{1} << at;
            batch.add(nullptr, &transforms[at], &by_batch[at]);
        } else if (all_children || !dice.one_in(4)) {
            run.children |= std::uint64_t{1} << at;
            batch.add(&by_batch[parents[at]], &transforms[at], &by_batch[at]);
        }
    }
    compose(domain, batch);
    compose(domain, run);

    alignas(64) std::array<glm::vec3, PoseRun::size> positions{};
    copy_positions(by_run.data(), positions.data(),
                   all_children ? Stores::streamed : Stores::cached);

    for (std::size_t at = 0; at < PoseRun::size; ++at) {
        ASSERT_EQ(by_run[at].cells, by_batch[at].cells) << at;
        ASSERT_EQ(positions[at], by_batch[at].position()) << at;
    }
}

TEST(Compose, ARunGivesWhatABatchGives) {
    on_every_target([] {
        for (const bool all_children : {false, true}) {
            expect_run_equals_batch(TransformDomain::three_d, &Dice::transform_3d, all_children);
            expect_run_equals_batch(TransformDomain::two_d, &Dice::transform_2d, all_children);
            expect_run_equals_batch(TransformDomain::isometric, &Dice::iso_transform, all_children);
        }
    });
}

} // namespace compose_test
