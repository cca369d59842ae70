// A brief, repeatable run of what the fuzzer does at length.
#include "every_reader.hpp"
#include "mutation.hpp"
#include "scratch_folder.hpp"

#include <gtest/gtest.h>

namespace fuzz_seeds_test {

namespace fs = std::filesystem;

TEST(FuzzSeeds, NoSeedOrSmallChangeToOneBreaksAPromise) {
    const test_support::ScratchFolder folder;
    int seeds = 0;

    for (const fs::path& file : fs::directory_iterator(TROUPE_SCENE_SOURCE "/fuzz/seeds")) {
        const std::string seed = test_support::read_file(file);
        troupe::Random random(1);

        for (int round = 0; round < 40; ++round) {
            const std::string input = round == 0 ? seed : troupe::fuzz::mutated(seed, random);
            ASSERT_EQ(troupe::fuzz::try_every_reader(input, folder.path()), "") << input;
        }
        ++seeds;
    }
    EXPECT_GT(seeds, 0);
}

} // namespace fuzz_seeds_test
