#include "command.hpp"

namespace project_test {

using namespace command;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class ProjectCommands : public Command {
protected:
    std::string lua_definitions() const {
        std::string text;
        for (const auto& file :
             std::filesystem::recursive_directory_iterator(folder.path() / "sdk/lua")) {
            text += file.is_regular_file() ? test_support::read_file(file) : "";
        }
        return text;
    }
};

TEST_F(ProjectCommands, ANewProjectPassesAStrictCheckAndCanBeWon) {
    ASSERT_EQ(troupe({"new", "games/first"}).status, 0);
    EXPECT_EQ(troupe({"check", "games/first", "--strict"}).err, "troupe: no problems found\n");

    const Outcome outcome = troupe({"run", "games/first", "--headless", "--frames", "600",
                                    "--input", "games/first/demo.input.json"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, EndsWith("Score: 7\nYou win!\n"));
}

TEST_F(ProjectCommands, ANewProjectsScoreSurvivesASave) {
    ASSERT_EQ(troupe({"new", "."}).status, 0);
    folder.write("up.json", R"([{"frame": 0, "down": ["key:w"]}])");

    troupe({"run", ".", "--frames", "60", "--input", "demo.input.json", "--save", "a.save"});
    EXPECT_THAT(
        troupe({"run", ".", "--frames", "60", "--input", "up.json", "--load", "a.save"}).out,
        EndsWith("Score: 2\n"));
}

TEST_F(ProjectCommands, AProjectIsNamedAfterItsFolderWhateverThatIsCalled) {
    const std::string name = R"(Zoë's "$game")";
    const Outcome outcome = troupe({"new", name + "/"});

    EXPECT_EQ(parse_json(folder.read(name + "/troupe.project.json"))["name"], name);
    EXPECT_THAT(outcome.err, HasSubstr(R"(troupe run 'Zoë'\''s "$game"/')"));
}

TEST_F(ProjectCommands, NewTakesAFreshRepositoryButNothingThatHoldsWork) {
    folder.write("repository/.git/HEAD", "");
    folder.write("busy/README.md", "mine");
    folder.write("file", "mine");

    EXPECT_EQ(troupe({"new", "repository"}).status, 0);
    for (const char* path : {"repository", "busy", "file", "file/inside"}) {
        const Outcome outcome = troupe({"new", path});
        EXPECT_EQ(outcome.status, 1) << path;
        EXPECT_THAT(outcome.err, HasSubstr(path));
    }

    EXPECT_EQ(folder.read("busy/README.md"), "mine");
    EXPECT_FALSE(folder.has("busy/scenes"));
}

TEST_F(ProjectCommands, SdkFollowsTheProjectsComponentsAndLeavesTheUsersSettings) {
    ASSERT_EQ(troupe({"new", "."}).status, 0);
    EXPECT_THAT(folder.read("sdk/scene.schema.json"), HasSubstr("Treasure"));
    EXPECT_THAT(lua_definitions(), HasSubstr("Treasure"));
    EXPECT_EQ(parse_json(folder.read(".luarc.json"))["workspace.library"],
              parse_json(R"(["sdk/lua"])"));

    folder.write(".luarc.json", "mine");
    folder.write("troupe.project.json",
                 R"({"components": {"Armour": {"fields": {"plates": {"type": "integer"}}}}})");
    ASSERT_EQ(troupe({"sdk", "."}).status, 0);

    const std::string schema = folder.read("sdk/scene.schema.json");
    EXPECT_NO_THROW(parse_json(schema));
    EXPECT_THAT(schema, HasSubstr("plates"));
    EXPECT_THAT(schema, Not(HasSubstr("Treasure")));
    EXPECT_THAT(lua_definitions(), HasSubstr("plates"));
    EXPECT_EQ(folder.read(".luarc.json"), "mine");
}

TEST_F(ProjectCommands, SdkWritesNothingForABrokenProject) {
    folder.write("troupe.project.json", R"({"components": {"A": {"fields": {"b": {"type": 1}}}}})");
    const Outcome outcome = troupe({"sdk", "."});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("troupe.project.json:1:"));
    EXPECT_FALSE(folder.has("sdk"));
}

} // namespace project_test
