#include "window/control_names.hpp"
#include "window/devices.hpp"
#include "window/frame_timing.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

namespace devices_test {

using namespace troupe;
using namespace troupe::detail;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

ControlChange down(const char* control) {
    return {control, {1, 0}};
}

ControlChange up(const char* control) {
    return {control, {0, 0}};
}

class DeviceEvents : public testing::Test {
protected:
    void key(Uint32 type, SDL_Scancode code) {
        SDL_Event event{};
        event.key = {.type = type, .keysym = {.scancode = code}};
        devices.handle(event);
    }

    std::vector<ControlChange> frame() {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            devices.handle(event);
        }
        std::vector<ControlChange> changes = devices.end_frame();
        for (const auto& [control, value] : changes) {
            input.set_control(control, value);
        }
        return changes;
    }

    SDL_Joystick* plug_in() {
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                    SDL_CONTROLLER_AXIS_MAX, 15, 0);
        SDL_Joystick* const gamepad = SDL_JoystickOpen(index);
        for (const int trigger :
             {SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_CONTROLLER_AXIS_TRIGGERRIGHT}) {
            SDL_JoystickSetVirtualAxis(gamepad, trigger, SDL_JOYSTICK_AXIS_MIN);
        }
        frame();
        return gamepad;
    }

    static void unplug(SDL_Joystick* gamepad) {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(gamepad)) {
                SDL_JoystickDetachVirtual(index);
                return;
            }
        }
    }

    Devices devices;
    Input input;
};

TEST(ControlNames, EveryButtonThatABindingMayNameIsOneOfSdlsAndTheReverse) {
    std::set<std::string> named;
    for (int code = 0; code < SDL_NUM_SCANCODES; ++code) {
        const auto keys = key_controls(static_cast<SDL_Scancode>(code));
        named.insert(keys.begin(), keys.end());
        named.insert(mouse_button_control(code));
        named.insert(gamepad_button_control(code));
    }
    named.erase("");

    std::set<std::string> known;
    for (const std::string_view control : known_controls()) {
        if (!control.starts_with("gamepad:axis:") && !control.starts_with("mouse:wheel") &&
            !is_stick(control)) {
            known.emplace(control);
        }
    }
    EXPECT_EQ(named, known);
    EXPECT_THAT(key_controls(SDL_SCANCODE_RALT), ElementsAre("key:right_alt", "key:alt"));
    EXPECT_THAT(key_controls(SDL_SCANCODE_F13), ElementsAre("key:f13"));
}

TEST_F(DeviceEvents, ATapWithinAFrameIsHeldForThatFrameAndTheNextTapIsAnother) {
    for (int tap = 0; tap < 2; ++tap) {
        key(SDL_KEYDOWN, SDL_SCANCODE_D);
        key(SDL_KEYUP, SDL_SCANCODE_D);
        const auto changes = frame();
        EXPECT_EQ(changes, (tap == 0 ? std::vector{down("key:d")}
                                     : std::vector{up("key:d"), down("key:d")}));
    }
    EXPECT_THAT(frame(), ElementsAre(up("key:d")));
}

TEST_F(DeviceEvents, AKeyThatRepeatsIsPressedOnceAndShiftIsDownWhileEitherIs) {
    key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT);
    frame();
    key(SDL_KEYDOWN, SDL_SCANCODE_LSHIFT);
    EXPECT_THAT(frame(), IsEmpty());

    key(SDL_KEYDOWN, SDL_SCANCODE_RSHIFT);
    key(SDL_KEYUP, SDL_SCANCODE_LSHIFT);
    EXPECT_THAT(frame(), UnorderedElementsAre(up("key:left_shift"), down("key:right_shift")));
}

TEST_F(DeviceEvents, AGamepadWorksFromWhenItIsPluggedInUntilItIsPulledOut) {
    SDL_Joystick* const gamepad = plug_in();

    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX, 3000);
    EXPECT_THAT(frame(), IsEmpty()) << "a stick at rest drifts that much";

    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(gamepad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
    SDL_JoystickSetVirtualButton(gamepad, SDL_CONTROLLER_BUTTON_A, 1);
    frame();

    EXPECT_NEAR(input.vector("move")[1], 1, 1e-6);
    EXPECT_NEAR(input.control("gamepad:axis:left_y")[0], 1, 1e-6);
    EXPECT_NEAR(input.control("gamepad:axis:right_trigger")[0], 0.5, 0.05);
    EXPECT_EQ(input.control("gamepad:south")[0], 1);

    unplug(gamepad);
    frame();
    EXPECT_FALSE(input.down("move"));
    EXPECT_EQ(input.control("gamepad:axis:right_trigger")[0], 0);
    EXPECT_EQ(input.control("gamepad:south")[0], 0);
}

TEST_F(DeviceEvents, TwoGamepadsActAsOne) {
    SDL_Joystick* const first = plug_in();
    SDL_Joystick* const second = plug_in();

    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -16'000);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_X, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_X, 1);
    frame();
    EXPECT_NEAR(input.vector("move")[0], 1, 1e-6);

    unplug(first);
    frame();
    EXPECT_NEAR(input.vector("move")[0], -0.4, 0.01);
    EXPECT_EQ(input.control("gamepad:west")[0], 1);
    unplug(second);
}

TEST(FrameTiming, JitterIsTakenOutAndNoTimeIsLostButInAStall) {
    constexpr double refresh = 1.0 / 60;
    std::mt19937 dice(1);
    std::uniform_real_distribution<double> jitter(-0.003, 0.003);

    FrameLengths lengths;
    for (int frame = 0; frame < 100; ++frame) {
        EXPECT_EQ(lengths.begin_frame(frame * refresh + jitter(dice), refresh), refresh);
    }
    EXPECT_EQ(lengths.begin_frame(60, refresh), FrameLengths::longest);

    double now = 60;
    double played = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        now += 0.02 + 6 * jitter(dice);
        played += lengths.begin_frame(now, refresh);
    }
    EXPECT_NEAR(played, now - 60, refresh / 2);
}

TEST(FrameTiming, TheLimiterSleepsOnlyWhenTheScreenDoesNotMakeItWait) {
    constexpr double refresh = 0.01;
    FrameLimiter limiter;
    double now = 5;

    for (int frame = 0; frame < 1000; ++frame) {
        now += refresh * 0.999;
        ASSERT_EQ(limiter.end_frame(now, refresh), 0);
    }

    const double start = now;
    for (int frame = 0; frame < 1000; ++frame) {
        now += limiter.end_frame(now, refresh);
    }
    EXPECT_NEAR(now - start, 1000 * refresh, 0.2);
}

} // namespace devices_test
