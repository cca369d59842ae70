#include "project/project_settings.hpp"

#include "json/expect.hpp"
#include "project/migration_steps.hpp"

#include <fmt/core.h>

#include <limits>

namespace troupe::detail {
namespace {

using Names = std::initializer_list<std::string_view>;

class SettingsReader {
public:
    explicit SettingsReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    ProjectSettings read(JsonValue project) {
        section(project, "a project",
                {"$schema", "format_version", "name", "scenes", "main_scene", "simulation",
                 "physics", "scripting", "input", "components", "migrations"});

        expect(project["name"], JsonKind::string, "name", diagnostics_);
        expect(project["main_scene"], JsonKind::string, "main_scene", diagnostics_);
        read_scene_list(project["scenes"]);

        return {
            .name = std::string(project["name"].string()),
            .simulation = read_simulation(project["simulation"]),
            .physics = read_physics(project["physics"]),
            .scripting = read_scripting(project),
            .input_actions = read_input(project["input"]),
            .migrations = read_migration_steps(project["migrations"], diagnostics_),
        };
    }

private:
    bool section(JsonValue value, std::string_view what, Names keys) {
        warn_of_unknown_keys(value, keys, what, diagnostics_);
        return expect(value, JsonKind::object, what, diagnostics_);
    }

    template <class Whole>
    void read_whole(JsonValue value, std::string_view what, std::int64_t minimum,
                    std::int64_t maximum, Whole& result) {
        if (const auto whole = expect_integer(value, minimum, maximum, what, diagnostics_)) {
            result = static_cast<Whole>(*whole);
        }
    }

    template <class Real>
    void read_real(JsonValue value, std::string_view what, double minimum, double maximum,
                   Real& result) {
        const std::optional<double> number = expect_number(value, what, diagnostics_);
        if (number && (*number < minimum || *number > maximum)) {
            diagnostics_.error(value.position(),
                               fmt::format("{} must be from {} to {}", what, minimum, maximum));
        } else if (number) {
            result = static_cast<Real>(*number);
        }
    }

    std::vector<std::string> read_strings(JsonValue list, std::string_view what) {
        expect(list, JsonKind::array, what, diagnostics_);

        std::vector<std::string> strings;
        for (const JsonValue item : list.elements()) {
            if (expect(item, JsonKind::string, fmt::format("each of {}", what), diagnostics_)) {
                strings.emplace_back(item.string());
            }
        }
        return strings;
    }

    void read_scene_list(JsonValue scenes) {
        expect(scenes, JsonKind::array, "scenes", diagnostics_);
        for (const JsonValue scene : scenes.elements()) {
            if (section(scene, "an entry of scenes", {"id", "path"})) {
                required_string(scene, "id", "an entry of scenes", diagnostics_);
                required_string(scene, "path", "an entry of scenes", diagnostics_);
            }
        }
    }

    SimulationSettings read_simulation(JsonValue json) {
        section(json, "simulation",
                {"fixed_timestep", "random_seed", "maximum_fixed_steps_per_frame", "max_entities"});

        SimulationSettings settings;
        read_real(json["fixed_timestep"], "simulation.fixed_timestep", 1e-6, 3600,
                  settings.fixed_timestep);
        read_whole(json["random_seed"], "simulation.random_seed", 0,
                   std::numeric_limits<std::int64_t>::max(), settings.random_seed);
        read_whole(json["maximum_fixed_steps_per_frame"],
                   "simulation.maximum_fixed_steps_per_frame", 1, 1'000'000,
                   settings.maximum_fixed_steps_per_frame);
        read_whole(json["max_entities"], "simulation.max_entities", 1, (1 << 26) - 1,
                   settings.max_entities);
        return settings;
    }

    PhysicsSettings read_physics(JsonValue json) {
        section(json, "physics", {"gravity", "layers"});

        PhysicsSettings settings;
        if (auto gravity = settings.gravity;
            expect_numbers(json["gravity"], gravity, "physics.gravity", diagnostics_)) {
            settings.gravity = gravity;
        }

        expect(json["layers"], JsonKind::object, "physics.layers", diagnostics_);
        for (const JsonMember layer : json["layers"].members()) {
            settings.layers[std::string(layer.name)] =
                read_strings(layer.value, fmt::format("physics.layers.{}", layer.name));
        }
        return settings;
    }

