#include "dice.hpp"
#include "every_target.hpp"
#include "scans.hpp"

#include <array>
#include <numeric>
#include <vector>

namespace scans_test {

using namespace troupe::detail;
using namespace troupe::testing;

TEST(Scans, StampsAreSelectedAcrossTheWrap) {
    std::array<std::uint32_t, 128> stamps{};
    std::iota(stamps.begin(), stamps.end(), ~0U - 63);

    on_every_target([&] {
        std::array<std::uint64_t, 2> words{1, 0};
        select_stamps(stamps.data(), ~0U - 1, 5, words);
        EXPECT_EQ(words, (std::array<std::uint64_t, 2>{0xC000'0000'0000'0001, 0b111}));
    });
}

TEST(Scans, RecordsAreConsecutiveByTableAndRowAlone) {
    std::array<Record, 64> records;
    for (std::uint32_t at = 0; at < records.size(); ++at) {
        records[at] = {1 + at % 5, 7, 1000 + at};
    }
    records[9].set_flag();

    on_every_target([&] {
        EXPECT_TRUE(are_consecutive(records));

        for (std::uint32_t at = 0; at < records.size(); ++at) {
            for (const Record odd : {Record(1, 8, 1000 + at), Record(1, 7, 999 + at)}) {
                auto spoiled = records;
                spoiled[at] = odd;
                EXPECT_FALSE(are_consecutive(spoiled)) << at;
            }
        }
    });
}

TEST(Scans, AFollowersParentLiesBetweenTheEarliestAndItself) {
    Dice dice(3);
    std::array<std::uint32_t, 64> parents{};

    for (int trial = 0; trial < 100; ++trial) {
        Kinship expected{};
        for (std::uint32_t at = 0; at < parents.size(); ++at) {
            const std::uint32_t parent = parents[at] = dice.one_in(4) ? no_index : dice.below(200);
            expected.roots |= std::uint64_t{parent == no_index} << at;
            expected.followers |= std::uint64_t{parent >= 40 && parent < 100 + at} << at;
        }

        on_every_target([&] {
            EXPECT_EQ(kinship_of(parents, 100, 40).roots, expected.roots);
            EXPECT_EQ(kinship_of(parents, 100, 40).followers, expected.followers);
        });
    }
}

TEST(Scans, TheVectorScanFindsWhatAPlainLoopFinds) {
    Dice dice(8);
    const Ball ball{{1, 0, -1}, 3};
    std::vector<glm::vec3> points{{4, 0, -1}, {1, -3, -1}};
    std::vector<std::uint32_t> expected{0, 1};

    for (std::uint32_t index = 2; index < 1003; ++index) {
        if (ball.contains(points.emplace_back(index == 1002 ? glm::vec3(0) : dice.in_cube(6)))) {
            expected.push_back(index);
        }
    }

    on_every_target([&] {
        std::vector<std::uint32_t> inside;
        scan(points, ball, inside);
        EXPECT_EQ(inside, expected);
    });
}

} // namespace scans_test
