#include "lifecycle/property_schema.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace troupe::detail {

namespace {

constexpr std::array<std::string_view, 10> property_types{
    "boolean", "number", "integer", "string", "enum", "vec2", "vec3", "color", "asset", "entity"};

bool is_whole(const Value& value) {
    return value.kind() == Value::Kind::integer ||
           (value.is_number() && std::abs(value.as_real()) < 0x1p63 &&
            value.as_real() == std::floor(value.as_real()));
}

bool is_vector(const Value& value, std::size_t length) {
    return value.kind() == Value::Kind::array && value.as_array().size() == length &&
           std::ranges::all_of(value.as_array(), &Value::is_number);
}

/// What a value of that type looks like; empty if this is one.
std::string_view shape_expected(std::string_view type, const Value& value) {
    const bool text = value.kind() == Value::Kind::string;
    if (type == "boolean") {
        return value.kind() == Value::Kind::boolean ? "" : "true or false";
    }
    if (type == "number") {
        return value.is_number() && std::isfinite(value.as_real()) ? "" : "a number";
    }
    if (type == "integer") {
        return is_whole(value) ? "" : "a whole number";
    }
    if (type == "vec2") {
        return is_vector(value, 2) ? "" : "a list of 2 numbers";
    }
    if (type == "vec3") {
        return is_vector(value, 3) ? "" : "a list of 3 numbers";
    }
    if (type == "color") {
        return is_vector(value, 3) || is_vector(value, 4) ? "" : "a list of 3 or 4 numbers";
    }
    if (type == "entity") {
        return text || value.kind() == Value::Kind::entity || is_whole(value) ? ""
                                                                              : "an entity's id";
    }
    return text || type == "enum" ? "" : "a string";
}

std::string with_hint(const std::string& message, const std::string& hint) {
    return hint.empty() ? message : message + " (" + hint + ")";
}

} // namespace

PropertySchema::PropertySchema(const Value& declaration) {
    if (declaration.kind() == Value::Kind::object) {
        for (const auto& [name, rule] : declaration.as_object()) {
            rules_.push_back(read_rule(name, rule));
        }
    } else if (declaration != Value(Value::Array())) {
        throw Error("property_schema must map each property's name to its declaration");
    }
}

PropertySchema::Rule PropertySchema::read_rule(const std::string& name, const Value& declaration) {
    const std::string where = "property_schema." + name;
    const auto member = [&](std::string_view key) {
        const Value* found = declaration.find(key);
        return found != nullptr ? *found : Value();
    };

    const Value type = member("type");
    if (type.kind() != Value::Kind::string) {
        throw Error(where + " needs a type, such as \"number\"");
    }
    if (std::ranges::find(property_types, type.as_string()) == property_types.end()) {
        throw Error(with_hint(where + " has the unknown type " + to_json(type),
                              did_you_mean(type.as_string(), property_types)));
    }

    Rule rule{.name = name, .type = type.as_string(), .fallback = member("default")};
    for (const auto& [key, bound] :
         {std::pair{"minimum", &rule.minimum}, {"maximum", &rule.maximum}}) {
        if (member(key).is_number()) {
            *bound = member(key).as_real();
        } else if (!member(key).is_null()) {
            throw Error(where + "." + key + " must be a number");
        }
    }

    if (const Value values = member("values"); values.kind() == Value::Kind::array) {
        rule.values = values.as_array();
    }
    if (rule.type == "enum" && rule.values.empty()) {
        throw Error(where + " is an enum, and needs a list of values");
    }

    if (const std::string expected = expectation(rule, rule.fallback); !expected.empty()) {
        throw Error(where + ".default must be " + expected + ", not " + to_json(rule.fallback));
    }
    return rule;
}

std::string PropertySchema::expectation(const Rule& rule, const Value& value) {
    if (value.is_null()) {
        return {};
    }
    if (const std::string_view shape = shape_expected(rule.type, value); !shape.empty()) {
        return std::string(shape);
    }
    if (!rule.values.empty() && std::ranges::find(rule.values, value) == rule.values.end()) {
        return "one of " + to_json(rule.values);
    }

    const bool several = value.kind() == Value::Kind::array;
    for (const Value& part : several ? std::span(value.as_array()) : std::span(&value, 1)) {
        if (part.is_number() && part.as_real() < rule.minimum) {
            return "at least " + to_json(rule.minimum);
        }
        if (part.is_number() && part.as_real() > rule.maximum) {
            return "at most " + to_json(rule.maximum);
        }
    }
    return {};
}

std::vector<std::string> PropertySchema::check(const Value& properties) const {
    std::vector<std::string> problems;
    for (const Rule& rule : rules_) {
        const Value* value = properties.find(rule.name);
        const std::string expected = value != nullptr ? expectation(rule, *value) : "";
        if (!expected.empty()) {
            problems.push_back("the property '" + rule.name + "' must be " + expected + ", not " +
                               to_json(*value));
        }
    }
    return problems;
}

std::vector<std::string> PropertySchema::undeclared(const Value& properties) const {
    std::vector<std::string> problems;
    if (properties.kind() != Value::Kind::object) {
        return problems;
    }

    std::vector<std::string_view> names(rules_.size());
    std::ranges::transform(rules_, names.begin(), &Rule::name);
    for (const auto& [name, value] : properties.as_object()) {
        if (std::ranges::find(names, name) == names.end()) {
            problems.push_back(with_hint("the property '" + name + "' is not in property_schema",
                                         did_you_mean(name, names)));
        }
    }
    return problems;
}

std::vector<std::string> PropertySchema::assets(const Value& properties) const {
    std::vector<std::string> uris;
    for (const Rule& rule : rules_) {
        const Value* value = properties.find(rule.name);
        if (rule.type == "asset" && value != nullptr && value->kind() == Value::Kind::string &&
            !value->as_string().empty()) {
            uris.push_back(value->as_string());
        }
    }
    return uris;
}

Value PropertySchema::complete(const World& world, Entity owner, const Value& properties) const {
    Value all = properties.kind() == Value::Kind::object ? properties : Value::Object();
    for (const Rule& rule : rules_) {
        Value& value = all[rule.name];
        if (value.is_null()) {
            value = rule.fallback;
        }
        if (rule.type == "integer" && !value.is_null()) {
            value = value.as_integer();
        }
    }
    return with_references(world, owner, std::move(all));
}

Value PropertySchema::with_references(const World& world, Entity owner, Value properties) const {
    for (const Rule& rule : rules_) {
        Value* value = properties.find(rule.name);
        if (!owner || rule.type != "entity" || value == nullptr ||
            value->kind() != Value::Kind::string) {
            continue;
        }

        if (const std::optional<Entity> found = find_reference(world, owner, value->as_string())) {
            *value = stable_id(world, *found);
        }
    }
    return properties;
}

} // namespace troupe::detail
