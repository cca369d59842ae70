#include "command.hpp"

#include <sstream>

namespace usage_test {

using namespace command;
using testing::HasSubstr;
using Usage = Command;

TEST_F(Usage, TheVersionGoesToStandardOutput) {
    const Outcome outcome = troupe({"--version"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "troupe " TROUPE_VERSION "\n");
}

TEST_F(Usage, TheManualHasEveryCommandAndFlagThatHelpLists) {
    const std::string manual = test_support::read_file(TROUPE_DOCS "/command.md");
    int flags = 0;

    for (const std::string name : {"new", "check", "run", "sdk"}) {
        const Outcome outcome = troupe({name, "--help"});
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(troupe({"--help"}).out, HasSubstr("  " + name + " "));
        EXPECT_THAT(manual, HasSubstr("## troupe " + name));

        std::istringstream words(outcome.out);
        for (std::string word; words >> word;) {
            if (word.starts_with("--")) {
                EXPECT_THAT(manual, HasSubstr('`' + word));
                ++flags;
            }
        }
    }
    EXPECT_GT(flags, 10);
}

TEST_F(Usage, AMistakeGivesStatusTwoAndNamesWhatWasWrong) {
    const std::pair<std::vector<std::string>, const char*> mistakes[] = {
        {{}, "Usage"},
        {{"chekc", "."}, "check"},
        {{"--fast"}, "--fast"},
        {{"run"}, "PATH"},
        {{"run", ""}, "empty"},
        {{"run", ".", "extra"}, "extra"},
        {{"run", ".", "--fast"}, "unknown option \"--fast\""},
        {{"run", ".", "--frame", "3"}, "did you mean \"--frames\""},
        {{"run", "--thread=2"}, "did you mean \"--threads\""},
        {{"--headless", "run", "."}, "--headless"},
        {{"run", ".", "--frames"}, "--frames"},
        {{"run", ".", "--frames", "-1"}, "--frames"},
        {{"run", ".", "--frames", "1.5"}, "1.5"},
        {{"run", ".", "--frames", "ten"}, "ten"},
        {{"run", ".", "--threads", "0"}, "from 1 to 1024"},
        {{"run", ".", "--threads", "1025"}, "from 1 to 1024"},
        {{"run", ".", "--seed", "18446744073709551616"}, "--seed"},
        {{"run", ".", "--dump", ""}, "--dump"},
        {{"run", ".", "--size", "640"}, "such as 1280x720"},
        {{"run", ".", "--size", "0x480"}, "--size"},
        {{"run", ".", "--size", "640x8193"}, "--size"},
        {{"run", ".", "--size", "640x480x2"}, "--size"},
        {{"run", ".", "--size", "99999999999x-1"}, "--size"},
        {{"run", ".", "--record", "a", "--screenshot", "./a"}, "the same file"},
        {{"run", ".", "--script", "a.lua", "--no-scripts"}, "--script"},
        {{"check"}, "PATH"},
        {{"new", "a", "b"}, "b"},
    };

    for (const auto& [arguments, words] : mistakes) {
        const Outcome outcome = troupe(arguments);
        EXPECT_EQ(outcome.status, 2) << testing::PrintToString(arguments);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
}

TEST_F(Usage, APathThatIsNotThereIsInvalidInputAndNotWrongUsage) {
    for (const char* name : {"run", "check", "sdk"}) {
        const Outcome outcome = troupe({name, "nowhere"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("nowhere"));
    }
}

TEST_F(Usage, AProjectMayBeCalledAfterACommand) {
    ASSERT_EQ(troupe({"new", "run"}).status, 0);
    EXPECT_EQ(troupe({"check", "run", "run"}).status, 0);
    EXPECT_THAT(troupe({"run", "run", "--frames", "010"}).err, HasSubstr(" 10 frames"));
}

TEST_F(Usage, HelpIsAlsoACommand) {
    EXPECT_EQ(troupe({"help"}).out, troupe({"--help"}).out);
    EXPECT_THAT(troupe({"help", "run"}).out, HasSubstr("--frames"));
}

TEST_F(Usage, ARepeatedFlagTakesItsLastValue) {
    write_game("");
    EXPECT_THAT(troupe({"run", "main.scene.json", "--frames", "9", "--frames", "2"}).err,
                HasSubstr(" 2 frames"));
}

TEST_F(Usage, HelpThatCannotBeWrittenIsAFailure) {
    EXPECT_EQ(Process(folder.path(), {"--help"}, Streams::full_device_for_output).finish().status,
              1);
}

} // namespace usage_test
