#include "command.hpp"
#include "desktop.hpp"

#include <stb_image.h>

#include <csignal>
#include <optional>

namespace window_test {

using namespace command;
using desktop::eventually;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr std::uint32_t red = 0xff0000;
constexpr std::uint32_t blue = 0x0000ff;

/// A red square of side 2, at the origin of a blue world that is 10 high. In a frame of 200 by 100,
/// a unit is 10 pixels.
class Pictures : public Command {
protected:
    void write_square(std::string_view script) const {
        folder.write("actor.lua", script);
        folder.write("troupe.project.json", R"({"name": "Zoë's square", "input": {"actions": {
            "fire": {"type": "button", "bindings": [{"input": "mouse:left"}]}}}})");
        folder.write("scenes/main.scene.json", R"({"entities": [
            {"id": "camera", "components": {"Transform2D": {},
                "Camera2D": {"orthographic_size": 5, "clear_color": [0, 0, 1, 1]}}},
            {"id": "actor", "components": {"Transform2D": {},
                "Sprite": {"size": [2, 2], "color": [1, 0, 0, 1]},
                "LuaScript": {"module": "script://actor.lua"}}}]})");
    }

    /// The width, the height, and the colour at a place.
    std::tuple<int, int, std::uint32_t> look_at(const char* file, int x, int y) const {
        int width = 0;
        int height = 0;
        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load((folder.path() / file).c_str(), &width, &height, nullptr, 3),
            stbi_image_free);
        if (!pixels || x >= width || y >= height) {
            return {width, height, 0};
        }

        const stbi_uc* pixel = pixels.get() + std::ptrdiff_t{3} * (y * width + x);
        return {width, height, pixel[0] << 16 | pixel[1] << 8 | pixel[2]};
    }

    static constexpr const char* rising = R"(function on_fixed_update()
        local _, y = Transform2D.get_position()
        Transform2D.set_position(nil, 0, y + 0.25)
    end)";
};

TEST_F(Pictures, AScreenshotNeedsNoDisplayAndShowsTheLastFrame) {
    write_square(rising);
    const Outcome outcome = troupe(
        {"run", ".", "--headless", "--frames", "12", "--screenshot", "a.png", "--size", "200x100"});

    EXPECT_THAT(outcome.err, testing::MatchesRegex("troupe: 2 entities, 12 frames[^\n]*\n"));
    EXPECT_EQ(look_at("a.png", 100, 11), std::tuple(200, 100, red));
    EXPECT_EQ(look_at("a.png", 100, 31), std::tuple(200, 100, blue));

    EXPECT_EQ(troupe({"run", ".", "--frames", "0", "--screenshot", "b.png"}).status, 0);
    EXPECT_EQ(look_at("b.png", 640, 360), std::tuple(1280, 720, red));
}

TEST_F(Pictures, AScreenshotThatCannotBeTakenIsRefusedBeforeTheRun) {
    write_square("function on_start() print('started') end");
    const std::vector<std::string> run{"run", ".", "--headless", "--frames", "1"};
    const auto with_screenshot = [&](const char* file) {
        std::vector<std::string> arguments = run;
        arguments.insert(arguments.end(), {"--screenshot", file});
        return troupe(arguments);
    };

    EXPECT_THAT(with_screenshot("absent/a.png").err, HasSubstr("cannot write the screenshot"));

    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json", 1);
    const Outcome without_driver = with_screenshot("a.png");
    const Outcome without_either = troupe(run);
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");

    EXPECT_EQ(without_driver.status, 1);
    EXPECT_EQ(without_driver.out, "");
    EXPECT_THAT(without_driver.err, HasSubstr("libegl-mesa0"));
    EXPECT_EQ(without_either.status, 0);
}

class InAWindow : public Pictures {
protected:
    /// Returns once the first frame is on the screen.
    void play(const std::string& script, std::vector<std::string> flags = {}) {
        write_square(script);
        flags.insert(flags.begin(), {"run", ".", "--size", "200x100"});
        game.emplace(folder.path(), std::move(flags));

        screen.find_window("Zoë's square");
        ASSERT_TRUE(shows(1, 99, blue));
    }

    bool shows(int x, int y, std::uint32_t color) const {
        return eventually([&] { return screen.pixel(x, y) == color; });
    }