    ScriptingSettings read_scripting(JsonValue project) {
        const JsonValue json = project["scripting"];
        section(json, "scripting",
                {"language", "entry", "modules", "time_budget_seconds", "memory_budget_mib"});

        ScriptingSettings settings;
        if (expect_choice(json["language"], Names{"lua54", "luajit"}, "scripting.language",
                          diagnostics_)) {
            settings.language = json["language"].string();
        }

        read_strings(json["modules"], "scripting.modules");
        expect(json["entry"], JsonKind::string, "scripting.entry", diagnostics_);
        for (const JsonValue script : global_scripts(project)) {
            settings.global_scripts.emplace_back(script.string());
        }

        read_real(json["time_budget_seconds"], "scripting.time_budget_seconds", 0.001, 86'400,
                  settings.time_budget_seconds);

        std::size_t mebibytes = settings.memory_budget_bytes >> 20U;
        read_whole(json["memory_budget_mib"], "scripting.memory_budget_mib", 1, 1 << 20, mebibytes);
        settings.memory_budget_bytes = mebibytes << 20U;
        return settings;
    }

    std::vector<InputAction> read_input(JsonValue json) {
        section(json, "input", {"actions"});
        expect(json["actions"], JsonKind::object, "input.actions", diagnostics_);

        std::vector<InputAction> actions;
        for (const JsonMember member : json["actions"].members()) {
            if (!section(member.value, "an input action", {"type", "bindings"})) {
                continue;
            }

            InputAction& action = actions.emplace_back(InputAction{std::string(member.name)});
            if (const auto type =
                    expect_choice(member.value["type"], Names{"button", "axis1d", "vector2"},
                                  "an action's type", diagnostics_)) {
                action.type = static_cast<ActionType>(*type);
            }

            expect(member.value["bindings"], JsonKind::array, "bindings", diagnostics_);
            for (const JsonValue binding : member.value["bindings"].elements()) {
                read_binding(binding, action);
            }
        }
        return actions;
    }

    void read_binding(JsonValue json, InputAction& action) {
        if (!section(json, "a binding", {"input", "scale", "vector", "deadzone", "invert"})) {
            return;
        }

        InputBinding binding;
        binding.scale = static_cast<float>(
            expect_number(json["scale"], "a binding's scale", diagnostics_).value_or(1));
        expect_numbers(json["vector"], binding.vector, "a binding's vector", diagnostics_);
        read_real(json["deadzone"], "a binding's deadzone", 0, 0.999, binding.deadzone);
        expect(json["invert"], JsonKind::boolean, "a binding's invert", diagnostics_);
        binding.invert = json["invert"].boolean();

        const JsonValue input = required_string(json, "input", "a binding", diagnostics_);
        binding.input = input.string();
        if (!input) {
            return;
        }

        // It is kept all the same, since a game may report controls of its own.
        if (!is_known_control(binding.input)) {
            const std::string hint = suggest_control(binding.input);
            diagnostics_.warning(
                input.position(), fmt::format("unknown input {}", json_quoted(binding.input)),
                hint.empty() ? "inputs look like key:a, mouse:left or gamepad:south" : hint);
        }
        action.bindings.push_back(std::move(binding));
    }

    Diagnostics& diagnostics_;
};

} // namespace

ProjectSettings read_project_settings(JsonValue project, Diagnostics& diagnostics) {
    return SettingsReader(diagnostics).read(project);
}

bool check_format_version(JsonValue file, Diagnostics& diagnostics) {
    const JsonValue version = file["format_version"];
    if (version.number() > scene_format_version) {
        diagnostics.error(version.position(),
                          fmt::format("format_version {} is newer than this Troupe, which reads {}",
                                      version.spelling(), scene_format_version),
                          "update Troupe to open this file");
        return false;
    }

    expect_integer(version, 1, scene_format_version, "format_version", diagnostics);
    return true;
}

JsonValue required_string(JsonValue object, std::string_view key, std::string_view what,
                          Diagnostics& diagnostics) {
    const JsonValue value = object[key];
    if (!value) {
        diagnostics.error(object.position(), fmt::format("{} has no \"{}\"", what, key));
    }
    return expect(value, JsonKind::string, key, diagnostics) ? value : JsonValue();
}

std::vector<JsonValue> global_scripts(JsonValue project) {
    std::vector<JsonValue> scripts;
    for (const JsonValue module : project["scripting"]["modules"].elements()) {
        scripts.push_back(module);
    }
    scripts.push_back(project["scripting"]["entry"]);

    std::erase_if(scripts, [](JsonValue script) { return script.string().empty(); });
    return scripts;
}

} // namespace troupe::detail
