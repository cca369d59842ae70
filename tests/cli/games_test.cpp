// The games under examples/, played from a copy so that their saves are the test's own.

#include "command.hpp"

#include <algorithm>

namespace games_test {

namespace fs = std::filesystem;
using namespace command;
using troupe::Value;

class Game : public Command {
protected:
    void copy_example(const char* name) const {
        fs::copy(fs::path(TROUPE_DOCS) / "../examples" / name, folder.path(),
                 fs::copy_options::recursive);
        fs::remove_all(folder.path() / "saves");
    }

    /// Returns what it printed.
    std::string play(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"run", ".", "--headless", "--dump", "dump.json"});
        const Outcome outcome = troupe(std::move(flags));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("warning")));

        dump = parse_json(folder.read("dump.json"));
        return outcome.out;
    }

    /// Null if the last run ended without it.
    Value entity(const std::string& id) {
        for (Value& each : dump["entities"].as_array()) {
            if (each["id"] == id) {
                return each;
            }
        }
        return {};
    }

    double coordinate(const std::string& id, std::size_t axis) {
        return entity(id)["world_position"].as_array().at(axis).as_real();
    }

    Value dump;
};

class GameWithPhysics : public Game {
protected:
    explicit GameWithPhysics(const char* example) : example_(example) {}

    void SetUp() override {
        folder.write("probe/main.scene.json", R"({"entities": [{"id": "probe",
            "components": {"LuaScript": {"module": "script://probe.lua"}}}]})");
        folder.write("probe/probe.lua", "print(Physics2D ~= nil)");
        if (troupe({"run", "probe/main.scene.json", "--headless", "--frames", "0"}).out !=
            "true\n") {
            GTEST_SKIP() << "the game needs Lua, and physics, which needs libbox2d-dev";
        }
        copy_example(example_);
    }

private:
    const char* example_;
};

class Lamplighter : public GameWithPhysics {
protected:
    Lamplighter() : GameWithPhysics("lamplighter") {}

    Value tally(const char* name) { return entity("game/keeper")["components"]["Progress"][name]; }
};

TEST_F(Lamplighter, ItsRecordingLightsEveryLampAndLeavesAtTheEnding) {
    EXPECT_EQ(troupe({"check", ".", "--strict"}).status, 0);

    EXPECT_EQ(play({"--input", "playthrough.input.json", "--frames", "9000"}),
              "The boats are coming home. 2230 points: 15 of 15 lamps, 48 of 49 embers, "
              "put out 0 times, in 1:17.\n");
    EXPECT_LT(dump["frame"].as_real(), 9000);
    EXPECT_EQ(entity("score")["components"]["Text"]["text"], "2230 points");
    EXPECT_FALSE(folder.has("saves/lamplighter.save"));
}

TEST_F(Lamplighter, TheTitleContinuesFromTheLastLampOfAnEarlierRun) {
    play({"--input", "playthrough.input.json", "--frames", "2150"});

    folder.write("continue.json", R"([{"frame": 5, "down": ["key:c"]}])");
    play({"--input", "continue.json", "--frames", "8"});

    EXPECT_EQ(tally("lamps"), 8);
    EXPECT_EQ(entity("lamp3/light")["enabled"], true);
    EXPECT_EQ(entity("lamp4/light")["enabled"], false);
    EXPECT_NEAR(coordinate("wick/hero", 0), 44.5, 0.1);
}

TEST_F(Lamplighter, FallingInTheSeaReturnsTheHeroToTheLastLamp) {
    folder.write("blunder.json", R"([{"frame": 0, "down": ["key:space"], "up": ["key:space"]},
        {"frame": 60, "down": ["key:d"]}, {"frame": 230, "up": ["key:d"]}])");
    play({"--input", "blunder.json", "--frames", "400"});

    EXPECT_EQ(tally("dousings"), 1);
    EXPECT_NEAR(coordinate("wick/hero", 0), 2.5, 0.1);
}

class Swarm : public GameWithPhysics {
protected:
    Swarm() : GameWithPhysics("swarm") {}

    Value text_of(const char* id) { return entity(id)["components"]["Text"]["text"]; }
};

TEST_F(Swarm, ItsRecordingPassesItsOwnTestAndTheNextRunShowsTheBestScore) {
    EXPECT_EQ(troupe({"check", ".", "--strict"}).status, 0);

    play({"--input", "tests/three_waves.input.json", "--script", "tests/three_waves.lua",
          "--save-folder", "elsewhere"});
    EXPECT_EQ(text_of("heading"), "Stung!");
    EXPECT_EQ(text_of("menu/scores"), "210 points\nBest: 210");

    play({"--frames", "1", "--save-folder", "elsewhere"});
    EXPECT_EQ(text_of("menu/scores"), "Best: 210");

    play({"--frames", "1"});
    EXPECT_EQ(text_of("menu/scores"), "Best: 0");
}

TEST_F(Swarm, ItsOwnTestFailsForAPlayerWhoNeverFires) {
    folder.write("idle.json", R"([{"frame": 0, "down": ["mouse:left"], "up": ["mouse:left"]}])");
    const Outcome outcome = troupe({"run", ".", "--headless", "--frames", "600", "--input",
                                    "idle.json", "--script", "tests/three_waves.lua"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("it ended in wave 1"));
}

using Crates = Game;

TEST_F(Crates, ThreeAreSpawnedFromThePrefabAndSixMoreLandOnThem) {
    copy_example("crates");
    const Outcome checked = troupe({"check", ".", "--strict"});
    if (checked.err.find("cannot run JavaScript scripts") != std::string::npos) {
        GTEST_SKIP() << checked.err;
    }
    EXPECT_EQ(checked.status, 0) << checked.err;
    play({"--frames", "300"});

    std::vector<std::pair<double, double>> places;
    for (Value& each : dump["entities"].as_array()) {
        if (!each["components"]["Rigidbody3D"].is_null()) {
            const Value::Array& position = each["world_position"].as_array();
            places.emplace_back(position[0].as_real(), position[1].as_real());
        }
    }

    std::ranges::sort(places);
    const decltype(places) piles{{0, 1}, {0, 2}, {0, 3},  {5, 1}, {5, 2},
                                 {5, 3}, {5, 4}, {10, 1}, {10, 2}};
    EXPECT_EQ(places, piles);
}

} // namespace games_test
