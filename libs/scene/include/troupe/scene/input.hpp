#pragma once

#include <troupe/ecs.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// A control's or an action's value. Only one with two axes has a y.
using InputVector = std::array<float, 2>;

enum class ActionType : std::uint8_t { button, axis1d, vector2 };

/// One control's share of an action.
struct InputBinding {
    /// `key:a`, `mouse:left`, `gamepad:south`, `gamepad:stick:left`, ...
    std::string input;

    float scale = 1;

    /// The direction in which a button or axis pushes a `vector2` action.
    InputVector vector{1, 0};

    /// Deflection up to this reads as none; the rest is stretched to fit.
    float deadzone = 0;

    bool invert = false;
};

/// Something that a player can do, and the controls that do it.
struct InputAction {
    std::string name;
    ActionType type = ActionType::button;
    std::vector<InputBinding> bindings;
};

/// One report to `Input::set_control`.
struct ControlChange {
    std::string control;
    InputVector value{};

    friend bool operator==(const ControlChange&, const ControlChange&) = default;
};

/// Controls that hold a pair of coordinates. A replay may set them, and no action binds to them.
namespace controls {

/// In pixels from the top left corner.
inline constexpr std::string_view mouse_position = "mouse:position";

/// What the pointer was over in the last frame that was drawn.
inline constexpr std::string_view mouse_world_position = "mouse:world_position";

/// In the same pixels. It is 1280 by 720 until a window says otherwise.
inline constexpr std::string_view screen_size = "screen:size";

} // namespace controls

/// Every control that a binding may name.
std::span<const std::string_view> known_controls();

bool is_known_control(std::string_view control);

/// A hint that names the known control most likely meant by an unknown one; empty if none is close.
std::string suggest_control(std::string_view control);

/// Whether the control has two axes.
inline bool is_stick(std::string_view control) {
    return control.starts_with("gamepad:stick:");
}

/// The controls as a window or a replay last reported them, and the actions they add up to.
/// A world resource. Asking about an action that is not defined throws.
class Input {
public:
    /// Unless `actions` has one, `move` is WASD, the arrows and the left stick, with +y up.
    explicit Input(std::vector<InputAction> actions = {});

    /// Reports a control: 1 or 0 for a button, a deflection for an axis, two for a stick.
    void set_control(std::string_view control, InputVector value);

    /// What was last reported, or zero.
    InputVector control(std::string_view name) const;

    /// How many notches the wheel has turned to the right and up, timed as `pressed` is. Each is a
    /// press of a control such as `mouse:wheel_up`.
    InputVector wheel() const;

    /// Whether the action's value is other than zero.
    bool down(std::string_view action) const;

    /// Whether the action went down since the last frame or, when asked during a fixed step, since
    /// the last fixed step. So both kinds of reader see a tap once, however short it is.
    bool pressed(std::string_view action) const;

    /// As `pressed`, for going up.
    bool released(std::string_view action) const;

    /// 0 to 1 for a button, -1 to 1 for an axis, and the length of a vector.
    float value(std::string_view action) const;

    /// The sum of the bindings, at most 1 long. Only a `vector2` action has a y.
    InputVector vector(std::string_view action) const;

private:
    friend void install_input(World& world);

    struct Edges {
        bool pressed = false;
        bool released = false;
    };

    /// What one kind of reader sees now, and what it will see on its next turn.
    template <typename Seen>
    struct Latch {
        Seen current{};
        Seen next{};
    };

    /// Indexes the latches.
    enum Reader : std::uint8_t { frame, fixed_step };

    struct ActionState {
        InputAction action;
        InputVector value{};
        std::array<Latch<Edges>, 2> edges{};
    };

    const ActionState& state(std::string_view action) const;
    const Edges& edges(std::string_view action) const;
    InputVector sum(const InputAction& action) const;
    void begin_turn(Reader reader);

    std::map<std::string, ActionState, std::less<>> actions_;
    std::map<std::string, InputVector, std::less<>> controls_;
    std::array<Latch<InputVector>, 2> wheel_{};
    Reader reader_ = frame;
};

void describe(Reflect<Input>& type);

/// Adds an `Input` with only the default action, and the systems that time its presses and
/// releases. `install_scene` calls it; assign to the resource to give it a project's actions.
void install_input(World& world);

} // namespace troupe
