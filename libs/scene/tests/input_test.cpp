#include "live_world.hpp"

#include <troupe/scene/input.hpp>
#include <troupe/scene/replay.hpp>

#include <cmath>
#include <random>

namespace input_test {

using namespace troupe;
using live_world::fails_with;
using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;

constexpr InputVector held{1, 0};
constexpr InputVector let_go{0, 0};

Input input_with(ActionType type, std::vector<InputBinding> bindings) {
    return Input({{.name = "act", .type = type, .bindings = std::move(bindings)}});
}

TEST(InputActions, MoveIsWasdArrowsAndStickWithYUpAndNeverLongerThanOne) {
    Input input;

    input.set_control("key:w", held);
    EXPECT_THAT(input.vector("move"), ElementsAre(0, 1));

    input.set_control("key:left", held);
    EXPECT_THAT(input.vector("move"),
                ElementsAre(FloatEq(-std::sqrt(0.5F)), FloatEq(std::sqrt(0.5F))));

    input.set_control("key:down", held);
    input.set_control("gamepad:stick:left", {0.25F, 0});
    EXPECT_THAT(input.vector("move"), ElementsAre(-0.75F, 0));
    EXPECT_EQ(input.value("move"), 0.75F);
}

TEST(InputActions, AProjectsOwnMoveReplacesTheDefault) {
    Input input({{"move", ActionType::axis1d, {{.input = "key:j", .scale = -1}}}});
    input.set_control("key:w", held);
    input.set_control("key:j", held);

    EXPECT_THAT(input.vector("move"), ElementsAre(-1, 0));
}

TEST(InputActions, BindingsOfAnAxisAddUpWithinItsRange) {
    Input input = input_with(ActionType::axis1d, {{.input = "key:a", .scale = -1},
                                                  {.input = "key:b", .scale = 0.75F},
                                                  {.input = "key:c", .scale = 0.75F}});
    input.set_control("key:b", held);
    input.set_control("key:c", held);
    EXPECT_EQ(input.value("act"), 1);

    input.set_control("key:a", held);
    EXPECT_EQ(input.value("act"), 0.5F);
}

TEST(InputActions, ADeadzoneSwallowsSmallDeflectionsAndInvertTurnsTheRest) {
    Input input = input_with(ActionType::axis1d,
                             {{.input = "gamepad:axis:left_y", .deadzone = 0.5F, .invert = true}});

    input.set_control("gamepad:axis:left_y", {0.5F, 0});
    EXPECT_FALSE(input.down("act"));

    input.set_control("gamepad:axis:left_y", {0.75F, 0});
    EXPECT_EQ(input.value("act"), -0.5F);

    input.set_control("gamepad:axis:left_y", {-1, 0});
    EXPECT_EQ(input.value("act"), 1);
}

TEST(InputActions, AnUnknownActionIsAnErrorThatSuggestsAKnownOne) {
    EXPECT_THAT([] { return Input().down("mvoe"); }, fails_with("move"));
    EXPECT_THROW(Input().set_control("key:a", {NAN, 0}), Error);
}

/// Writes `f` for each fixed step and `u` for each update, in capitals if the action was pressed,
/// and followed by `^` if it was released.
class InputEdges : public live_world::LiveWorld {
protected:
    InputEdges() {
        input() = input_with(ActionType::button, {{.input = "key:z"}, {.input = "mouse:left"}});
        watch(Phase::fixed_update, "f", "F");
        watch(Phase::update, "u", "U");
    }

    Input& input() { return world.resource<Input>(); }

    std::string frame_of(double steps) {
        world.step(steps * world.clock().fixed_step());
        return std::exchange(seen_, {});
    }

private:
    void watch(Phase phase, const char* idle, const char* pressed) {
        world.add_system({.phase = phase}, [this, idle, pressed](World&, float) {
            seen_ += input().pressed("act") ? pressed : idle;
            seen_ += input().released("act") ? "^" : "";
        });
    }

    std::string seen_;
};

TEST_F(InputEdges, EachKindOfReaderSeesAPressOnceHoweverManyStepsAFrameHas) {
    input().set_control("key:z", held);
    EXPECT_EQ(frame_of(3), "FffU");
    EXPECT_EQ(frame_of(1), "fu");

    input().set_control("key:z", let_go);
    EXPECT_EQ(frame_of(0.5), "u^");
    EXPECT_EQ(frame_of(0.5), "f^u");
}

TEST_F(InputEdges, ATapWithinOneFrameIsNotLost) {
    input().set_control("key:z", held);
    input().set_control("key:z", let_go);

    EXPECT_EQ(frame_of(1), "F^U^");
    EXPECT_FALSE(input().down("act"));
}

TEST_F(InputEdges, ASecondBindingNeitherPressesNorReleasesAHeldAction) {
    input().set_control("key:z", held);
    frame_of(1);

    input().set_control("mouse:left", held);
    input().set_control("key:z", let_go);
    EXPECT_EQ(frame_of(1), "fu");
}

std::optional<InputReplay> replay_of(const std::string& text, Diagnostics& diagnostics) {
    return InputReplay::read(JsonDocument::parse(text, "keys.json", diagnostics)->root(),
                             diagnostics);
}

TEST(InputReplay, EntriesApplyOnTheirFramesInWhateverOrderTheyAreWritten) {
    Diagnostics diagnostics;
    const auto replay = replay_of(R"([
        {"frame": 3.0, "up": ["key:a"], "set": {"gamepad:stick:left": [0, 0.5]}}, // later
        {"frame": 1, "down": ["key:a"]},
    ])",
                                  diagnostics);
    ASSERT_TRUE(replay) << diagnostics.to_text();
    EXPECT_TRUE(diagnostics.empty());

    Input input;
    std::vector<InputVector> seen;
    for (std::uint64_t frame = 0; frame < 4; ++frame) {
        replay->apply(frame, input);
        seen.push_back(input.vector("move"));
    }
    EXPECT_THAT(seen,
                ElementsAre(let_go, InputVector{-1, 0}, InputVector{-1, 0}, InputVector{0, 0.5F}));
}

