#include "scripting.hpp"
#include "services/services.hpp"

#include <troupe/scene/diagnostics.hpp>

#include <algorithm>
#include <sstream>

namespace troupe {

using detail::scripting_of;

namespace {

/// In the order of TroupeLifecycleHook.
void add_lifecycle_hooks(ServiceTable& table) {
    table.add_hook("on_create()", "Once, before any script that arrives with this one starts.");
    table.add_hook("on_enable()", "After `on_create`, and each time it is enabled again.");
    table.add_hook("on_start()", "Once, after the first `on_enable`.");
    table.add_hook("on_fixed_update(dt)", "In each fixed step.", troupe_shape_number);
    table.add_hook("on_update(dt)", "In each frame. `dt` is scaled, and 0 while paused.",
                   troupe_shape_number);
    table.add_hook("on_disable()", "When it or an ancestor is disabled, and before `on_destroy`.");
    table.add_hook("on_destroy()", "Once, when the script ends. Its entity may be gone.");
}

void add_script_systems(World& world, detail::Scripting& scripting) {
    // Hooks get the clock's own doubles, so that sixty frames of a script's `dt` make a second.
    world.add_system(
        {.name = "Scripts: on_fixed_update", .phase = Phase::fixed_update, .order = script_order},
        [&](World& stepping, float) {
            scripting.lifecycle.run_pass(troupe_on_fixed_update, stepping.clock().fixed_step());
        });

    world.add_system({.name = "Scripts: events and timers", .order = script_order},
                     [&](World&, float) {
                         scripting.lifecycle.settle();
                         scripting.events.run();
                         scripting.timers.run();
                     });

    world.add_system({.name = "Scripts: on_update", .order = script_order},
                     [&](World& stepping, float) {
                         scripting.lifecycle.run_pass(troupe_on_update, stepping.clock().delta());
                     });

    world.add_system({.name = "Scripts: clean-up", .phase = Phase::cleanup},
                     [&](World&, float) { scripting.lifecycle.settle(); });
}

} // namespace

std::string to_text(const ScriptError& error) {
    std::string text;
    if (!error.file.empty()) {
        text = display_name(error.file) +
               (error.line != 0 ? ":" + std::to_string(error.line) : "") + ": ";
    }

    text += (error.warning ? "warning: " : "error: ") + error.message;
    if (!error.entity.empty()) {
        // The message may go on to quote another file.
        text.insert(std::min(text.find('\n'), text.size()),
                    " (in the script of '" + error.entity + "')");
    }
    if (error.old_version_kept) {
        text += "\n    the version that was running goes on";
    }

    std::istringstream trace(error.trace);
    for (std::string line; std::getline(trace, line);) {
        text += "\n    " + line;
    }

    // Ids and messages come from files, and must not steer the terminal.
    for (char& character : text) {
        const auto code = static_cast<unsigned char>(character);
        character = (code < 0x20 && character != '\n') || code == 0x7F ? ' ' : character;
    }
    return text;
}

void install_script(World& world, ScriptOptions options) {
    if (world.try_resource<detail::Scripting>() != nullptr) {
        throw Error("install_script has already been called for this world");
    }

    auto& scripting = world.emplace_resource<detail::Scripting>(world, std::move(options));
    add_script_systems(world, scripting);

    ServiceTable& table = scripting.system.services();
    add_lifecycle_hooks(table);
    detail::add_builtin_services(table);
    table.add("entity_id()", "The stable id of the running script's entity; nil if it has none.",
              [](ServiceCall& call) -> std::optional<std::string_view> {
                  if (!call.owner()) {
                      return std::nullopt;
                  }
                  return call.system().running()->entity_id;
              });
}

bool is_script_file(const std::filesystem::path& file) {
    return detail::find_language(file, "lua54") != nullptr;
}

ServiceTable& service_table(World& world) {
    return scripting_of(world).system.services();
}

void start_scripts(World& world) {
    scripting_of(world).lifecycle.start();
}

void settle_scripts(World& world) {
    scripting_of(world).lifecycle.settle();
}

void call_script_hook(World& world, Entity entity, std::uint32_t hook, const Value& argument) {
    detail::Scripting& scripting = scripting_of(world);
    const std::span<const TroupeHook> hooks = scripting.system.services().hooks();
    if (hook < troupe_lifecycle_hook_count || hook >= hooks.size()) {
        throw Error("no hook has been added under the number " + std::to_string(hook));
    }

    const TroupeParameter* parameter = hooks[hook].parameter;
    if (parameter == nullptr) {
        if (!argument.is_null()) {
            throw Error(std::string(hooks[hook].name) + " takes no argument");
        }
        scripting.lifecycle.send(entity, hook, nullptr);
        return;
    }

    const TroupeValue value = parameter->shape == troupe_shape_number
                                  ? detail::number_value(argument.as_real())
                                  : detail::text_value(argument.as_string());
    scripting.lifecycle.send(entity, hook, &value);
}

void stop_scripts(World& world) {
    scripting_of(world).lifecycle.stop();
}

std::size_t reload_scripts(World& world) {
    return scripting_of(world).lifecycle.reload();
}

std::vector<ScriptError> check_script(World& world, std::string_view module,
                                      const Value& properties) {
    return scripting_of(world).checker.check(std::string(module), properties);
}

std::size_t script_failures(const World& world) {
    const auto* scripting = world.try_resource<detail::Scripting>();
    return scripting != nullptr ? scripting->system.failures() : 0;
}

} // namespace troupe
