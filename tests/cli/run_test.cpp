#include "command.hpp"

#include <chrono>
#include <csignal>

namespace run_test {

using namespace command;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;
using troupe::Value;

class RunCommand : public Command {
protected:
    static std::vector<std::string> headless(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"run", "main.scene.json", "--headless"});
        return flags;
    }

    Outcome run(std::vector<std::string> flags) const { return troupe(headless(std::move(flags))); }
    Value dump() const { return parse_json(folder.read("dump.json")); }
    Value dumped_actor() const { return dump()["entities"].as_array().at(0); }
};

TEST_F(RunCommand, ScriptsOwnStandardOutputAndTheSummaryEndsStandardError) {
    write_game("function on_update() print('tick') end");
    const Outcome outcome = run({"--frames", "2"});

    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "tick\ntick\n");
    EXPECT_THAT(outcome.err, MatchesRegex("troupe: 1 entity, 2 frames, [0-9.]+ ms a frame\n"));
}

TEST_F(RunCommand, ZeroFramesStartsAndStopsTheScripts) {
    write_game(R"(
        function on_start() print("start") end
        function on_update() print("update") end
        function on_destroy() print("destroy") end)");
    const Outcome outcome = run({"--frames", "0"});

    EXPECT_EQ(outcome.out, "start\ndestroy\n");
    EXPECT_EQ(outcome.err, "troupe: 1 entity, 0 frames\n");
}

TEST_F(RunCommand, WithNoDisplayItPlaysHeadlessOnlyIfNobodyIsNeededAtTheKeys) {
    write_game("function on_start() print('started') end");

    const Outcome counted = troupe({"run", "main.scene.json", "--frames", "1"});
    EXPECT_EQ(counted.status, 0);
    EXPECT_THAT(counted.err, StartsWith("troupe: playing headless, since "));

    const Outcome open_ended = troupe({"run", "main.scene.json"});
    EXPECT_EQ(open_ended.status, 1);
    EXPECT_EQ(open_ended.out, "");
    EXPECT_THAT(open_ended.err, StartsWith("troupe: error: cannot open a window: "));
    EXPECT_THAT(open_ended.err, HasSubstr("--headless"));
}

TEST_F(RunCommand, AnInputFileMayHoldTheMouseTheFramesLengthsAndItsOwnEnd) {
    write_game(R"(function on_update(dt)
        local x, y = Input.mouse_world_position()
        print(("%g %g %g %g"):format(dt, x, y, (Input.screen_size())))
    end)");
    folder.write("keys.json", R"([
        {"frame": 0, "seconds": 0.5}, {"frame": 2, "seconds": 0.125},
        {"frame": 1, "set": {"mouse:world_position": [3, -4]}}, {"frame": 3, "end": true}])");

    const Outcome first = run({"--input", "keys.json", "--record", "again.json", "--hash"});
    EXPECT_THAT(first.out, StartsWith("0.5 0 0 1280\n0.5 3 -4 1280\n0.125 3 -4 1280\n"));
    EXPECT_EQ(run({"--input", "again.json", "--hash"}).out, first.out);

    EXPECT_THAT(run({"--input", "again.json", "--frames", "5"}).err, HasSubstr("5 frames"));
    EXPECT_THAT(run({"--input", "keys.json", "--record", "keys.json"}).err,
                HasSubstr("cannot write the recording"));
}

TEST_F(RunCommand, SoundServicesWorkAndRefuseTheSameWithNothingToHearThem) {
    write_game(R"(function on_start()
        print(pcall(Audio.play))
        print(pcall(Audio.set_volume, 2))
        Audio.play(Entity.spawn({components = {AudioSource = {}}}))
        Audio.stop()
        Audio.play_once("asset://ding")
        Audio.set_volume(0.5, "music")
        print(Audio.get_volume("music"), Audio.get_volume())
    end)");
    const Outcome outcome = run({"--frames", "1"});

    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr(R"(entity "actor" has no AudioSource)"));
    EXPECT_THAT(outcome.out, HasSubstr("from 0 to 1"));
    EXPECT_THAT(outcome.out, EndsWith("0.5\t1.0\n"));
}