    Outcome close() {
        screen.press_close_button();
        return game->finish();
    }

    static constexpr const char* steered = R"(
        function on_fixed_update()
            local x, y = Transform2D.get_position()
            local right, up = Input.vector("move")
            Transform2D.set_position(nil, math.min(x + right / 4, 5), math.min(y + up / 4, 3))
        end
        function on_update()
            if Input.pressed("move") then print("pressed") end
            if Input.released("move") then print("released") end
        end
        function on_destroy() print("destroyed") end)";

    desktop::Desktop screen;
    std::optional<Process> game;
};

TEST_F(InAWindow, KeysMoveWhatIsOnTheScreenAndClosingStopsCleanly) {
    play(steered, {"--dump", "dump.json"});
    EXPECT_EQ(screen.pixel(100, 50), red);

    screen.act("keydown d keydown Up");
    EXPECT_TRUE(shows(158, 12, red));
    EXPECT_EQ(screen.pixel(100, 50), blue);

    const Outcome outcome = close();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "pressed\ndestroyed\n");
    EXPECT_TRUE(folder.has("dump.json"));
}

TEST_F(InAWindow, ATapWithinAFrameCountsAndLosingFocusLetsGo) {
    play(std::string(steered) + " function on_start() print('started') end");

    game->send(SIGSTOP);
    screen.act("key d");
    game->send(SIGCONT);
    ASSERT_TRUE(game->wait_for("pressed\nreleased\n"));

    screen.act("keydown w");
    ASSERT_TRUE(game->wait_for("released\npressed\n"));
    screen.take_focus_away();
    EXPECT_TRUE(game->wait_for("released\npressed\nreleased\n"));
}

TEST_F(InAWindow, TheMouseIsReportedOnTheScreenAndInTheWorldAtAnySize) {
    play(R"(local turned = 0
        function on_update()
            turned = turned + select(2, Input.mouse_wheel())
            if Input.pressed("fire") then
                local x, y = Input.mouse_position()
                local across, up = Input.mouse_world_position()
                print(("%g %g, %.1f %.1f, %g"):format(x, y, across, up, turned), Input.screen_size())
            end
        end)");

    screen.act("mousemove --window %w 150 20 click 4 click 4 click 4 click 5 click 1");
    ASSERT_TRUE(game->wait_for("\n"));

    screen.act("windowsize --sync %w 300 200");
    ASSERT_TRUE(shows(168, 118, red));
    screen.act("mousemove --window %w 50 140 click 1");
    ASSERT_TRUE(game->wait_for("300"));

    EXPECT_EQ(close().out,
              "150 20, 5.0 3.0, 2\t200.0\t100.0\n50 140, -5.0 -2.0, 2\t300.0\t200.0\n");
}

TEST_F(InAWindow, ARecordingReplaysToTheSameHashWithAWindowOrWithout) {
    play(R"(
        function on_fixed_update(dt)
            local x, y = Transform2D.get_position()
            Transform2D.set_position(nil, x + Input.vector("move") * dt, y + math.random() * 1e-3)
        end
        function on_update(dt)
            local turn = (Input.mouse_world_position() + Input.mouse_position()) * dt
            Transform2D.set_rotation(nil, Transform2D.get_rotation() + turn)
            if Input.released("fire") then print("fired", Clock.time()) end
        end)",
         {"--record", "keys.json", "--hash"});

    // A stall makes one frame far longer than the others.
    screen.act("keydown d mousemove --window %w 31 17 sleep 0.1");
    game->send(SIGSTOP);
    screen.act("sleep 0.1 keyup d key a");
    game->send(SIGCONT);
    screen.act("mousemove --window %w 140 77 click 1");
    ASSERT_TRUE(game->wait_for("fired"));
    const Outcome played = close();

    EXPECT_THAT(folder.read("keys.json"), HasSubstr("key:a"));
    EXPECT_EQ(troupe({"run", ".", "--input", "keys.json", "--hash", "--headless"}).out, played.out);

    screen.act("keydown d mousemove 400 300");
    EXPECT_EQ(troupe({"run", ".", "--input", "keys.json", "--hash", "--size", "64x64"}).out,
              played.out);
}

