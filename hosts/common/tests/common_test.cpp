#include "scratch_folder.hpp"

#include <gtest/gtest.h>
#include <host/build_cache.hpp>
#include <host/references.hpp>
#include <host/values.hpp>

#include <cstdlib>

namespace host_common_test {

using namespace troupe::host;
namespace fs = std::filesystem;

TEST(HostArena, ACopyOwnsEveryPart) {
    std::string word(1000, 'w');
    const std::array inner{text_value(word), integer_value(7)};
    const std::array pairs{text_value("list"), items_value(troupe_list, inner)};

    Arena arena;
    const TroupeValue copy = arena.copy(items_value(troupe_map, pairs));
    word.assign(1000, 'x');

    EXPECT_EQ(text_of(member_of(copy, "list").items[0]), std::string(1000, 'w'));
    EXPECT_EQ(member_of(copy, "list").items[1].integer, 7);
    EXPECT_EQ(member_of(copy, "other").kind, troupe_nil);
}

TEST(HostArena, ItRefusesBeforeItAllocates) {
    Arena arena;
    EXPECT_THROW((void)arena.items(SIZE_MAX), std::length_error);
    EXPECT_THROW((void)arena.bytes(SIZE_MAX), std::length_error);
    EXPECT_THROW((void)arena.items(1, troupe_max_value_depth), std::length_error);
    EXPECT_EQ(arena.items(3).size(), 3U);
}

TEST(HostReferences, TheLastHolderGetsTheHandleBack) {
    References<std::string> references;
    const std::int64_t first = references.add("first");
    references.retain(first);

    EXPECT_EQ(references.release(first), std::nullopt);
    EXPECT_EQ(references.release(first), "first");
    EXPECT_EQ(references.add("second"), first);
}

TEST(HostBuildCache, ABuildRunsOnceAndAFailedOneLeavesNothing) {
    const test_support::ScratchFolder folder;
    ::setenv("TROUPE_CACHE", folder.path().c_str(), 1);

    const auto fail = [](const fs::path& into) {
        write_file(into / "half", "");
        throw std::runtime_error("no");
    };
    EXPECT_THROW((void)cached_build("key", fail), std::runtime_error);
    EXPECT_TRUE(is_empty(folder.path() / "scripts"));

    const auto build = [](const fs::path& into) { write_file(into / "made", "yes"); };
    const fs::path made = cached_build("key", build);
    EXPECT_EQ(read_file(cached_build("key", fail) / "made"), "yes");

    last_write_time(made, fs::file_time_type::clock::now() - std::chrono::days(31));
    EXPECT_TRUE(exists(cached_build("other", build)));
    EXPECT_FALSE(exists(made));
}

TEST(HostBuildCache, ADigestDependsOnWherePartsEnd) {
    EXPECT_NE(digest_of({"ab", "c"}), digest_of({"a", "bc"}));
}

} // namespace host_common_test