TEST_F(RunCommand, SpritesAnimateAndTellTheirScriptsWithNothingToDrawThem) {
    write_game(R"(
        function on_start()
            Components.set(nil, "SpriteAnimator2D", {clip = "walk", clips = {
                walk = {frame_count = 4, fps = 60, events = {{frame = 2, name = "footfall"}}}}})
        end
        function on_animation_event(name) print(name) end)");

    EXPECT_EQ(run({"--frames", "8"}).out, "footfall\nfootfall\n");
}

TEST_F(RunCommand, AProjectIsFoundFromItsFolderItsFileOrASceneInsideIt) {
    folder.write("game/demi.project.json", R"({"scripting": {"entry": "boot"}})");
    folder.write("game/scripts/boot.lua", "function on_start() print('booted') end");
    folder.write("game/scenes/main.scene.json", R"({"entities": []})");

    for (const char* path :
         {"game", "game/", "game/demi.project.json", "game/scenes/main.scene.json"}) {
        EXPECT_EQ(troupe({"run", path, "--headless", "--frames", "0"}).out, "booted\n") << path;
    }
}

TEST_F(RunCommand, OnlyTheScenesThatItLoadsAreValidated) {
    folder.write("troupe.project.json", "{}");
    folder.write("scenes/main.scene.json", R"({"entities": []})");
    folder.write("scenes/draft.scene.json", R"({"entities": [{}]})");

    EXPECT_EQ(troupe({"run", ".", "--headless", "--frames", "1"}).status, 0);
    EXPECT_EQ(troupe({"check", "."}).status, 1);
}

TEST_F(RunCommand, ReplayedInputMovesAnEntityInTheDump) {
    write_game(R"(
        function on_update()
            local x, y = Transform2D.get_position(nil)
            local right, up = Input.vector("move")
            Transform2D.set_position(nil, x + right, y + up)
        end)");
    folder.write("keys.json", R"(
        [
          {"frame": 0, "down": ["key:w"]},
          {"frame": 4, "up": ["key:w"], "set": {"gamepad:stick:left": [-0.5, 0]}}
        ])");

    ASSERT_EQ(run({"--frames", "10", "--input", "keys.json", "--dump", "dump.json"}).status, 0);
    EXPECT_EQ(dump()["frame"], 10);
    EXPECT_EQ(dumped_actor()["world_position"], parse_json("[-3, 4, 0]"));
}

TEST_F(RunCommand, AnUnknownControlIsAWarningAndStillDrivesItsBinding) {
    write_game("function on_update() print(Input.down('brake')) end");
    folder.write("troupe.project.json", R"({"input": {"actions": {
        "brake": {"type": "button", "bindings": [{"input": "gamepad:pedal"}]}}}})");
    folder.write("keys.json", R"([{"frame": 1, "down": ["gamepad:pedal"]}])");
    const Outcome outcome = run({"--frames", "2", "--input", "keys.json"});

    EXPECT_EQ(outcome.out, "false\ntrue\n");
    EXPECT_THAT(outcome.err, HasSubstr("keys.json:1:24: warning: "));
}

TEST_F(RunCommand, TheSeedDecidesTheResultAndTheThreadCountDoesNot) {
    write_game(R"(
        function on_start()
            for _ = 1, 300 do
                local branch = {components = {Transform2D = {parent = "actor", rotation = math.random()}},
                                children = {}}
                for leaf = 1, 30 do
                    branch.children[leaf] = {components = {Transform2D = {position = {leaf, 1}}}}
                end
                Entity.spawn(branch)
            end
        end
        function on_update() Transform2D.set_rotation(nil, math.random()) end)");

    const auto result = [&](const char* seed, const char* threads) {
        const Outcome outcome =
            run({"--frames", "3", "--seed", seed, "--threads", threads, "--dump", "dump.json"});
        EXPECT_THAT(outcome.err, StartsWith("troupe: 9,301 entities"));
        return folder.read("dump.json");
    };

    const std::string first = result("18446744073709551615", "1");
    EXPECT_TRUE(result("18446744073709551615", "7") == first);
    EXPECT_FALSE(result("0", "1") == first);
}

