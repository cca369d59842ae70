#include "saves/records.hpp"

#include "values/data.hpp"

#include <troupe/ecs/error.hpp>

#include <fmt/core.h>

namespace troupe::detail {

namespace {

Value holding_to_data(const Census::Holding& holding, SaveFormat format, const Value* leftovers) {
    try {
        return to_data(*holding.type, holding.value, format, leftovers);
    } catch (const std::runtime_error& error) {
        throw Error(fmt::format("cannot save {}: {}", holding.type->name(), error.what()));
    }
}

/// A type may have become known since, and then the world's own value counts.
void add_unknown(Value& known, const Value& unknown) {
    if (unknown.kind() != Value::Kind::object) {
        return;
    }

    const Value own = known;
    for (const auto& [name, data] : unknown.as_object()) {
        if (own.find(name) == nullptr) {
            append_member(known, name, data);
        }
    }
}

Value links_to_data(const Census::Holdings& holdings, SaveFormat format) {
    Value links;
    const Type* last = nullptr;

    for (const Census::Holding& holding : holdings.saved) {
        if (!holding.target) {
            continue;
        }
        if (std::exchange(last, holding.type) != holding.type) {
            append_member(links, std::string(holding.type->name()), Value::Array());
        }

        links.as_object().back().value.as_array().emplace_back(
            Value::Object{{"target", holding.target},
                          {"order", holding.order},
                          {"value", holding_to_data(holding, format, nullptr)}});
    }

    if (holdings.unknown != nullptr) {
        add_unknown(links, holdings.unknown->links);
    }
    return links;
}

} // namespace

Value components_to_data(const Census::Holdings& holdings, SaveFormat format) {
    const Leftovers* unknown = holdings.unknown;
    Value components;

    for (const Census::Holding& holding : holdings.saved) {
        if (!holding.target) {
            const std::string_view name = holding.type->name();
            const Value* leftovers = unknown != nullptr ? unknown->fields.find(name) : nullptr;
            append_member(components, std::string(name),
                          holding_to_data(holding, format, leftovers));
        }
    }

    if (unknown != nullptr) {
        add_unknown(components, unknown->components);
    }
    return components;
}

Value entity_record(Entity entity, const Census::Holdings& holdings,
                    std::span<const Entity> children, SaveFormat format) {
    Value record;
    const auto add = [&](const char* key, Value member) {
        if (!member.is_null()) {
            append_member(record, key, std::move(member));
        }
    };

    add("entity", entity);
    add("children", children.empty() ? Value() : list_of(children));
    add("components", components_to_data(holdings, format));
    add("links", links_to_data(holdings, format));
    return record;
}

} // namespace troupe::detail
