// A brief, repeatable run of what the fuzzer does at length.
#include "every_reader.hpp"
#include "scratch_folder.hpp"

#include <troupe/ecs/random.hpp>

#include <gtest/gtest.h>

namespace fuzz_seeds_test {

namespace fs = std::filesystem;

/// Overwrites a stretch with another, each starting at a quote, so that much stays JSON.
std::string mutated(std::string text, troupe::Random& random) {
    const auto at_quote = [&] {
        return std::min(text.find('"', random() % text.size()), text.size());
    };
    const auto length_from = [&](std::size_t at) { return text.find('"', at + 1) - at; };

    const std::size_t from = at_quote();
    const std::size_t to = at_quote();
    return text.replace(to, length_from(to), text.substr(from, length_from(from)));
}

TEST(FuzzSeeds, NoSeedOrSmallChangeToOneBreaksAPromise) {
    const test_support::ScratchFolder folder;
    int seeds = 0;

    for (const fs::path& file : fs::directory_iterator(TROUPE_SCENE_SOURCE "/fuzz/seeds")) {
        const std::string seed = test_support::read_file(file);
        troupe::Random random(1);

        for (int round = 0; round < 40; ++round) {
            const std::string input = round == 0 ? seed : mutated(seed, random);
            ASSERT_EQ(troupe::fuzz::try_every_reader(input, folder.path()), "") << input;
        }
        ++seeds;
    }
    EXPECT_GT(seeds, 0);
}

} // namespace fuzz_seeds_test