TEST_F(RunCommand, NoScriptsNeitherLooksForThemNorRunsThem) {
    write_game("print('ran')");
    EXPECT_EQ(run({"--frames", "1", "--no-scripts"}).out, "");

    std::filesystem::remove(folder.path() / "actor.lua");
    EXPECT_EQ(run({"--frames", "1", "--no-scripts"}).status, 0);
    EXPECT_EQ(run({"--frames", "1"}).status, 1);
}

TEST_F(RunCommand, AFailedScriptGivesStatusOneAndStillADump) {
    write_game("function on_update()\n Tags.add(nil, 'reached')\n error('boom')\nend");
    const Outcome outcome = run({"--frames", "5", "--dump", "dump.json"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("actor.lua:3:"));
    EXPECT_THAT(outcome.err, EndsWith(", 1 failure\n"));
    EXPECT_EQ(dump()["frame"], 5);
    EXPECT_EQ(dumped_actor()["tags"], parse_json(R"(["reached"])"));
}

TEST_F(RunCommand, TheDumpIsTakenBeforeTheScriptsStopButAFailureThenStillCounts) {
    write_game("function on_destroy() Tags.add(nil, 'late'); error('boom') end");

    EXPECT_EQ(run({"--frames", "1", "--dump", "dump.json"}).status, 1);
    EXPECT_EQ(dumped_actor()["tags"], parse_json("[]"));
}

TEST_F(RunCommand, BadInputIsLocatedRunsNothingAndLeavesAnOldDumpAlone) {
    write_game("print('ran')");
    folder.write("dump.json", "precious");
    folder.write("keys.json", "[\n  {\"frame\": \"first\"}]");
    Outcome outcome = run({"--frames", "1", "--input", "keys.json", "--dump", "dump.json"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, StartsWith("keys.json:2:13: error: "));

    folder.write("main.scene.json", "{\"entities\": [\n  oops]}");
    outcome = run({"--frames", "1", "--input", "absent.json", "--dump", "dump.json"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("main.scene.json:2:3: error: "));
    EXPECT_THAT(outcome.err, HasSubstr("absent.json"));
    EXPECT_EQ(folder.read("dump.json"), "precious");
}

TEST_F(RunCommand, ADumpThatHasNowhereToGoIsRefusedBeforePlaying) {
    write_game("print('ran')");

    for (const char* file : {"no/such/dump.json", "."}) {
        const Outcome outcome = run({"--frames", "1", "--dump", file});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, HasSubstr("cannot write the dump"));
    }
}

TEST_F(RunCommand, ADumpNeverReplacesAFileThatTheAuthorWrote) {
    write_game("print('ran')");
    folder.write("keys.json", "[]");

    for (const char* file : {"main.scene.json", "actor.lua", "./keys.json"}) {
        const std::string before = folder.read(file);
        EXPECT_EQ(run({"--frames", "1", "--input", "keys.json", "--dump", file}).status, 1);
        EXPECT_EQ(folder.read(file), before);
    }
}

TEST_F(RunCommand, ADumpCanFollowWhatTheScriptsPrinted) {
    write_game("function on_start() print('started') end");

    for (const char* file : {"-", "/dev/stdout"}) {
        EXPECT_THAT(run({"--frames", "1", "--dump", file}).out,
                    StartsWith("started\n{\"frame\": 1, "));
    }
    EXPECT_FALSE(folder.has("-"));
}

TEST_F(RunCommand, InputCanComeThroughAPipe) {
    write_game("function on_update() print(Input.vector('move')) end");

    for (const char* file : {"-", "/dev/stdin"}) {
        Process process(folder.path(), headless({"--frames", "2", "--input", file}));
        process.give_input(R"([{"frame": 1, "down": ["key:d"]}])");
        EXPECT_EQ(process.finish().out, "0.0\t0.0\n1.0\t0.0\n");
    }

    Process process(folder.path(), headless({"--frames", "2", "--input", "-"}));
    process.give_input("[\n7]");
    EXPECT_THAT(process.finish().err, StartsWith("<standard input>:2:1: error: "));
}

TEST_F(RunCommand, LosingOutputOrTheDumpToAFullDiskIsAFailure) {
    write_game("function on_destroy() print('stopped') end");

    Outcome outcome = run({"--frames", "1", "--dump", "/dev/full"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "stopped\n");

    outcome = Process(folder.path(), headless({"--frames", "1"}), Streams::full_device_for_output)
                  .finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("standard output"));
}

TEST_F(RunCommand, WithNoFrameCountItKeepsRealTimeUntilAScriptQuits) {
    write_game("function on_update() if Clock.frames() == 19 then troupe.quit() end end");

    const auto start = std::chrono::steady_clock::now();
    const Outcome outcome = run({});

    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(299));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr(" 19 frames"));
    EXPECT_THAT(run({"--frames", "100"}).err, HasSubstr(" 19 frames"));
}

