#include "lifecycle/script_checker.hpp"

#include "lifecycle/property_schema.hpp"
#include "lifecycle/slips.hpp"
#include "scripting.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>

#include <algorithm>
#include <utility>

namespace troupe::detail {

namespace {

/// From 1; 0 if the file never mentions a schema.
std::uint32_t line_of_schema(const Source& source) {
    const std::size_t offset = source.code.find("property_schema");
    if (offset == std::string::npos) {
        return 0;
    }
    return 1 + static_cast<std::uint32_t>(std::count(source.text, source.text + offset, '\n'));
}

bool has_relative_reference(const World& world, const Instance& instance) {
    if (!instance.owner || instance.properties.kind() != Value::Kind::object) {
        return false;
    }

    return std::ranges::any_of(instance.properties.as_object(), [&](const Value::Member& property) {
        return property.value.kind() == Value::Kind::string &&
               find_reference(world, instance.owner, property.value.as_string()) !=
                   find_by_id(world, property.value.as_string());
    });
}

} // namespace

const Value& ScriptChecker::declared_schema(const Source& source) {
    Declared& known = declared_[source.name];
    Value& schema = known.schema;
    if (std::exchange(known.version, source.version) == source.version) {
        return schema;
    }

    schema = Value();
    if (line_of_schema(source) == 0) {
        return schema;
    }

    // A schema is a value, so the file must run. In a world of its own it can disturb nothing.
    World rehearsal;
    Diagnostics reported_elsewhere;
    rehearsal.set_error_handler([](const Error&) {});
    install_scene(rehearsal, system_.sources().project(), reported_elsewhere);
    install_script(rehearsal, {.on_output = [](std::string_view) {},
                               .on_error = [](const ScriptError&) {},
                               .host_folders = system_.options().host_folders});

    ScriptSystem& system = rehearsal.resource<Scripting>().system;
    system.services().imitate(system_.services());
    system.on_schema = [&](const Value& declared) { schema = declared; };

    const auto instance =
        std::make_shared<Instance>(rehearsal.spawn(), "script://" + source.name, Value());
    instance->entity_id = stable_id(rehearsal, instance->owner);

    // A top level that fails here may only be missing its scene.
    static_cast<void>(system.load(*instance));
    system.retire(*instance, Stage::ended);
    return schema;
}

std::vector<ScriptError> ScriptChecker::check(const std::string& module, const Value& properties) {
    Sources& sources = system_.sources();
    ScriptError place;
    std::vector<ScriptError> errors;
    const auto add = [&](const std::string& message, bool warning) {
        errors.push_back(
            {.file = place.file, .line = place.line, .message = message, .warning = warning});
    };

    try {
        const std::string& path = sources.locate(module);
        place.file = sources.project().root() / path;
        const Source& source = sources.script(path);
        if (std::optional<ScriptError> error = system_.compile(source)) {
            return {*error};
        }

        errors = find_stray_hooks(sources.project(), source, system_.services().hooks(), {});
        std::ranges::move(find_dead_uris(sources.project(), source), std::back_inserter(errors));

        const Value& declaration = declared_schema(source);
        if (declaration.is_null()) {
            return errors;
        }

        place.line = line_of_schema(source);
        const PropertySchema schema(declaration);

        // A wrong value is the fault of whatever attaches the script.
        place = {};
        for (const std::string& problem : schema.check(properties)) {
            add(problem, false);
        }
        for (const std::string& problem : schema.undeclared(properties)) {
            add(problem, true);
        }
        for (const std::string& uri : schema.assets(properties)) {
            if (const ResolvedFile found = sources.project().resolve(uri); !found) {
                add(found.problem, found.status != ResolvedFile::Status::outside_project);
            }
        }
    } catch (const Error& error) {
        add(error.what(), false);
    }
    return errors;
}

void ScriptChecker::warn_of_stray_hooks(const Instance& instance) {
    // One with no owner is also a module, whose functions are for others to call.
    if (!instance.owner || instance.script == nullptr) {
        return;
    }

    Sources& sources = system_.sources();
    const Source& source = sources.script(instance.path);
    if (std::exchange(versions_searched_[source.name], source.version) == source.version) {
        return;
    }

    for (const ScriptError& warning : find_stray_hooks(
             sources.project(), source, system_.services().hooks(), instance.script->hooks)) {
        system_.report(warning);
    }
}

void ScriptChecker::resolve_references(Instance& instance) {
    const World& world = system_.world();
    if (!has_relative_reference(world, instance)) {
        return;
    }

    try {
        Sources& sources = system_.sources();
        const Value& declaration = declared_schema(sources.script(sources.locate(instance.module)));
        if (!declaration.is_null()) {
            instance.properties = PropertySchema(declaration)
                                      .with_references(world, instance.owner, instance.properties);
        }
    } catch (const Error&) {
        // Loading the script meets the same fault, and reports it.
        return;
    }
}

} // namespace troupe::detail
