// Plays a project as `troupe run --watch` does, with services and a hook of its own.
//
//     conformance_player FOLDER FRAMES
//     conformance_player FOLDER describe

#include <troupe/runtime.hpp>
#include <troupe/scene/component_data.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/script/scripts.hpp>

#include <cstdio>
#include <span>

namespace conformance {

using namespace troupe;
using Strings = std::vector<std::string>;

void show(const Value& value) {
    std::printf("%s\n", to_json(value).c_str());
}

template <class Range>
Value list_of(const Range& items) {
    return Value::Array(items.begin(), items.end());
}

void add_showing(ServiceTable& table) {
    const char* help = "Prints it as JSON.";
    table.add("Probe.show_boolean(value)", help, [](World&, bool value) { show(value); });
    table.add("Probe.show_integer(value)", help, [](World&, std::int64_t value) { show(value); });
    table.add("Probe.show_number(value)", help, [](World&, double value) { show(value); });
    table.add("Probe.show_string(value)", help,
              [](World&, std::string value) { show(std::move(value)); });
    table.add("Probe.show_value(value)", help, [](World&, const Value& value) { show(value); });
    table.add("Probe.show_strings(values)", help,
              [](World&, const Strings& values) { show(list_of(values)); });
    table.add("Probe.show_vec3(value)", help,
              [](World&, std::array<float, 3> value) { show(list_of(value)); });
    table.add("Probe.show_maybe_string(value)", help,
              [](World&, const std::optional<std::string>& value) {
                  show(value ? Value(*value) : Value());
              });
    table.add("Probe.show_handle(entity)", help, [](World&, const EntityName& entity) {
        const TroupeValue& given = entity.value();
        show(given.kind == troupe_number ? static_cast<std::int64_t>(given.number) : given.integer);
    });
}

void add_giving(ServiceTable& table) {
    table.add("Probe.largest_handle()", "The last generation of the last index.",
              [](World&) { return EntityHandle{Entity::from_bits((1ULL << 53U) - 1)}; });
    table.add("Probe.extreme(high)", "The greatest or least integer.", [](World&, bool high) {
        return high ? std::int64_t{INT64_MAX} : std::int64_t{INT64_MIN};
    });
    table.add("Probe.integer(value)", "Its argument.",
              [](World&, std::int64_t value) { return value; });
    table.add("Probe.number(value = 0.5)", "Its argument.",
              [](World&, double value) { return value; });
    table.add("Probe.text(value = 'none')", "Its argument.",
              [](World&, std::string value) { return value; });
    table.add("Probe.strings(values)", "Its argument.",
              [](World&, Strings values) { return values; });
    table.add("Probe.vec3(value)", "Its argument.",
              [](World&, std::array<float, 3> value) { return value; });
    table.add("Probe.value(value)", "Its argument.", [](World&, Value value) { return value; });
    table.add("Probe.several()", "Results of three types.",
              [](World&) { return std::tuple(true, 1.5, std::string("three")); });
    table.add("Probe.keywords(class, default, end, from)",
              "Help that ends comments: */ \"\"\" ?> ]] </summary> \\u000a \\",
              [](World&, int first, int, int, int last) { return first + last; });
}

void add_driving(ServiceTable& table) {
    const std::uint32_t hook = table.add_hook("on_probe(word)", "When Probe.poke is called.");
    table.add("Probe.poke(entity, word)", "Calls its `on_probe`.",
              [hook](World& world, Entity entity, std::string_view word) {
                  call_script_hook(world, entity, hook, word);
              });

    table.add("Probe.save_over(file, text_file)", "Saves a script, as an editor would.",
              [](World& world, std::string_view file, std::string_view text_file) {
                  const std::filesystem::path& root = project_of(world).root();
                  const auto saved = last_write_time(root / file) + std::chrono::seconds(1);
                  copy_file(root / text_file, root / file,
                            std::filesystem::copy_options::overwrite_existing);
                  last_write_time(root / file, saved);
              });
}

Value literal_of(const TroupeValue& value) {
    switch (value.kind) {
    case troupe_boolean:
        return value.integer != 0;
    case troupe_number:
        return value.number;
    case troupe_string:
        return std::string_view(value.text, value.size);
    default:
        return {};
    }
}

Value describe(std::span<const TroupeParameter> parameters) {
    Value::Array described;
    for (const TroupeParameter& parameter : parameters) {
        described.emplace_back(Value::Object{{"name", parameter.name},
                                             {"shape", std::int64_t{parameter.shape}},
                                             {"flags", std::int64_t{parameter.flags}},
                                             {"fallback", literal_of(parameter.fallback)}});
    }
    return described;
}

Value describe(const ServiceTable& table) {
    Value all = Value::Object{{"services", Value::Object()}, {"hooks", Value::Object()}};
    for (const TroupeService* service : table.all()) {
        all["services"][full_name(*service)] =
            Value::Object{{"parameters", describe({service->parameters, service->parameter_count})},
                          {"results", describe({service->results, service->result_count})}};
    }
    for (const TroupeHook& hook : table.hooks()) {
        all["hooks"][hook.name] = describe({hook.parameter, hook.parameter != nullptr ? 1U : 0U});
    }
    return all;
}

int play(const std::string& folder, const std::string& frames) {
    Diagnostics diagnostics;
    const auto runtime = Runtime::open(folder, diagnostics);
    if (!runtime) {
        throw Error(diagnostics.to_text());
    }

    ServiceTable& table = service_table(runtime->world());
    add_showing(table);
    add_giving(table);
    add_driving(table);
    if (frames == "describe") {
        show(describe(table));
        return 0;
    }

    if (!runtime->load(diagnostics)) {
        throw Error(diagnostics.to_text());
    }

    runtime->start();
    for (int frame = std::stoi(frames); frame > 0; --frame) {
        runtime->step();
        runtime->reload_scripts();
    }
    runtime->stop();
    return runtime->failures() == 0 ? 0 : 1;
}

} // namespace conformance

int main(int count, char** arguments) {
    try {
        return count == 3 ? conformance::play(arguments[1], arguments[2]) : 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