TEST_F(RunCommand, AnInterruptionStopsTheScriptsAndWritesTheDump) {
    write_game(R"(
        function on_start() print("playing") end
        function on_destroy() print("stopped") end)");

    for (const int signal : {SIGINT, SIGTERM}) {
        std::filesystem::remove(folder.path() / "dump.json");
        Process process(folder.path(), headless({"--dump", "dump.json"}));
        ASSERT_TRUE(process.wait_for("playing"));

        process.send(signal);
        const Outcome outcome = process.finish();

        EXPECT_EQ(outcome.status, 0);
        EXPECT_EQ(outcome.out, "playing\nstopped\n");
        EXPECT_THAT(outcome.err, StartsWith("troupe: interrupted: 1 entity"));
        EXPECT_EQ(dumped_actor()["id"], "actor");
    }
}

TEST_F(RunCommand, WhenTheReaderOfItsOutputLeavesItStopsCleanly) {
    write_game("function on_update() print('tick') end");
    Process process(folder.path(), headless({"--dump", "dump.json"}));
    ASSERT_TRUE(process.wait_for("tick"));

    process.stop_reading_output();

    EXPECT_EQ(process.finish().status, 0);
    EXPECT_TRUE(folder.has("dump.json"));
}

TEST_F(RunCommand, ALongRunShowsProgressOnATerminalOnlyAndErasesIt) {
    write_game("");
    const auto endless = headless({"--frames", "1000000000000"});
    Process piped(folder.path(), headless({}));
    Process watched(folder.path(), endless, Streams::terminal_for_errors);

    ASSERT_TRUE(watched.wait_for(" 0%: 1 entity"));
    ASSERT_TRUE(watched.wait_for("\x1b[K 0%"));
    watched.send(SIGINT);
    piped.send(SIGINT);

    EXPECT_THAT(watched.finish().err, HasSubstr("\r\x1b[Ktroupe: interrupted"));
    EXPECT_THAT(piped.finish().err, Not(HasSubstr("Ctrl-C")));
}

TEST_F(RunCommand, WatchReloadsAScriptAndKeepsTheOldOneIfTheNewIsBroken) {
    write_game("function on_update() print('first') end function on_destroy() print('gone') end");
    Process process(folder.path(), headless({"--watch"}));
    ASSERT_TRUE(process.wait_for("first"));

    folder.write("actor.lua", "\nfunction on_update( print('second') end");
    ASSERT_TRUE(process.wait_for("actor.lua:2:"));

    folder.write("actor.lua", "function on_update() print('third'); troupe.quit() end");
    const Outcome outcome = process.finish();

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, EndsWith("first\ngone\nthird\n"));
    EXPECT_THAT(outcome.err, HasSubstr("reloaded 1 script\n"));
}

TEST_F(RunCommand, WatchStartsAScriptThatHadFailedOnceItIsMended) {
    write_game("function on_update( end");
    Process process(folder.path(), headless({"--watch"}));
    ASSERT_TRUE(process.wait_for("actor.lua:1:"));

    folder.write("actor.lua", "function on_update() print('mended'); troupe.quit() end");
    const Outcome outcome = process.finish();

    EXPECT_EQ(outcome.out, "mended\n");
    EXPECT_EQ(outcome.status, 1);
}

