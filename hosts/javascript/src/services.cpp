// Binds the tables of services and operations, and the rest of TroupeRuntime. Nothing here knows
// any service by name.

#include "natives.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

namespace troupe::javascript {

namespace {

constexpr int usual_argument_count = 8;

/// These move a loop off its batch.
constexpr std::array<std::string_view, 3> loop_operations{"next_rows", "next_batch", "close"};

Value call_service(const Host& host, const TroupeService& service,
                   std::span<const TroupeValue> arguments) {
    std::array<TroupeValue, troupe_max_results> results;
    host.expect_freedom();
    host.expect_success(service.call(host.runtime.context, &service, arguments.data(),
                                     arguments.size(), results.data()));

    if (service.result_count < 2) {
        return service.result_count == 0 ? Value() : from_troupe(host, results[0]);
    }
    return from_troupe(host,
                       host::items_value(troupe_list, {results.data(), service.result_count}));
}

[[gnu::noinline]] Value convert_and_call(Host& host, const TroupeService& service,
                                         Arguments given) {
    Outgoing outgoing(host);
    const std::span<TroupeValue> arguments = outgoing.items(given.size());
    for (std::size_t index = 0; index < given.size(); ++index) {
        arguments[index] = outgoing.convert(given[index]);
    }
    return call_service(host, service, arguments);
}

JSValue bind_service(JSContext* context, JSValue, int count, JSValue* given, int number) {
    return guarded(context, [&] {
        Host& host = Host::of(context);
        const TroupeService& service = *host.runtime.services[number];
        const auto size = static_cast<std::size_t>(count);

        // A call with only numbers needs nothing held for it.
        std::array<TroupeValue, usual_argument_count> arguments;
        bool simple = count <= usual_argument_count;
        for (std::size_t index = 0; simple && index < size; ++index) {
            simple = convert_simple(given[index], arguments[index]);
        }
        return simple ? call_service(host, service, {arguments.data(), size})
                      : convert_and_call(host, service, {given, size});
    });
}

JSValue bind_operation(JSContext* context, JSValue, int count, JSValue* given, int number) {
    return guarded(context, [&] {
        Host& host = Host::of(context);
        return convert_and_call(host, *host.runtime.entity_model->operations[number],
                                {given, static_cast<std::size_t>(count)});
    });
}

JSValue bind_loop_operation(JSContext* context, JSValue, int, JSValue* given, int number) {
    return guarded(context, [&] {
        Host& host = Host::of(context);
        std::int64_t loop = 0;
        checked(JS_ToInt64(context, &loop, given[0]));
        host.columns.recall_loop(loop);

        return call_service(host, *host.runtime.entity_model->operations[number],
                            std::array{host::integer_value(loop)});
    });
}

Value function_for(JSContext* context, JSCFunctionMagic* binding, const TroupeService& service,
                   std::size_t number) {
    if (number > std::numeric_limits<std::int16_t>::max()) {
        throw std::length_error("it binds at most 32768 services");
    }

    const JSCFunctionType function{.generic_magic = binding};
    const int least = binding == bind_loop_operation ? 1 : 0;
    return {context, JS_NewCFunction2(context, function.generic, service.name, least,
                                      JS_CFUNC_generic_magic, static_cast<int>(number))};
}

Value list_services(const Host& host) {
    JSContext* context = host.context;
    Value list = Value::new_array(context);

    for (std::uint32_t number = 0; number < host.runtime.service_count; ++number) {
        const TroupeService& service = *host.runtime.services[number];
        const Value entry = Value::new_object(context);
        entry.set("group", {context, service.group});
        entry.set("name", {context, service.name});
        entry.set("call", function_for(context, bind_service, service, number));
        list.set_at(number, entry);
    }
    return list;
}

Value list_operations(const Host& host) {
    const TroupeEntityModel& model = *host.runtime.entity_model;
    Value operations = Value::new_object(host.context);

    for (std::size_t number = 0; number < model.operation_count; ++number) {
        const TroupeService& operation = *model.operations[number];
        const bool moves_on = std::ranges::count(loop_operations, operation.name) != 0;
        operations.set(operation.name,
                       function_for(host.context, moves_on ? bind_loop_operation : bind_operation,
                                    operation, number));
    }
    return operations;
}

Value list_hooks(const Host& host) {
    Value names = Value::new_array(host.context);
    for (std::uint32_t hook = 0; hook < host.runtime.hook_count; ++hook) {
        names.set_at(hook, {host.context, host.runtime.hooks[hook].name});
    }
    return names;
}

Value print_text(Host& host, Arguments arguments) {
    const std::string text = to_text(host.context, arguments[0]);
    host.runtime.print(host.runtime.context, text.data(), text.size());
    return {};
}

Value inspect_value(Host& host, Arguments arguments) {
    struct Output {
        std::string text;
        bool failed = false;
    } output;

    const auto write = [](void* opaque, const char* text, std::size_t size) {
        Output& written = *static_cast<Output*>(opaque);
        try {
            written.text.append(text, size);
        } catch (const std::bad_alloc&) {
            written.failed = true;
        }
    };

    JS_PrintValue(host.context, write, &output, arguments[0], nullptr);
    return output.failed ? throw std::bad_alloc() : Value(host.context, output.text);
}

Value draw_random(Host& host, Arguments) {
    host.expect_freedom();
    const auto bits = static_cast<double>(host.runtime.random(host.runtime.context) >> 11U);
    return {host.context, JS_NewFloat64(host.context, bits * 0x1p-53)};
}

Value read_elapsed(Host& host, Arguments) {
    return {host.context, JS_NewFloat64(host.context, host.runtime.elapsed(host.runtime.context))};
}

Value cancel_subscription(Host& host, Arguments arguments) {
    std::int64_t number = 0;
    checked(JS_ToInt64(host.context, &number, arguments[0]));
    host.expect_freedom();
    return {host.context,
            JS_NewBool(host.context, host.runtime.cancel(host.runtime.context, number))};
}

Value apply_schema(Host& host, Arguments arguments) {
    Outgoing outgoing(host);
    const TroupeValue schema = outgoing.convert(arguments[0]);
    TroupeValue properties{};
    host.expect_success(host.runtime.apply_schema(host.runtime.context, &schema, &properties));
    return from_troupe(host, properties);
}

Value note_throw(Host& host, Arguments arguments) {
    host.failures.note_throw(arguments[0]);
    return {};
}

} // namespace

void add_service_natives(Host& host, const Value& native) {
    native.set("services", list_services(host));
    native.set("operations", list_operations(host));
    native.set("hooks", list_hooks(host));

    add_native<print_text>(host, native, "print", 1);
    add_native<inspect_value>(host, native, "inspect", 1);
    add_native<draw_random>(host, native, "random", 0);
    add_native<read_elapsed>(host, native, "elapsed", 0);
    add_native<cancel_subscription>(host, native, "cancel", 1);
    add_native<apply_schema>(host, native, "applySchema", 1);
    add_native<note_throw>(host, native, "noteThrow", 1);
}

} // namespace troupe::javascript
