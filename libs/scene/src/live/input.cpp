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

} // namespace

Input::Input(std::vector<InputAction> actions) {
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
    controls_.insert_or_assign(std::string(control), value);

    for (auto& [name, action] : actions_) {
        const bool was_down = action.value != InputVector{};
        action.value = sum(action.action);
        const bool is_down = action.value != InputVector{};

        for (Latch* latch : {&action.frame, &action.fixed_step}) {
            latch->next.pressed |= is_down && !was_down;
            latch->next.released |= was_down && !is_down;
        }
    }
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
    const ActionState& found = state(action);
    return (in_fixed_step_ ? found.fixed_step : found.frame).current;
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

void Input::advance(Latch ActionState::* reader) {
    for (auto& [name, action] : actions_) {
        Latch& latch = action.*reader;
        latch.current = std::exchange(latch.next, {});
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

    world.add_system({.name = "input: frame", .phase = Phase::pre_update, .order = first},
                     [](World& running, float) {
                         auto& input = running.resource<Input>();
                         input.in_fixed_step_ = false;
                         input.advance(&Input::ActionState::frame);
                     });

    world.add_system({.name = "input: fixed step", .phase = Phase::fixed_update, .order = first},
                     [](World& running, float) {
                         auto& input = running.resource<Input>();
                         input.in_fixed_step_ = true;
                         input.advance(&Input::ActionState::fixed_step);
                     });

    world.add_system(
        {.name = "input: end of fixed step", .phase = Phase::fixed_update, .order = last},
        [](World& running, float) { running.resource<Input>().in_fixed_step_ = false; });
}

} // namespace troupe
