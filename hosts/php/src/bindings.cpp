#include "bindings.hpp"

#include "values.hpp"

#include <array>
#include <span>
#include <utility>

namespace troupe::php {

namespace {

constexpr std::uint32_t public_static = ZEND_ACC_PUBLIC | ZEND_ACC_STATIC;
constexpr std::size_t max_quick_arguments = 8;

zend_class_entry* refusal_type = nullptr;
zend_class_entry* subscription_type = nullptr;

/// Which of a function's reserved pointers holds the number of its service.
int number_slot = 0;

/// Null, with an exception thrown, if services may not be called now.
Call* serving_call() {
    Call* call = Call::current();
    if (call == nullptr || !call->has_services()) {
        throw_refusal("a service was called after the script ended; use on_destroy");
        return nullptr;
    }
    return call;
}

void invoke(const TroupeRuntime& runtime, const TroupeService& service,
            std::span<const TroupeValue> arguments, zval& result) {
    std::array<TroupeValue, troupe_max_results> results;
    if (service.call(runtime.context, &service, arguments.data(), arguments.size(),
                     results.data()) == 0) {
        throw_refusal(runtime.error(runtime.context));
    } else if (service.result_count == 1) {
        write_value(results.front(), result);
    } else if (service.result_count > 1) {
        write_value(host::items_value(troupe_list, {results.data(), service.result_count}), result);
    }
}

[[gnu::noinline]] void invoke_with_any(Call& call, const TroupeService& service,
                                       std::span<zval> given, zval& result) {
    try {
        host::Arena arena;
        const std::span<TroupeValue> arguments = arena.items(given.size());

        for (std::size_t index = 0; index < given.size(); ++index) {
            const bool wants_function = index < service.parameter_count &&
                                        service.parameters[index].shape == troupe_shape_function;
            zval closure;
            if (wants_function && zend_is_callable(&given[index], 0, nullptr) &&
                make_closure(given[index], closure)) {
                arguments[index] = read_value(call, closure, arena);
                zval_ptr_dtor(&closure);
            } else {
                arguments[index] = read_value(call, given[index], arena);
            }
        }

        if (EG(exception) == nullptr) {
            invoke(call.runtime(), service, arguments, result);
        }
    } catch (const std::exception& error) {
        const std::string group = *service.group != '\0' ? service.group + std::string(".") : "";
        throw_refusal((group + service.name + ": " + error.what()).c_str());
    }
}

/// `Scalars` says that no parameter is a function, which a string may name.
template <bool Scalars>
void call_service(zend_execute_data* frame, zval* result) {
    Call* call = serving_call();
    const zend_internal_function& function = frame->func->internal_function;
    const auto number = reinterpret_cast<std::uintptr_t>(function.reserved[number_slot]);
    if (call == nullptr || number >= call->runtime().service_count) {
        return;
    }

    const std::span given(ZEND_CALL_ARG(frame, 1), ZEND_CALL_NUM_ARGS(frame));
    if (given.size() > function.num_args && (function.fn_flags & ZEND_ACC_VARIADIC) == 0) {
        zend_wrong_parameters_count_error(function.required_num_args, function.num_args);
        return;
    }

    std::array<TroupeValue, max_quick_arguments> arguments;
    bool quick = Scalars && given.size() <= arguments.size();
    for (std::size_t index = 0; quick && index < given.size(); ++index) {
        quick = read_scalar(given[index], arguments[index]);
    }

    const TroupeService& service = *call->runtime().services[number];
    if (quick) {
        invoke(call->runtime(), service, {arguments.data(), given.size()}, *result);
    } else {
        invoke_with_any(*call, service, given, *result);
    }
}

// What is not in the table

void all_properties(zend_execute_data*, zval* result) {
    Call& call = *Call::current();
    apply_declared_schema(call);
    if (Z_TYPE(call.instance().properties) == IS_ARRAY) {
        ZVAL_COPY(result, &call.instance().properties);
    } else {
        ZVAL_EMPTY_ARRAY(result);
    }
}

void one_property(zend_execute_data* frame, zval* result) {
    zend_string* name = nullptr;
    zval* fallback = &EG(uninitialized_zval);
    if (zend_parse_parameters(ZEND_CALL_NUM_ARGS(frame), "S|z", &name, &fallback) != SUCCESS) {
        return;
    }

    zval all;
    all_properties(frame, &all);
    const zval* found = zend_symtable_find(Z_ARR(all), name);
    ZVAL_COPY(result, found != nullptr && Z_TYPE_P(found) != IS_NULL ? found : fallback);
    zval_ptr_dtor_nogc(&all);
}

void cancel_subscription(zend_execute_data* frame, zval* result) {
    if (const Call* call = serving_call()) {
        const std::int64_t number = subscription_number(Z_OBJ(frame->This));
        ZVAL_BOOL(result, call->runtime().cancel(call->runtime().context, number) != 0);
    }
}

// clang-format off
ZEND_BEGIN_ARG_INFO_EX(no_parameters, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(property_parameters, 0, 0, 1)
    ZEND_ARG_INFO(0, name)
    ZEND_ARG_INFO_WITH_DEFAULT_VALUE(0, fallback, "null")
ZEND_END_ARG_INFO()
// clang-format on

zend_class_entry* declare_class(std::string_view name, const zend_function_entry* methods,
                                zend_class_entry* parent = nullptr) {
    zend_class_entry entry;
    INIT_CLASS_ENTRY_EX(entry, name.data(), name.size(), methods); // NOLINT(bugprone-*)
    return zend_register_internal_class_ex(&entry, parent);
}

zend_result start_extension(int, int) {
    number_slot = zend_get_resource_handle("troupe");
    refusal_type = declare_class("Troupe\\Exception", nullptr, spl_ce_RuntimeException);

    static const std::array<zend_function_entry, 2> methods{
        {{"cancel", cancel_subscription, no_parameters, 0, ZEND_ACC_PUBLIC}, {}}};
    subscription_type = declare_class("Troupe\\Subscription", methods.data());
    subscription_type->ce_flags |= ZEND_ACC_FINAL | ZEND_ACC_NOT_SERIALIZABLE;
    zend_declare_property_long(subscription_type, ZEND_STRL("number"), 0, ZEND_ACC_PRIVATE);
    return number_slot >= 0 ? SUCCESS : FAILURE;
}

std::string signature_of(const TroupeRuntime& runtime) {
    std::string signature;
    for (const TroupeService* service : std::span(runtime.services, runtime.service_count)) {
        signature.append(service->group).append(".").append(service->name).append("(");
        for (const auto& parameter : std::span(service->parameters, service->parameter_count)) {
            signature.append(parameter.name).append(":" + std::to_string(parameter.shape));
            signature.append(":" + std::to_string(parameter.flags) + ",");
        }
    }
    return signature;
}

} // namespace

const Bindings& Bindings::of(const TroupeRuntime& runtime) {
    static auto& all = *new std::map<std::string, Bindings>;
    const auto [entry, is_new] = all.try_emplace(signature_of(runtime));
    Bindings& bindings = entry->second;
    if (!is_new) {
        return bindings;
    }

    // Declaring a class enters it in a table, and needs an extension to belong to.
    HashTable elsewhere;
    zend_hash_init(&elsewhere, 0, nullptr, nullptr, true);
    HashTable* const classes = std::exchange(CG(class_table), &elsewhere);
    EG(current_module) = static_cast<zend_module_entry*>(
        zend_hash_str_find_ptr(&module_registry, ZEND_STRL("troupe")));

    bindings.add_class(runtime, "");
    for (const TroupeService* service : std::span(runtime.services, runtime.service_count)) {
        if (*service->group != '\0' && bindings.find(in_lower_case(service->group)) == nullptr) {
            bindings.add_class(runtime, service->group);
        }
    }

    EG(current_module) = nullptr;
    CG(class_table) = classes;
    zend_hash_destroy(&elsewhere);
    return bindings;
}

zend_class_entry* Bindings::find(std::string_view name) const {
    const auto found = classes_.find(name);
    return found != classes_.end() ? found->second : nullptr;
}

void Bindings::add_class(const TroupeRuntime& runtime, const std::string& group) {
    // PHP ignores case, and keeps the names that start with two underscores for itself.
    std::vector<zend_function_entry>& methods = methods_.emplace_back();
    std::map<std::string, std::uintptr_t> numbers;
    for (std::size_t number = 0; number < runtime.service_count; ++number) {
        const TroupeService& service = *runtime.services[number];
        if (service.group == group && !std::string_view(service.name).starts_with("__") &&
            numbers.emplace(in_lower_case(service.name), number).second) {
            methods.push_back(describe(service));
        }
    }

    if (group.empty() && !numbers.contains("property")) {
        methods.push_back({"property", one_property, property_parameters, 2, public_static});
    }
    if (group.empty() && !numbers.contains("properties")) {
        methods.push_back({"properties", all_properties, no_parameters, 0, public_static});
    }
    methods.emplace_back();

    zend_class_entry* type =
        declare_class(group.empty() ? "Troupe" : "Troupe\\" + group, methods.data());
    for (const auto& [name, number] : numbers) {
        void* method = zend_hash_str_find_ptr(&type->function_table, name.data(), name.size());
        static_cast<zend_internal_function*>(method)->reserved[number_slot] =
            reinterpret_cast<void*>(number); // NOLINT(performance-no-int-to-ptr): only a number.
    }

    const std::string name = in_lower_case(group);
    if (group.empty()) {
        classes_.insert({{"troupe", type}, {"rustic", type}});
        return;
    }

    // The SDK puts an underscore after a name that is a keyword.
    for (const char* space : {"", "troupe\\", "rustic\\"}) {
        classes_.insert({{space + name, type}, {space + name + "_", type}});
    }
}

zend_function_entry Bindings::describe(const TroupeService& service) {
    std::vector<zend_internal_arg_info>& parameters = parameters_.emplace_back(1);
    std::uintptr_t required = 0;
    bool takes_function = false;

    for (const auto& parameter : std::span(service.parameters, service.parameter_count)) {
        const bool variadic = (parameter.flags & troupe_variadic) != 0;
        required = (parameter.flags & troupe_omittable) != 0 ? required : parameters.size();
        takes_function |= parameter.shape == troupe_shape_function;

        // Null is what PHP passes for one that a named argument skips. Troupe fills it in.
        parameters.push_back({names_.emplace_back(parameter.name).c_str(),
                              ZEND_TYPE_INIT_NONE(variadic ? _ZEND_IS_VARIADIC_BIT : 0U), "null"});
    }

    // NOLINTNEXTLINE(performance-no-int-to-ptr): PHP keeps this count in the first name.
    parameters.front().name = reinterpret_cast<const char*>(required);
    return {names_.emplace_back(service.name).c_str(),
            takes_function ? call_service<false> : call_service<true>, parameters.data(),
            service.parameter_count, public_static};
}

zend_module_entry& troupe_extension() {
    static zend_module_entry extension{STANDARD_MODULE_HEADER,
                                       "troupe",
                                       nullptr,
                                       start_extension,
                                       nullptr,
                                       nullptr,
                                       nullptr,
                                       nullptr,
                                       nullptr,
                                       STANDARD_MODULE_PROPERTIES};
    return extension;
}

zend_class_entry* refusal_class() {
    return refusal_type;
}

void throw_refusal(const char* message) {
    zend_throw_exception(refusal_type, message, 0);
}

zend_class_entry* subscription_class() {
    return subscription_type;
}

std::int64_t subscription_number(zend_object* subscription) {
    const zval* number = OBJ_PROP_NUM(subscription, 0);
    return Z_TYPE_P(number) == IS_LONG ? Z_LVAL_P(number) : 0;
}

void make_subscription(std::int64_t number, zval& out) {
    object_init_ex(&out, subscription_type);
    ZVAL_LONG(OBJ_PROP_NUM(Z_OBJ(out), 0), number);
}

void apply_declared_schema(Call& call) {
    Instance& instance = call.instance();
    if (!instance.awaits_schema) {
        return;
    }

    const zval* schema = zend_hash_str_find_ind(&EG(symbol_table), ZEND_STRL("property_schema"));
    schema = schema != nullptr ? schema : zend_get_constant_str(ZEND_STRL("property_schema"));
    if (schema == nullptr) {
        return;
    }

    instance.awaits_schema = false;
    try {
        host::Arena arena;
        const TroupeValue declared = read_value(call, *schema, arena);
        TroupeValue complete{};
        if (call.runtime().apply_schema(call.runtime().context, &declared, &complete) == 0) {
            call.blame({.message = call.runtime().error(call.runtime().context)});
            return;
        }

        zval authored = instance.properties;
        write_value(complete, instance.properties);
        zval_ptr_dtor_nogc(&authored);
    } catch (const std::exception& error) {
        call.blame({.message = std::string("property_schema: ") + error.what()});
    }
}

} // namespace troupe::php
