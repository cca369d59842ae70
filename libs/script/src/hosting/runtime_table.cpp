// What Troupe offers a host, as the C functions of TroupeRuntime.

#include "hosting/script_system.hpp"
#include "lifecycle/property_schema.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/script/language_sdk.hpp>

#include <cstdio>

namespace troupe::detail {

namespace {

void print_for_host(TroupeContext* context, const char* text, std::size_t size) noexcept {
    if (const auto& on_output = context->system().options().on_output) {
        on_output({text, size});
    } else {
        std::fwrite(text, 1, size, stdout);
    }
}

int read_module_for_host(TroupeContext* context, const char* path,
                         const TroupeSource** source) noexcept {
    ScriptSystem& system = context->system();
    try {
        if (Instance* running = system.running()) {
            running->requires_modules = true;
        }
        *source = system.sources().module(path);
        return 1;
    } catch (...) {
        return system.refuse();
    }
}

int begin_module_for_host(TroupeContext* context, const TroupeSource* source) noexcept {
    try {
        context->system().begin_module(*source);
        return 1;
    } catch (...) {
        return context->system().refuse();
    }
}

/// A language with no literal for nested data gives JSON.
Value read_declaration(const TroupeValue& declared) {
    if (declared.kind != troupe_string) {
        return to_data(declared);
    }

    Diagnostics diagnostics;
    const auto document =
        JsonDocument::parse(std::string(text_of(declared)), "property_schema", diagnostics);
    if (diagnostics.has_errors()) {
        const Diagnostic fault = diagnostics.sorted().front();
        throw Error("property_schema is not JSON, at " + std::to_string(fault.location.line) + ":" +
                    std::to_string(fault.location.column) + " of its text: " + fault.message);
    }
    return to_value(document->root());
}

int apply_schema_for_host(TroupeContext* context, const TroupeValue* declared,
                          TroupeValue* properties) noexcept {
    ScriptSystem& system = context->system();
    try {
        const Value declaration = read_declaration(*declared);
        if (system.on_schema) {
            system.on_schema(declaration);
        }

        const PropertySchema schema(declaration);
        const Instance& instance = *system.running();
        std::string problems;
        for (const std::string& problem : schema.check(instance.properties)) {
            problems += (problems.empty() ? "" : "; ") + problem;
        }
        if (!problems.empty()) {
            throw Error(problems);
        }

        const Value complete = schema.complete(system.world(), instance.owner, instance.properties);
        system.results().reset();
        *properties = system.results().data(complete);
        return 1;
    } catch (...) {
        return system.refuse();
    }
}

int sdk_for_host(TroupeContext* context, const char* name, TroupeValue* files) noexcept {
    ScriptSystem& system = context->system();
    try {
        Value texts = Value::Object();
        for (GeneratedFile& file : language_sdk(system.world(), name)) {
            texts[file.path] = std::move(file.text);
        }

        system.results().reset();
        *files = system.results().data(texts);
        return 1;
    } catch (...) {
        return system.refuse();
    }
}

} // namespace

TroupeRuntime ScriptSystem::runtime_table() {
    const ScriptingSettings& settings = sources_.project().settings().scripting;
    return {
        .size = sizeof(TroupeRuntime),
        .host_number = static_cast<std::uint32_t>(hosts_.size()),
        .context = &context_,
        .root = root_.c_str(),
        .time_budget = settings.time_budget_seconds,
        .memory_budget = settings.memory_budget_bytes,
        .services = services_.all().data(),
        .service_count = services_.all().size(),
        .hooks = services_.hooks().data(),
        .hook_count = services_.hooks().size(),
        .entity_model = entity_model_,
        .error = [](TroupeContext* context) { return context->system().refusal_.c_str(); },
        .print = print_for_host,
        .read_module = read_module_for_host,
        .begin_module = begin_module_for_host,
        .end_module = [](TroupeContext* context,
                         int succeeded) { context->system().end_module(succeeded != 0); },
        .apply_schema = apply_schema_for_host,
        .overdue =
            [](TroupeContext* context) { return context->system().watchdog_.overdue() ? 1 : 0; },
        .cancel =
            [](TroupeContext* context, std::int64_t subscription) {
                return context->system().cancel(subscription) ? 1 : 0;
            },
        .random = [](TroupeContext* context) { return context->world().random()(); },
        .seed_random = [](TroupeContext* context,
                          std::uint64_t seed) { context->world().random() = Random(seed); },
        .elapsed = [](TroupeContext* context) { return context->world().clock().time(); },
        .sdk = sdk_for_host,
    };
}

} // namespace troupe::detail