TEST_F(InAWindow, ACountedRunEndsInTheStateAndThePictureOfAHeadlessOne) {
    write_square(rising);
    const Outcome shown =
        troupe({"run", ".", "--frames", "12", "--hash", "--size=200x100", "--screenshot=a.png"});
    const Outcome unseen = troupe({"run", ".", "--frames", "12", "--hash", "--size=200x100",
                                   "--screenshot=b.png", "--headless"});

    EXPECT_THAT(shown.err, Not(HasSubstr("headless")));
    EXPECT_EQ(shown.out, unseen.out);
    EXPECT_EQ(look_at("a.png", 100, 11), std::tuple(200, 100, red));
    EXPECT_TRUE(folder.read("a.png") == folder.read("b.png"));
}

TEST_F(InAWindow, EachMissingAssetIsOneWarningAndHavingNoSoundDeviceIsNone) {
    folder.write("main.scene.json", R"({"entities": [{"id": "a", "components": {
        "Transform2D": {}, "Sprite": {"texture": "asset://face"},
        "AudioSource": {"clip": "asset://voice", "play_on_start": true}}}]})");
    setenv("SDL_AUDIODRIVER", "alsa", 1);
    setenv("AUDIODEV", "absent", 1);

    const Outcome outcome = troupe({"run", "main.scene.json", "--frames", "3", "--size", "64x64",
                                    "--screenshot", "a.png", "--no-scripts"});
    unsetenv("AUDIODEV");

    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("(main.scene.json[^\n]*warning[^\n]*\n"
                                                   "( [^\n]*\n)*){2}troupe: 1 entity[^\n]*\n"));
}

TEST_F(InAWindow, F3ShowsAnOverlayAndHidesItAgain) {
    play("");
    screen.act("key F3");
    EXPECT_TRUE(eventually([&] { return screen.pixel(20, 20) != blue; }));
    screen.act("key F3");
    EXPECT_TRUE(shows(20, 20, blue));
}

TEST_F(InAWindow, AWatchedScriptReloadsAndAnInterruptionStopsEvenAHiddenWindow) {
    play("", {"--watch"});
    folder.write("actor.lua", R"(function on_start() Transform2D.set_position(nil, -5, 0) end
                                 function on_destroy() print("destroyed") end)");
    EXPECT_TRUE(shows(50, 50, red));

    screen.act("windowunmap --sync %w");
    game->send(SIGINT);
    const Outcome outcome = game->finish();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "destroyed\n");
}

TEST_F(InAWindow, ANewProjectIsWonWithRealKeys) {
    ASSERT_EQ(troupe({"new", "meadow"}).status, 0);
    game.emplace(folder.path(), std::vector<std::string>{"run", "meadow", "--size", "160x90"});
    ASSERT_TRUE(game->wait_for("Collect"));
    screen.find_window("meadow");

    // Each coin is against a wall, so no delay here can carry the player past one.
    screen.act("keydown d");
    ASSERT_TRUE(game->wait_for("east"));
    screen.act("keydown w");
    ASSERT_TRUE(game->wait_for("corner"));
    screen.act("keyup d keydown a");
    EXPECT_THAT(game->finish().out, EndsWith("You win!\n"));
}

/// It takes as long as it does to play: about a minute and a half.
TEST_F(InAWindow, TheExampleGameIsPlayedToItsEndAsItIsHeadless) {
    const auto play_through = [&](const char* copy, const char* flag) {
        std::filesystem::copy(TROUPE_EXAMPLES "/lamplighter", folder.path() / copy,
                              std::filesystem::copy_options::recursive);
        remove_all(folder.path() / copy / "saves");

        // On a terminal it shows progress, and so is not taken to have hung.
        return Process(
                   folder.path() / copy,
                   {"run", ".", "--input=playthrough.input.json", "--frames=10000", "--hash", flag},
                   Streams::terminal_for_errors)
            .finish();
    };

    const Outcome shown = play_through("shown", "--size=64x36");
    EXPECT_EQ(shown.status, 0);
    EXPECT_THAT(shown.out, HasSubstr("The boats are coming home."));
    EXPECT_THAT(shown.err, Not(testing::ContainsRegex("headless|warning")));
    EXPECT_EQ(shown.out, play_through("unseen", "--headless").out);
}

} // namespace window_test
