#include "dice.hpp"
#include "kernels.hpp"

#include <glm/common.hpp>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <bit>
#include <vector>

namespace kernels_test {

using namespace troupe;
using namespace troupe::detail;
using troupe::testing::Dice;

/// Runs the check once with each instruction set that this processor has as the best allowed.
template <class Check>
void on_every_target(const Check& check) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        SCOPED_TRACE(hwy::TargetName(left & -left));
        hwy::SetSupportedTargetsForTest(left);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

/// Composes batches of every size, in which each transform is a child of some earlier one.
template <class Transform>
std::uint64_t hash_of_products(Domain domain, Transform (Dice::*roll)()) {
    Dice dice(7);
    std::uint64_t hash = 0;

    for (std::size_t size = 1; size <= PoseBatch::capacity; ++size) {
        std::vector<Transform> transforms(size);
        std::vector<PoseRows> poses(size);
        PoseBatch batch;

        for (std::size_t at = 0; at < size; ++at) {
            transforms[at] = (dice.*roll)();
            batch.add(at == 0 ? &origin_rows : &poses[dice.below(at)], &transforms[at], &poses[at]);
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
TEST(Kernels, EveryInstructionSetAndCompilerGivesTheSameBits) {
    on_every_target([] {
        EXPECT_EQ(hash_of_products(Domain::three_d, &Dice::transform_3d), 9455434918732924738U);
        EXPECT_EQ(hash_of_products(Domain::two_d, &Dice::transform_2d), 12781793911369370121U);
        EXPECT_EQ(hash_of_products(Domain::isometric, &Dice::iso_transform), 10424138116074817313U);
    });
}

TEST(Kernels, AHugeAngleInOneLaneLeavesItsNeighboursAlone) {
    const Transform2D modest{.rotation = 5};
    const Transform2D spun{.rotation = 1e7F};

    on_every_target([&] {
        std::array<PoseRows, 2> poses;
        PoseBatch batch;
        batch.add(&origin_rows, &modest, poses.data());
        batch.add(&origin_rows, &spun, &poses[1]);
        compose(Domain::two_d, batch);

        EXPECT_EQ(poses[0].column(0).y, sine_cosine(modest.rotation).sine);
        EXPECT_EQ(poses[1].column(0).y, sine_cosine(spun.rotation).sine);
    });
}

TEST(Kernels, TheVectorScanFindsWhatAPlainLoopFinds) {
    Dice dice(8);
    const Box box{{-1, -2, -3}, {3, 2, 1}};
    std::vector<glm::vec3> points{box.low, box.high};
    std::vector<std::uint32_t> expected{0, 1};

    for (std::uint32_t index = 2; index < 1003; ++index) {
        const glm::vec3 point = points.emplace_back(index == 1002 ? glm::vec3(0) : dice.in_cube(6));
        if (glm::clamp(point, box.low, box.high) == point) {
            expected.push_back(index);
        }
    }

    on_every_target([&] {
        std::vector<std::uint32_t> inside;
        scan(points, box, inside);
        EXPECT_EQ(inside, expected);
    });
}

} // namespace kernels_test
