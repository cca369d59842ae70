#include "model/items.hpp"

namespace troupe::detail {

Entity handle_of(const ServiceCall& call, const EntityName& name) {
    if (const std::optional<std::int64_t> handle = whole_number_in(name.value())) {
        const Entity entity = Entity::from_bits(static_cast<std::uint64_t>(*handle));
        return entity.pending() ? Entity() : entity;
    }
    return name.value().kind == troupe_nil && call.owner() ? call.owner() : call.resolve(name);
}

Entity handle_or_null(const ServiceCall& call, const EntityName& name) {
    const bool may_be_absent = name.is_text() || name.value().kind == troupe_path;
    return may_be_absent ? call.find(name) : handle_of(call, name);
}

std::vector<GivenItem> read_items(const ServiceCall& call, const Catalog& catalog,
                                  RestArguments arguments) {
    constexpr std::size_t stride = 3;
    const std::span<const TroupeValue> values = arguments.values;
    if (values.size() % stride != 0) {
        throw Error("each item is a component, a target and a value");
    }

    std::vector<GivenItem> items;
    items.reserve(values.size() / stride);
    for (std::size_t first = 0; first < values.size(); first += stride) {
        const ExposedComponent& component = catalog[whole_number_in(values[first]).value_or(-1)];
        const TroupeValue& target = values[first + 1];

        Entity found;
        if (target.kind != troupe_nil) {
            found = handle_of(call, EntityName(target));
            if (!found || !component.is_relationship()) {
                throw Error(describe_value(target) + " cannot be a target of " + component.name());
            }
        }
        items.push_back({component, found, values[first + 2]});
    }
    return items;
}

Bundle make_bundle(const ServiceCall& call, const Catalog& catalog, RestArguments arguments) {
    Bundle bundle;
    for (const auto& [component, target, value] : read_items(call, catalog, arguments)) {
        if (component.is_relationship() && !target) {
            throw Error(component.name() + " is a relationship, and needs a target");
        }
        bundle.set_boxed(component.make(call.world(), value), target);
    }
    return bundle;
}

} // namespace troupe::detail
