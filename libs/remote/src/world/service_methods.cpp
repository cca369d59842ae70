// Makes a method of each row of the service table. Nothing here knows any service by name.

#include "world/world_methods.hpp"

#include <troupe/script/scripts.hpp>
#include <troupe/script/tooling.hpp>

#include <algorithm>

namespace troupe::remote {

namespace {

/// It only guides a client. The service itself has the last word, as it has for scripts.
Parameter parameter_for(const TroupeParameter& parameter) {
    if ((parameter.flags & troupe_variadic) != 0) {
        return {parameter.name, Takes::rest, "", Value::Array()};
    }

    constexpr std::array<Takes, troupe_shape_subscription + 1> by_shape{
        Takes::anything, Takes::boolean,  Takes::anything, Takes::anything,
        Takes::text,     Takes::entity,   Takes::numbers,  Takes::numbers,
        Takes::numbers,  Takes::anything, Takes::anything};
    const bool optional = (parameter.flags & (troupe_omittable | troupe_nullable)) != 0;

    return {parameter.name,
            (parameter.flags & troupe_list_of) != 0 ? Takes::anything : by_shape[parameter.shape],
            "", optional ? std::optional(or_null) : std::nullopt};
}

bool needs_a_script(const TroupeParameter& parameter) {
    return parameter.shape == troupe_shape_function || parameter.shape == troupe_shape_subscription;
}

Value call_by_name(World& world, const std::string& name, const Arguments& arguments) {
    const TroupeService* service = service_table(world).find(name);
    if (service == nullptr) {
        throw Error("this world has no service " + name);
    }

    Value::Array in_order;
    for (const TroupeParameter& parameter :
         std::span(service->parameters, service->parameter_count)) {
        const Value& value = arguments[parameter.name];
        if ((parameter.flags & troupe_variadic) != 0) {
            std::ranges::copy(value.as_array(), std::back_inserter(in_order));
        } else {
            in_order.push_back(value);
        }
    }
    return call_service(world, *service, in_order);
}

} // namespace

void add_service_methods(Methods& methods, const CurrentSubject& subject) {
    if (!has_scripts(subject().world())) {
        return;
    }

    for (const TroupeService* service : service_table(subject().world()).all()) {
        const std::span described(service->parameters, service->parameter_count);
        if (std::ranges::any_of(described, needs_a_script)) {
            continue;
        }

        std::vector<Parameter> parameters;
        std::ranges::transform(described, std::back_inserter(parameters), parameter_for);

        const std::string name = full_name(*service);
        methods.add(name, service->help, std::move(parameters), [=](const Arguments& arguments) {
            return call_by_name(subject().running_world(), name, arguments);
        });
    }
}

} // namespace troupe::remote