TEST(InputReplay, EveryFaultIsReportedAtItsPlace) {
    Diagnostics diagnostics;
    EXPECT_FALSE(replay_of(R"([{"down": ["key:a"]},
{"frame": -1},
{"frame": 1, "down": "key:a"},
{"frame": 2, "up": ["d"]},
{"frame": 3, "set": {"gamepad:axis:left_x": 2}},
{"frame": 4, "set": {"gamepad:stick:left": 1}},
{"frame": 5, "down": ["gamepad:stick:left"], "up": ["gamepad:stick:left"]},
8])",
                           diagnostics));

    std::vector<std::uint32_t> lines;
    for (const Diagnostic& fault : diagnostics.sorted()) {
        lines.push_back(fault.location.line);
    }
    EXPECT_THAT(lines, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8)) << diagnostics.to_text();
    EXPECT_FALSE(replay_of("{}", diagnostics));
}

TEST(InputReplay, AMisspeltKeyOrControlIsAWarningWithASuggestion) {
    Diagnostics diagnostics;
    EXPECT_TRUE(replay_of(R"([{"frame": 0, "dwon": [], "up": ["key:spaec"]}])", diagnostics));

    EXPECT_EQ(diagnostics.warning_count(), 2U);
    EXPECT_THAT(diagnostics.to_text(), HasSubstr("key:space"));
}

TEST(InputReplay, ARecordingsOwnKeysAreCheckedToo) {
    for (const char* entry :
         {R"("seconds": -1)", R"("seconds": "long")", R"("seconds": 1e9)", R"("end": 1)",
          R"("set": {"mouse:position": 3})", R"("down": ["mouse:world_position"])"}) {
        Diagnostics diagnostics;
        EXPECT_FALSE(replay_of(R"([{"frame": 0, )" + std::string(entry) + "}]", diagnostics));
        EXPECT_EQ(diagnostics.error_count(), 1U) << entry;
    }
}

TEST(InputRecorder, WhateverIsRecordedIsReplayedInOrderAndToTheBit) {
    struct Frame {
        std::vector<ControlChange> changes;
        std::optional<double> seconds;
    };

    std::mt19937 dice(7);
    const auto real = [&] { return std::uniform_real_distribution<float>(-1, 1)(dice); };
    const auto bit = [&] { return static_cast<float>(dice() % 2); };

    std::vector<Frame> frames(500);
    InputRecorder recorder;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        Frame& frame = frames[index];
        while (dice() % 5 != 0) {
            const ControlChange choices[] = {{"key:a", {bit(), 0}},
                                             {"mouse:left", {bit(), 0}},
                                             {"key:b", {real(), 0}},
                                             {"gamepad:axis:left_x", {bit(), 0}},
                                             {"gamepad:stick:left", {real(), real()}},
                                             {"mouse:position", {real() * 1e4F, real() * 1e-9F}}};
            frame.changes.push_back(choices[dice() % std::size(choices)]);
        }
        if (index >= 10) {
            frame.seconds = dice() % 2 == 0 ? 1.0 / 60 : std::abs(real()) / 7.0;
        }
        recorder.add(frame.changes);
        recorder.end_frame(frame.seconds);
    }

    Diagnostics diagnostics;
    const auto replay = replay_of(recorder.json(), diagnostics);
    ASSERT_TRUE(replay && diagnostics.empty()) << diagnostics.to_text();
    EXPECT_EQ(replay->length(), frames.size());

    for (std::size_t index = 0; index < frames.size(); ++index) {
        ASSERT_TRUE(std::ranges::equal(replay->changes(index), frames[index].changes)) << index;
        ASSERT_EQ(replay->seconds(index), frames[index].seconds) << index;
    }
}

TEST(MouseWheel, FramesAndFixedStepsEachSeeEveryNotchOnce) {
    World world;
    install_input(world);

    std::vector<InputVector> in_steps;
    world.add_system({.phase = Phase::fixed_update}, [&](World& running, float) {
        in_steps.push_back(running.resource<Input>().wheel());
    });

    auto& input = world.resource<Input>();
    for (const char* notch : {"mouse:wheel_up", "mouse:wheel_up", "mouse:wheel_left"}) {
        input.set_control(notch, held);
        input.set_control(notch, let_go);
    }

    world.step(0);
    EXPECT_EQ(input.wheel(), (InputVector{-1, 2}));
    world.step(2.0 / 60);
    EXPECT_EQ(input.wheel(), let_go);
    EXPECT_THAT(in_steps, ElementsAre(InputVector{-1, 2}, let_go));
}

TEST(Controls, ASuggestionSeesThroughCaseAbbreviationAndAMissingDevice) {
    const std::pair<const char*, const char*> slips[] = {
        {"key:D", "key:d"},          {"w", "key:w"},
        {"key:esc", "key:escape"},   {"Mouse:Left", "mouse:left"},
        {"keys:space", "key:space"}, {"gamepad:stik:left", "gamepad:stick:left"},
    };
    for (const auto& [slip, meant] : slips) {
        EXPECT_EQ(suggest_control(slip), "did you mean \"" + std::string(meant) + "\"?");
    }
    EXPECT_EQ(suggest_control("key:volume"), "");
}

} // namespace input_test