TEST_F(RunCommand, WatchFollowsTheModulesThatAScriptRequires) {
    write_game(R"(
        local word = require("word")
        function on_start() print(word); if word == "new" then troupe.quit() end end)");
    folder.write("scripts/word.lua", "return 'old'");
    Process process(folder.path(), headless({"--watch"}));
    ASSERT_TRUE(process.wait_for("old"));

    folder.write("scripts/word.lua", "return 'new'");
    EXPECT_EQ(process.finish().out, "old\nnew\n");
}

TEST_F(RunCommand, WatchRestartsTheSceneWhenItIsSavedAndKeepsTheOldOneIfTheNewIsBroken) {
    write_game("function on_start() print('in', self.entity_id) end");
    const std::string scene = folder.read("main.scene.json");
    Process process(folder.path(), headless({"--watch"}));
    ASSERT_TRUE(process.wait_for("in\tactor"));

    folder.write("main.scene.json", "\n" + scene + "}");
    ASSERT_TRUE(process.wait_for("the old scene plays on"));

    folder.write("main.scene.json", std::string(scene).replace(scene.find("actor"), 5, "stand-in"));
    ASSERT_TRUE(process.wait_for("in\tstand-in"));
    process.send(SIGINT);
    const Outcome outcome = process.finish();

    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "in\tactor\nin\tstand-in\n");
    EXPECT_THAT(outcome.err, HasSubstr("reloaded the scene\n"));
}

TEST_F(RunCommand, WatchFollowsThePrefabsThatScriptsSpawnEvenOneThatIsMissing) {
    write_game("function on_start() print(Prefab.spawn('prefab://pet', {id = 'my'})) end");
    Process process(folder.path(), headless({"--watch"}));
    ASSERT_TRUE(process.wait_for("cannot find"));

    folder.write("prefabs/pet.prefab.json", R"({"entities": [{"id": "cat"}]})");
    ASSERT_TRUE(process.wait_for("my/cat"));

    folder.write("prefabs/pet.prefab.json", R"({"entities": [{"id": "parrot"}]})");
    EXPECT_TRUE(process.wait_for("my/parrot"));
}

TEST_F(RunCommand, ARecordingOutlastsAKillAndEndsWithTheFrameThatHung) {
    write_game(R"(
        function on_update()
            if Input.down("move") then
                print(("."):rep(100000))
                while true do end
            end
        end)");
    folder.write("troupe.project.json", R"({"scripting": {"time_budget_seconds": 200}})");
    folder.write("keys.json",
                 R"([{"frame": 2, "up": ["key:a"]}, {"frame": 11, "down": ["key:d"]}])");
    Process process(folder.path(),
                    headless({"--frames", "50", "--input", "keys.json", "--record", "kept.json"}));

    ASSERT_TRUE(process.wait_for("..."));
    process.send(SIGKILL);
    EXPECT_EQ(process.finish().status, -SIGKILL);
    EXPECT_EQ(parse_json(folder.read("kept.json")), parse_json(R"([
        {"frame": 2, "up": ["key:a"]}, {"frame": 11, "down": ["key:d"]}, {"frame": 12, "end": true}])"));
}

TEST_F(RunCommand, ExtraScriptsStartFirstInOrderAndFailTheRunLikeAnyOther) {
    write_game("function on_start() print('actor') end");
    folder.write("tests/a.lua", "function on_start() print('a', self.entity_id) end");
    folder.write("tests/b.lua", "function on_destroy() assert(not Entity.exists('actor')) end");
    const Outcome outcome = troupe({"run", "--script", "tests/a.lua", "main.scene.json", "--script",
                                    "./tests/b.lua", "--headless", "--frames", "1"});

    EXPECT_EQ(outcome.out, "a\tnil\nactor\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("tests/b.lua:1: error: assertion failed"));
}

TEST_F(RunCommand, AnExtraScriptThatIsMissingOrOutsideTheProjectStopsTheRunBeforeItStarts) {
    folder.write("game/main.scene.json", R"({"entities": []})");
    folder.write("outside.lua", "print('ran')");
    const Outcome outcome = troupe({"run", "game/main.scene.json", "--frames", "1", "--script",
                                    "outside.lua", "--script", "game/absent.lua"});

    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.err, "outside.lua: error: this script is outside the project's folder\n"
                           "game/absent.lua: error: there is no such script\n");
}

} // namespace run_test
