#include "project/migration_steps.hpp"

#include "json/expect.hpp"
#include "project/project_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace troupe::detail {
namespace {

class MigrationReader {
public:
    MigrationReader(JsonValue json, Diagnostics& diagnostics)
        : json_(json), diagnostics_(diagnostics) {}

    MigrationStep read() {
        warn_of_unknown_keys(json_, keys, what, diagnostics_);
        read_version();

        const auto actions = std::span(keys).first<action_count>();
        const auto is_given = [&](std::string_view key) { return static_cast<bool>(json_[key]); };
        if (std::ranges::count_if(actions, is_given) != 1) {
            diagnostics_.error(json_.position(), "a migration does exactly one thing",
                               "give it rename_component, rename_field or remove_component");
            return step_;
        }

        const auto action = std::ranges::find_if(actions, is_given);
        step_.action = static_cast<Action>(action - actions.begin());
        step_.component = read_name(*action);

        if (step_.action != Action::remove_component) {
            step_.to = read_name("to");
        } else if (json_["to"]) {
            diagnostics_.error(json_["to"].position(), R"(remove_component takes no "to")");
        }
        if (step_.action == Action::rename_field && !step_.component.empty()) {
            split_off_field(json_[*action]);
        }
        return step_;
    }

private:
    using Action = MigrationStep::Action;

    static constexpr std::string_view what = "a migration";

    /// The first are the actions, in their order.
    static constexpr std::array<std::string_view, 5> keys{"rename_component", "rename_field",
                                                          "remove_component", "to", "version"};
    static constexpr std::size_t action_count = 3;

    void read_version() {
        if (!json_["version"]) {
            diagnostics_.error(json_.position(), R"(a migration has no "version")",
                               "count from 1, and give a new step a higher one than the last");
        }

        const auto version =
            expect_integer(json_["version"], 1, std::numeric_limits<std::uint32_t>::max(),
                           "a migration's version", diagnostics_);
        step_.version = static_cast<std::uint32_t>(version.value_or(1));
    }

    std::string read_name(std::string_view key) {
        const JsonValue name = required_string(json_, key, what, diagnostics_);
        if (name && name.string().empty()) {
            diagnostics_.error(name.position(), fmt::format("{} cannot be empty", key));
        }
        return std::string(name.string());
    }

    /// At the last dot, since a component's own name may have some.
    void split_off_field(JsonValue path) {
        const std::size_t dot = step_.component.rfind('.');
        if (dot == std::string::npos || dot == 0 || dot + 1 == step_.component.size()) {
            diagnostics_.error(path.position(), "rename_field needs a component and a field",
                               R"(write them as "Health.points")");
            return;
        }

        step_.field = step_.component.substr(dot + 1);
        step_.component.resize(dot);
        if (step_.to.find('.') != std::string::npos) {
            diagnostics_.error(json_["to"].position(), "a field stays in its component",
                               "give its new name alone");
        }
    }

    JsonValue json_;
    Diagnostics& diagnostics_;
    MigrationStep step_;
};

} // namespace

std::vector<MigrationStep> read_migration_steps(JsonValue list, Diagnostics& diagnostics) {
    constexpr std::size_t max_steps = 4096;

    expect(list, JsonKind::array, "migrations", diagnostics);
    if (list.size() > max_steps) {
        diagnostics.error(list.position(),
                          fmt::format("a project has at most {} migrations", max_steps));
        return {};
    }

    std::vector<MigrationStep> steps;
    for (const JsonValue json : list.elements()) {
        if (!expect(json, JsonKind::object, "each of migrations", diagnostics)) {
            continue;
        }

        Diagnostics found;
        MigrationStep step = MigrationReader(json, found).read();
        if (!found.has_errors()) {
            steps.push_back(std::move(step));
        }
        diagnostics.append(found);
    }
    return steps;
}

} // namespace troupe::detail
