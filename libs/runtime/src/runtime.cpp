#include "player_services.hpp"
#include "save_slots.hpp"
#include "saved_values.hpp"

#include <troupe/runtime/runtime.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>
#include <troupe/script/scripts.hpp>
#include <troupe/snapshot/migrations.hpp>
#include <troupe/space/install.hpp>
#include <troupe/space/pose.hpp>

#ifdef TROUPE_HAS_PHYSICS
#include <troupe/physics/install.hpp>
#endif

#include <cstdio>
#include <limits>
#include <utility>

namespace troupe {
namespace {

WorldOptions world_options_for(const Project& project, const RuntimeOptions& options) {
    const SimulationSettings& simulation = project.settings().simulation;
    return {.max_entities = simulation.max_entities,
            .seed = options.seed.value_or(simulation.random_seed),
            .executor = options.executor};
}

void add_migrations(World& world, std::span<const MigrationStep> steps) {
    for (const MigrationStep& step : steps) {
        switch (step.action) {
        case MigrationStep::Action::rename_component:
            migrations(world).rename_component(step.version, step.component, step.to);
            break;
        case MigrationStep::Action::rename_field:
            migrations(world).rename_field(step.version, step.component, step.field, step.to);
            break;
        case MigrationStep::Action::remove_component:
            migrations(world).remove_component(step.version, step.component);
            break;
        }
    }
}

/// Leaves out, and reports, the files that are not scripts of the project.
std::vector<std::string> script_uris(const Project& project,
                                     std::span<const std::filesystem::path> files,
                                     Diagnostics& diagnostics) {
    std::vector<std::string> uris;
    for (const std::filesystem::path& file : files) {
        std::error_code ignored;
        const std::string uri =
            "script://" +
            proximate(absolute(file, ignored), project.root(), ignored).generic_string();

        if (!is_regular_file(file, ignored)) {
            diagnostics.file_error(file, "there is no such script");
        } else if (!project.resolve(uri)) {
            diagnostics.file_error(file, "this script is outside the project's folder");
        } else {
            uris.push_back(uri);
        }
    }
    return uris;
}

std::string as_lines(std::string text) {
    if (!text.ends_with('\n')) {
        text += '\n';
    }
    return text;
}

} // namespace

std::unique_ptr<Runtime> Runtime::open(const std::filesystem::path& path, Diagnostics& diagnostics,
                                       RuntimeOptions options) {
    Diagnostics found;
    std::unique_ptr<Runtime> runtime;

    if (std::optional<Project> project = Project::open(path, found)) {
        runtime.reset(new Runtime(std::move(*project), found, std::move(options)));
        runtime->project_is_sound_ = !found.has_errors();
    }

    diagnostics.append(found);
    return runtime;
}

Runtime::Runtime(Project project, Diagnostics& diagnostics, RuntimeOptions options)
    : options_(std::move(options)), world_(world_options_for(project, options_)) {
    if (!options_.on_problem) {
        options_.on_problem = [](std::string_view text) {
            std::fwrite(text.data(), 1, text.size(), stderr);
        };
    }

    world_.set_error_handler([this](const Error& error) {
        ++failures_;
        options_.on_problem(as_lines(std::string("error: ") + error.what()));
    });

    const SimulationSettings& simulation = project.settings().simulation;
    world_.clock().set_fixed_step(simulation.fixed_timestep);
    world_.clock().set_max_fixed_steps(simulation.maximum_fixed_steps_per_frame);

    install_space(world_);
    if (options_.declare_components) {
        options_.declare_components(world_);
    }
    add_migrations(world_, project.settings().migrations);
    install_scene(world_, std::move(project), diagnostics, {.require_scripts = options_.scripts});

    // Even with scripts off, so that a game can add its services without asking.
    install_script(world_, {.on_output = options_.on_output,
                            .on_error = [this](const ScriptError& error) { report(error); },
                            .host_folders = options_.host_folders,
                            .extra_scripts = script_uris(project_of(world_), options_.extra_scripts,
                                                         diagnostics)});

    const std::filesystem::path saves =
        options_.save_folder.empty() ? project_of(world_).root() / "saves" : options_.save_folder;
    detail::install_save_slots(world_, saves);
    detail::install_saved_values(world_, saves / "values.json");
    detail::install_player_services(world_);

#ifdef TROUPE_HAS_PHYSICS
    install_physics(world_, project_of(world_).settings().physics);
    install_physics_services(world_);
#endif

    // Whatever draws or inspects the frame then reads every pose from the cache.
    world_.add_system(
        {.name = "poses", .phase = Phase::post_update, .order = std::numeric_limits<int>::max()},
        [](World& world, float) { propagate(world); });
}

bool Runtime::load(Diagnostics& diagnostics) {
    if (is_open_on_a_script()) {
        diagnostics.file_error(project_of(world_).opened_file(), "a script cannot be played alone",
                               "name its project's folder, or a scene that attaches it");
        return false;
    }
    return project_is_sound_ && load_start_scene(world_, diagnostics).has_value();
}

void Runtime::start() {
    started_ = true;
    if (options_.scripts) {
        start_scripts(world_);
        report_warnings();
    }
    warn_of_unknown_data();
}

void Runtime::replay(InputReplay input) {
    replay_ = std::move(input);
}

void Runtime::step(double seconds) {
    if (replay_) {
        replay_->apply(frames_, world_.resource<Input>());
    }

    ++frames_;
    world_.step(seconds);
    report_warnings();

    write_requested_saves();
    if (load_requested_save()) {
        return;
    }

    Diagnostics diagnostics;
    const bool changed = apply_scene_change(world_, diagnostics);
    report(diagnostics);

    if (changed && options_.scripts) {
        settle_scripts(world_);
        report_warnings();
    }
}

void Runtime::step() {
    const std::optional<double> recorded = replay_ ? replay_->seconds(frames_) : std::nullopt;
    step(recorded.value_or(world_.clock().fixed_step()));
}

std::size_t Runtime::reload_scripts() {
    // Set aside, since what has just been reloaded starts, and may fail, before the call returns.
    auto before = std::exchange(failures_by_line_, {});
    const std::size_t count = options_.scripts ? troupe::reload_scripts(world_) : 0;
    if (count == 0) {
        failures_by_line_ = std::move(before);
    }
    return count;
}

void Runtime::stop() {
    started_ = false;
    if (options_.scripts) {
        stop_scripts(world_);
        report_warnings();
    }
    write_requested_saves();
}

bool Runtime::quit_requested() const {
    const auto* messages = world_.try_resource<Outbox>();
    return messages != nullptr && messages->quit;
}

std::size_t Runtime::failures() const {
    return failures_ + script_failures(world_);
}

bool Runtime::is_open_on_a_script() const {
    return is_script_file(project_of(world_).opened_file());
}

void Runtime::report(const Diagnostics& diagnostics) {
    if (diagnostics.has_errors()) {
        ++failures_;
        options_.on_problem(diagnostics.to_text());
        return;
    }

    // A prefab may be placed every frame, and its warnings are worth giving once.
    for (const Diagnostic& warning : diagnostics.sorted()) {
        if (warnings_given_.size() < Diagnostics::max_kept) {
            if (const auto [text, is_new] = warnings_given_.insert(to_text(warning)); is_new) {
                options_.on_problem(*text);
            }
        }
    }
}

void Runtime::report(const ScriptError& error) {
    // One slip in a prefab's script stops every instance, and would scroll all else away.
    constexpr std::size_t most_shown = 3;
    const std::size_t count =
        error.warning || error.line == 0 ? 1 : ++failures_by_line_[{error.file, error.line}];

    if (count <= most_shown) {
        options_.on_problem(as_lines(to_text(error)));
    } else if (count == most_shown + 1) {
        options_.on_problem(display_name(error.file) + ':' + std::to_string(error.line) +
                            ": note: more scripts have failed here, and are only counted\n");
    }
}

void Runtime::report_warnings() {
    if (Diagnostics& warnings = outbox(world_).warnings; !warnings.empty()) {
        report(std::exchange(warnings, {}));
    }
}

} // namespace troupe
