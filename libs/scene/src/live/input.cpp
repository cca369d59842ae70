#include <troupe/scene/input.hpp>
#include <troupe/scene/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace troupe {
namespace {

InputAction default_move_action() {
    const auto key = [](const char* control, float x, float y) {
        return InputBinding{.input = control, .vector = {x, y}};
    };

    return {.name = "move",
            .type = ActionType::vector2,
            .bindings = {key("key:w", 0, 1),
                         key("key:a", -1, 0),
                         key("key:s", 0, -1),
                         key("key:d", 1, 0),
                         key("key:up", 0, 1),
                         key("key:left", -1, 0),
                         key("key:down", 0, -1),
                         key("key:right", 1, 0),
                         {.input = "gamepad:stick:left"}}};
}

/// In doubles, where no sum of squares of floats can overflow.
double input_length(double x, double y) {
    return std::sqrt(x * x + y * y);
}

/// What to multiply a control's deflection by.
double gain_of(const InputBinding& binding, double deflection) {
    if (deflection <= binding.deadzone || deflection == 0 || binding.deadzone >= 1) {
        return 0;
    }

    const double stretched = (deflection - binding.deadzone) / (1.0 - binding.deadzone);
    return stretched / deflection * binding.scale * (binding.invert ? -1 : 1);
}

/// Zero for a control that is not one of the wheel's.
InputVector notch_of(std::string_view control) {
    const auto is = [&](std::string_view name) { return control == name ? 1.0F : 0.0F; };
    return {is("mouse:wheel_right") - is("mouse:wheel_left"),
            is("mouse:wheel_up") - is("mouse:wheel_down")};
}

} // namespace

Input::Input(std::vector<InputAction> actions) {
    controls_.emplace(controls::screen_size, InputVector{1280, 720});
    actions.push_back(default_move_action());

    for (InputAction& action : actions) {
        const std::string name = action.name;
        actions_.try_emplace(name, ActionState{.action = std::move(action)});
    }
}

void Input::set_control(std::string_view control, InputVector value) {
    if (!std::isfinite(value[0]) || !std::isfinite(value[1])) {
        throw Error("the value of the control " + json_quoted(control) + " is not finite");
    }

    if (value[0] != 0 && this->control(control)[0] == 0) {
        const auto [right, up] = notch_of(control);
        for (Latch<InputVector>& latch : wheel_) {
            latch.next = {latch.next[0] + right, latch.next[1] + up};
        }
    }
    controls_.insert_or_assign(std::string(control), value);

    for (auto& [name, action] : actions_) {
        const bool was_down = action.value != InputVector{};
        action.value = sum(action.action);
        const bool is_down = action.value != InputVector{};

        for (Latch<Edges>& latch : action.edges) {
            latch.next.pressed |= is_down && !was_down;
            latch.next.released |= was_down && !is_down;
        }
    }
}

InputVector Input::control(std::string_view name) const {
    const auto found = controls_.find(name);
    return found != controls_.end() ? found->second : InputVector{};
}

InputVector Input::wheel() const {
    return wheel_[reader_].current;
}

bool Input::down(std::string_view action) const {
    return state(action).value != InputVector{};
}

bool Input::pressed(std::string_view action) const {
    return edges(action).pressed;
}

bool Input::released(std::string_view action) const {
    return edges(action).released;
}

float Input::value(std::string_view action) const {
    const ActionState& found = state(action);
    if (found.action.type != ActionType::vector2) {
        return found.value[0];
    }
    return std::min(1.0F, static_cast<float>(input_length(found.value[0], found.value[1])));
}

InputVector Input::vector(std::string_view action) const {
    return state(action).value;
}

const Input::ActionState& Input::state(std::string_view action) const {
    if (const auto found = actions_.find(action); found != actions_.end()) {
        return found->second;
    }

    std::vector<std::string_view> names;
    names.reserve(actions_.size());
    for (const auto& [name, unused] : actions_) {
        names.push_back(name);
    }

    const std::string hint = did_you_mean(action, names);
    throw Error("there is no input action " + json_quoted(action) + "; " +
                (hint.empty() ? "define it under input.actions in the project file" : hint));
}

const Input::Edges& Input::edges(std::string_view action) const {
    return state(action).edges[reader_].current;
}

InputVector Input::sum(const InputAction& action) const {
    double x = 0;
    double y = 0;

    for (const InputBinding& binding : action.bindings) {
        const auto control = controls_.find(binding.input);
        if (control == controls_.end()) {
            continue;
        }

        const auto [control_x, control_y] = control->second;
        const double deflection = input_length(control_x, control_y);
        const double gain = gain_of(binding, deflection);

        if (is_stick(binding.input)) {
            x += gain * (action.type == ActionType::button ? deflection : control_x);
            y += gain * control_y;
        } else if (action.type == ActionType::vector2) {
            x += gain * control_x * binding.vector[0];
            y += gain * control_x * binding.vector[1];
        } else {
            x += gain * control_x;
        }
    }

    if (action.type != ActionType::vector2) {
        const double least = action.type == ActionType::button ? 0 : -1;
        return {static_cast<float>(std::clamp(x, least, 1.0)), 0};
    }

    const double excess = std::max(1.0, input_length(x, y));
    return {static_cast<float>(x / excess), static_cast<float>(y / excess)};
}

void Input::begin_turn(Reader reader) {
    const auto advance = [](auto& latch) { latch.current = std::exchange(latch.next, {}); };

    reader_ = reader;
    advance(wheel_[reader]);
    for (auto& [name, action] : actions_) {
        advance(action.edges[reader]);
    }
}

void describe(Reflect<Input>& type) {
    type.name("troupe.Input").internal().transient();
}

void install_input(World& world) {
    // One short of the ends, which leaves a window room to report its controls first.
    constexpr int first = std::numeric_limits<int>::min() + 1;
    constexpr int last = std::numeric_limits<int>::max() - 1;

    world.emplace_resource<Input>();

    world.add_system(
        {.name = "input: frame", .phase = Phase::pre_update, .order = first},
        [](World& running, float) { running.resource<Input>().begin_turn(Input::frame); });

    world.add_system(
        {.name = "input: fixed step", .phase = Phase::fixed_update, .order = first},
        [](World& running, float) { running.resource<Input>().begin_turn(Input::fixed_step); });

    world.add_system(
        {.name = "input: end of fixed step", .phase = Phase::fixed_update, .order = last},
        [](World& running, float) { running.resource<Input>().reader_ = Input::frame; });
}

} // namespace troupe
