#include "command.hpp"

namespace save_test {

using namespace command;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::StartsWith;

class SaveFlags : public Command {
protected:
    SaveFlags() {
        write_game(R"(function on_update()
            Entity.spawn({ components = { Transform2D = { position = { math.random(), 0 } } } })
        end)");
    }

    Outcome run(std::vector<std::string> flags) const {
        flags.insert(flags.begin(), {"run", "main.scene.json", "--headless"});
        return troupe(std::move(flags));
    }

    std::string hash(std::vector<std::string> flags) const {
        flags.emplace_back("--hash");
        const Outcome outcome = run(std::move(flags));

        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.out, MatchesRegex("[0-9a-f]{16}\n"));
        return outcome.out;
    }
};

TEST_F(SaveFlags, TheHashFollowsTheFramesAndTheSeedButNotTheThreads) {
    const std::string usual = hash({"--frames", "5", "--threads", "1"});

    EXPECT_EQ(hash({"--frames", "5", "--threads", "8"}), usual);
    EXPECT_NE(hash({"--frames", "4"}), usual);
    EXPECT_NE(hash({"--frames", "5", "--seed", "2"}), usual);
}

TEST_F(SaveFlags, ARunInPartsEndsAsAWholeOneDoes) {
    const std::string third = hash({"--frames", "3", "--save", "game.save"});
    EXPECT_EQ(hash({"--frames", "0", "--load", "game.save"}), third);

    hash({"--frames", "3", "--load", "game.save", "--save", "game.json"});
    hash({"--frames", "3", "--load", "game.json", "--save", "game.json"});

    EXPECT_EQ(hash({"--frames", "3", "--load", "game.json"}), hash({"--frames", "12"}));
    EXPECT_EQ(parse_json(folder.read("game.json"))["entities"].as_array().size(), 10U);
}

TEST_F(SaveFlags, ABadSaveIsNamedAndNothingIsWritten) {
    folder.write("broken.json", "{\n  \"format_version\": 1,\n  \"holds\" \"world\"");

    const Outcome broken = run({"--frames", "1", "--load", "broken.json", "--save", "new.save"});
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, StartsWith("broken.json:3:11: error:"));
    EXPECT_FALSE(folder.has("new.save"));

    const Outcome absent = run({"--frames", "1", "--load", "absent.save"});
    EXPECT_EQ(absent.status, 1);
    EXPECT_THAT(absent.err, StartsWith("absent.save: error: cannot read it"));
}

TEST_F(SaveFlags, NeitherResultMayReplaceWhatTheUserWouldMiss) {
    hash({"--frames", "1", "--save", "game.save"});

    EXPECT_THAT(run({"--frames", "1", "--save", "main.scene.json"}).err,
                HasSubstr("would replace"));
    EXPECT_THAT(run({"--frames", "1", "--load", "game.save", "--dump", "game.save"}).err,
                HasSubstr("would replace"));
    EXPECT_EQ(run({"--frames", "1", "--save", "out", "--dump", "./out"}).status, 2);
}

} // namespace save_test
