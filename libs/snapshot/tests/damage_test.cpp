// Whatever is wrong with a save, the error names it and nothing changes.

#include "checks.hpp"
#include "every_reader.hpp"
#include "formats/document.hpp"
#include "scratch_folder.hpp"
#include "values/canonical.hpp"

#include <sys/resource.h>

#include <csignal>
#include <cstring>

namespace damage_test {

using namespace game;

class Damage : public testing::Test {
protected:
    Damage() {
        populate(world);
        binary = save_world(world);
        json = save_world(world, SaveFormat::json);
        world.spawn(Health{});
    }

    std::string refusal(const std::string& bytes) {
        const std::uint64_t before = state_hash(world);
        std::string message = failure([&] { load_save(world, {bytes, "slot"}); });

        EXPECT_THAT(message, testing::StartsWith("slot:"));
        EXPECT_EQ(state_hash(world), before);
        return message;
    }

    std::string edited(std::string_view from, std::string_view to) const {
        return std::string(json).replace(json.find(from), from.size(), to);
    }

    Game world;
    std::string binary;
    std::string json;
};

TEST_F(Damage, ACutAtAnyByteIsRefused) {
    for (std::size_t size = 1; size < binary.size(); ++size) {
        ASSERT_THAT(refusal(binary.substr(0, size)), HasSubstr("cut short"));
    }
    for (std::size_t size = 0; size < json.size() - 1; size += 7) {
        refusal(json.substr(0, size));
    }
}

TEST_F(Damage, AFlippedBitAnywhereInABinarySaveIsRefused) {
    for (std::size_t at = 0; at < binary.size(); ++at) {
        std::string flipped = binary;
        flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
        refusal(flipped);
    }
}

TEST_F(Damage, ANewerFormatIsRefusedAsSuch) {
    binary[12] = 2;
    EXPECT_THAT(refusal(binary), HasSubstr("format version 2"));
    EXPECT_THAT(refusal(edited(R"("format_version": 1)", R"("format_version": 2)")),
                HasSubstr("format version 2"));
}

TEST_F(Damage, OtherFilesAreNotTakenForSaves) {
    EXPECT_THAT(refusal(""), HasSubstr("empty"));
    EXPECT_THAT(refusal("\x89PNG\r\n\x1a\n"), HasSubstr("not saved by Troupe"));
    EXPECT_THAT(refusal(R"({"format_version": 1, "entities": []})"), HasSubstr("not a save"));
    EXPECT_THAT(refusal(make_delta({}, Checkpoint(world))), HasSubstr("data_version"));
}

TEST_F(Damage, AnEditThatBreaksARuleIsExplained) {
    EXPECT_THAT(refusal(edited(R"("points": -5)", R"("points": "many")")),
                testing::ContainsRegex("slot:[0-9]+:5: entity 1v1: Health.points: expected"));
    EXPECT_THAT(refusal(edited(R"("points": -5)", R"("points": 3000000000)")),
                HasSubstr("does not fit"));
    EXPECT_THAT(refusal(edited(R"("angry")", R"("glad")")), HasSubstr("Diary.mood"));
    EXPECT_THAT(refusal(edited(R"("@@key")", R"("@key")")), HasSubstr("@@"));
    EXPECT_THAT(refusal(edited(R"(["@0v2"])", R"(["@60000000v1"])")), HasSubstr("60000000"));
    EXPECT_THAT(refusal(edited(R"(["@0v2"])", R"(["@1v2"])")), HasSubstr("index 1"));
    EXPECT_THAT(refusal(edited(R"(["@4v1", "@3v1"])", R"(["@4v1", "@2v1"])")), HasSubstr("cycle"));
    EXPECT_THAT(refusal(edited(R"(["@4v1", "@3v1"])", R"(["@4v1", "@4v1"])")), HasSubstr("twice"));
    EXPECT_THAT(refusal(edited(R"(["@4v1", "@3v1"])", R"(["@9v1"])")),
                HasSubstr("not in the save"));
    EXPECT_THAT(refusal(edited(R"("Frozen": {})", R"("Likes": {})")), HasSubstr("Likes"));
    EXPECT_THAT(refusal(edited(R"("time_scale": 1.0)", R"("time_scale": -1)")),
                HasSubstr("time_scale"));
}

TEST_F(Damage, AJsonSaveLoadsAsAnEditorLeavesIt) {
    std::string resaved = "\xef\xbb\xbf// My best run\r\n";
    for (const char character : edited("\n  ]", ",\n  ]")) {
        resaved += character == '\n' ? "\r\n" : std::string(1, character);
    }

    load_save(world, {resaved});
    EXPECT_EQ(save_world(world, SaveFormat::json), json);
}

TEST_F(Damage, ACountLargerThanTheFileAllocatesNothing) {
    EXPECT_THAT(refusal(detail::seal("\x08\xff\xff\xff\xff\xff\xff\xff\x7f")),
                HasSubstr("malformed"));
    EXPECT_THAT(refusal(detail::seal(std::string(100'000, '\x08'))), HasSubstr("malformed"));
}

TEST_F(Damage, ASmallFileCannotStandForAVastOne) {
    const std::string vast(8 << 20, 'x');
    const std::string padded = detail::seal(vast);
    EXPECT_TRUE(detail::unseal(padded, "slot") == vast);

    std::string forged = padded.substr(0, 32 + 2000);
    const std::uint64_t size_and_checksum[] = {2000, detail::hash_bytes(forged.substr(32))};
    std::memcpy(forged.data() + 16, size_and_checksum, sizeof size_and_checksum);
    EXPECT_THAT(refusal(forged), HasSubstr("too small for what it claims"));
}

TEST_F(Damage, RandomChangesBehindAValidChecksumBreakNoPromise) {
    const Checkpoint before(world);
    world.destroy(world.query<Diary>().first());
    const std::string inputs[] = {detail::unseal(binary, ""), json,
                                  detail::unseal(make_delta({}, before), "")};
    Random dice(1);

    for (int round = 0; round < 240; ++round) {
        std::string input = inputs[round % 3];
        input[dice() % input.size()] = input[dice() % input.size()];
        ASSERT_EQ(fuzz::try_every_save_reader(input), "") << round;
    }
}

TEST_F(Damage, AFullDiskLeavesTheOldFileWhole) {
    const test_support::ScratchFolder folder;
    folder.write("slot.json", "the old save");

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);

    setrlimit(RLIMIT_FSIZE, &tight);
    const std::string message = failure([&] { save_file(world, folder.path() / "slot.json"); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_THAT(message, HasSubstr("slot.json"));
    EXPECT_EQ(folder.read("slot.json"), "the old save");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Damage, AKillWhileWritingLeavesTheOldFileWhole) {
    const test_support::ScratchFolder folder;
    folder.write("slot.json", "the old save");

    const auto die_after_some_bytes = [&] {
        const rlimit tight{100, 100};
        setrlimit(RLIMIT_FSIZE, &tight);
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        save_file(world, folder.path() / "slot.json");
    };

    EXPECT_EXIT(die_after_some_bytes(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(folder.read("slot.json"), "the old save");
}

TEST_F(Damage, AFileThatCannotBeReadIsNamed) {
    const test_support::ScratchFolder folder;
    EXPECT_THAT(failure([&] { read_save(folder.path() / "absent.save"); }),
                AllOf(HasSubstr("absent.save"), HasSubstr("No such file")));
    EXPECT_THAT(failure([&] { read_save(folder.path()); }), HasSubstr("directory"));

    folder.write("huge.save", "");
    std::filesystem::resize_file(folder.path() / "huge.save", max_save_bytes + 1);
    EXPECT_THAT(failure([&] { read_save(folder.path() / "huge.save"); }), HasSubstr("2 GiB"));
}

} // namespace damage_test
