#include "hosting/script_system.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>

#include <algorithm>

namespace troupe {

namespace {

std::optional<Entity> follow_path(const World& world, const TroupeValue& path) {
    std::vector<std::string_view> names;
    for (const TroupeValue& name : detail::values_in(path)) {
        names.push_back(detail::text_of(name));
    }
    return find_by_path(world, names);
}

/// For `self` in place of its id, and for Lua's `Entity:destroy(id)`, which passes the group first.
std::string advice_on_naming_by(const TroupeValue& value) {
    for (std::size_t pair = 0; value.kind == troupe_map && pair < value.size; ++pair) {
        const TroupeValue& key = value.items[2 * pair];
        if (key.kind == troupe_string && detail::text_of(key) == "entity_id") {
            return "; pass its entity_id";
        }
    }

    const bool holds_functions =
        value.kind == troupe_map && value.size != 0 && value.items[1].kind == troupe_function;
    return holds_functions ? "; call a service with a dot, not a colon" : "";
}

} // namespace

Entity ServiceCall::owner() const {
    const detail::Instance* running = system_->running();
    return running != nullptr ? running->owner : Entity();
}

Entity ServiceCall::resolve(const EntityName& name) const {
    const TroupeValue& value = name.value();
    if (name.is_text()) {
        return resolve_entity(*world_, name.text());
    }

    if (value.kind == troupe_path) {
        if (const std::optional<Entity> found = follow_path(*world_, value)) {
            return *found;
        }
        throw Error("there is no entity at the path '" + detail::to_data(value).as_string() + "'");
    }

    Entity entity = owner();
    if (const std::optional<std::int64_t> handle = detail::whole_number_in(value)) {
        entity = Entity::from_bits(static_cast<std::uint64_t>(*handle));
    } else if (value.kind != troupe_nil) {
        throw Error("an entity is named by a handle, a stable id or a path, not by " +
                    detail::describe_value(value) + advice_on_naming_by(value));
    } else if (!entity) {
        throw Error("nil names the script's own entity, but this script has none");
    } else if (!exists(*world_, entity)) {
        throw Error("nil names the script's own entity, which has been destroyed");
    }

    detail::require_existing(*world_, entity);
    return entity;
}

Entity ServiceCall::find(const EntityName& name) const {
    const TroupeValue& value = name.value();
    if (name.is_text() || value.kind == troupe_path) {
        try {
            return (name.is_text() ? find_entity(*world_, name.text())
                                   : follow_path(*world_, value))
                .value_or(Entity());
        } catch (const Error&) {
            // An ambiguous path names no entity.
            return {};
        }
    }

    const auto handle = static_cast<std::uint64_t>(detail::whole_number_in(value).value_or(0));
    const Entity entity = value.kind == troupe_nil ? owner() : Entity::from_bits(handle);
    return exists(*world_, entity) ? entity : Entity();
}

namespace detail {

void ServiceArgument::refuse(std::string_view expected) const {
    throw Error("'" + std::string(parameter.name) + "' must be " + std::string(expected) +
                ", not " + describe_value(value));
}

std::int64_t ServiceArgument::whole_number(std::int64_t least, std::int64_t most) const {
    const std::optional<std::int64_t> number = whole_number_in(value);
    if (!number) {
        refuse("a whole number");
    }
    if (*number < least || *number > most) {
        refuse("from " + std::to_string(least) + " to " + std::to_string(most));
    }
    return *number;
}

Value ServiceArgument::data() const {
    try {
        return to_data(value);
    } catch (const Error& error) {
        throw Error("in '" + std::string(parameter.name) + "': " + error.what());
    }
}

void ServiceArgument::floats(std::span<float> out) const {
    const auto read = [&](std::size_t index, const TroupeValue& item) {
        out[index] = Crossing<float>::read({call, parameter, item});
    };

    if (value.kind == troupe_list && value.size == out.size()) {
        for (std::size_t index = 0; index < out.size(); ++index) {
            read(index, value.items[index]);
        }
        return;
    }

    // Or {x = ..., y = ...}.
    std::size_t found = 0;
    for (std::size_t pair = 0; value.kind == troupe_map && pair < value.size; ++pair) {
        const TroupeValue& key = value.items[2 * pair];
        const bool letter = key.kind == troupe_string && key.size == 1;
        const std::size_t axis = std::string_view("xyzw").find(letter ? *key.text : ' ');
        if (axis < out.size()) {
            read(axis, value.items[2 * pair + 1]);
            ++found;
        }
    }
    if (found != out.size() || found != value.size) {
        refuse("a list of " + std::to_string(out.size()) + " numbers");
    }
}

void refuse_missing_argument(const TroupeParameter& parameter) {
    throw Error("the argument '" + std::string(parameter.name) + "' is missing");
}

int fail_service(const ServiceCall& call, const TroupeService& service,
                 std::size_t argument_count) noexcept {
    const std::span parameters(service.parameters, service.parameter_count);
    const bool lacks_one = std::ranges::any_of(
        parameters.subspan(std::min(argument_count, parameters.size())),
        [](const TroupeParameter& left_out) { return (left_out.flags & troupe_omittable) == 0; });

    return call.system().refuse(*service.group != '\0' ? full_name(service) + ": " : "",
                                lacks_one ? "; the call is " + signature_of(service) : "");
}

void begin_results(const ServiceCall& call) {
    call.system().results().reset();
}

std::span<TroupeValue> result_items(const ServiceCall& call, std::size_t count) {
    return call.system().results().items(count);
}

TroupeValue text_result(const ServiceCall& call, std::string_view text) {
    return call.system().results().text(text);
}

TroupeValue data_result(const ServiceCall& call, const Value& value) {
    return call.system().results().data(value);
}

TroupeValue handle_result(Entity entity) {
    return entity ? integer_value(static_cast<std::int64_t>(entity.bits())) : TroupeValue{};
}

TroupeValue id_result(const ServiceCall& call, Entity entity) {
    return entity ? text_result(call, stable_id(call.world(), entity)) : TroupeValue{};
}

TroupeValue sorted_ids_result(const ServiceCall& call, std::span<const Entity> entities) {
    const std::span<TroupeValue> ids = result_items(call, entities.size());
    std::transform(entities.begin(), entities.end(), ids.begin(),
                   [&](Entity entity) { return id_result(call, entity); });

    const auto before = [](const TroupeValue& left, const TroupeValue& right) {
        return text_of(left) < text_of(right);
    };
    if (!std::is_sorted(ids.begin(), ids.end(), before)) {
        std::sort(ids.begin(), ids.end(), before);
    }
    return list_value(ids);
}

} // namespace detail

} // namespace troupe
