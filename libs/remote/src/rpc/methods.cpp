#include "rpc/methods.hpp"

#include <troupe/scene/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace troupe::remote {

namespace {

constexpr std::array<std::string_view, 10> expectations{"anything",
                                                        "true or false",
                                                        "a whole number from 0",
                                                        "a number that fits a 32-bit float",
                                                        "a string",
                                                        "a stable id, a path or a handle",
                                                        "an object",
                                                        "a list of strings",
                                                        "a list of numbers",
                                                        "a list"};

bool is_list_of(const Value& value, Takes element);

bool fits(const Value& value, Takes takes) {
    const Value::Kind kind = value.kind();
    switch (takes) {
    case Takes::anything:
        return true;
    case Takes::boolean:
        return kind == Value::Kind::boolean;
    case Takes::count:
        return value.is_number() && value.as_real() >= 0 && value.as_real() < 0x1p53 &&
               value.as_real() == std::floor(value.as_real());
    case Takes::number:
        return value.is_number() && std::abs(value.as_real()) <= std::numeric_limits<float>::max();
    case Takes::text:
        return kind == Value::Kind::string;
    case Takes::entity:
        return kind == Value::Kind::string || fits(value, Takes::count);
    case Takes::object:
        return kind == Value::Kind::object;
    case Takes::texts:
        return is_list_of(value, Takes::text);
    case Takes::numbers:
        return is_list_of(value, Takes::number);
    case Takes::rest:
        break;
    }
    return kind == Value::Kind::array;
}

bool is_list_of(const Value& value, Takes element) {
    return value.kind() == Value::Kind::array &&
           std::ranges::all_of(value.as_array(),
                               [&](const Value& item) { return fits(item, element); });
}

Value schema_of(Takes takes) {
    switch (takes) {
    case Takes::anything:
        return Value::Object();
    case Takes::boolean:
        return Value::Object{{"type", "boolean"}};
    case Takes::count:
        return Value::Object{{"type", "integer"}, {"minimum", 0}};
    case Takes::number:
        return Value::Object{{"type", "number"}};
    case Takes::text:
        return Value::Object{{"type", "string"}};
    case Takes::entity:
        return Value::Object{{"type", Value::Array{"string", "integer"}}};
    case Takes::object:
        return Value::Object{{"type", "object"}};
    case Takes::texts:
        return Value::Object{{"type", "array"}, {"items", schema_of(Takes::text)}};
    case Takes::numbers:
        return Value::Object{{"type", "array"}, {"items", schema_of(Takes::number)}};
    case Takes::rest:
        break;
    }
    return Value::Object{{"type", "array"}, {"items", Value::Object()}};
}

template <class Named>
std::string hint_among(std::string_view name, const std::vector<Named>& known) {
    std::vector<std::string_view> names(known.size());
    std::ranges::transform(known, names.begin(), &Named::name);

    const std::string hint = did_you_mean(name, names);
    return hint.empty() ? "" : "; " + hint;
}

Value by_name(const Method& method, const Value::Array& given) {
    Value named = Value::Object();
    auto next = given.begin();
    for (const Parameter& parameter : method.parameters) {
        if (parameter.takes == Takes::rest) {
            named[parameter.name] = Value::Array(std::exchange(next, given.end()), given.end());
        } else if (next != given.end()) {
            named[parameter.name] = *next++;
        }
    }

    if (next != given.end()) {
        throw InvalidArguments(fmt::format("{} takes at most {} arguments, not {}", method.name,
                                           method.parameters.size(), given.size()));
    }
    return named;
}

} // namespace

const Value& member(const Value& object, std::string_view key) {
    const Value* found = object.find(key);
    return found != nullptr ? *found : or_null;
}

const Value& Arguments::operator[](std::string_view name) const {
    const auto found = std::ranges::find(members_, name, &Value::Member::key);
    return found != members_.end() ? found->value : or_null;
}

std::size_t Arguments::count(std::string_view name, std::size_t least, std::size_t most) const {
    const auto number = static_cast<std::size_t>((*this)[name].as_integer());
    if (number < least || number > most) {
        throw InvalidArguments(
            fmt::format("\"{}\" must be from {} to {}, not {}", name, least, most, number));
    }
    return number;
}

std::vector<float> Arguments::numbers(std::string_view name, std::size_t least,
                                      std::size_t most) const {
    const Value::Array& items = (*this)[name].as_array();
    if (items.size() < least || items.size() > most) {
        throw InvalidArguments(fmt::format("\"{}\" must have {}{} numbers, not {}", name, least,
                                           least == most ? "" : fmt::format(" to {}", most),
                                           items.size()));
    }

    std::vector<float> numbers(most);
    std::ranges::transform(items, numbers.begin(),
                           [](const Value& item) { return static_cast<float>(item.as_real()); });
    return numbers;
}

Arguments Method::check(const Value& given) const {
    if (given.kind() == Value::Kind::array) {
        return check(by_name(*this, given.as_array()));
    }
    if (given.is_null()) {
        return check(Value::Object());
    }
    if (given.kind() != Value::Kind::object) {
        throw InvalidArguments(
            fmt::format("the arguments of {} must be an object or a list", name));
    }

    for (const Value::Member& argument : given.as_object()) {
        if (std::ranges::find(parameters, argument.key, &Parameter::name) == parameters.end()) {
            throw InvalidArguments(fmt::format("{} has no parameter {}{}", name,
                                               json_quoted(argument.key),
                                               hint_among(argument.key, parameters)));
        }
    }

    Value::Object checked;
    for (const Parameter& parameter : parameters) {
        const Value* value = given.find(parameter.name);
        if (parameter.fallback && (value == nullptr || value->is_null())) {
            value = &*parameter.fallback;
        } else if (value == nullptr) {
            throw InvalidArguments(fmt::format("{} needs \"{}\"", name, parameter.name));
        } else if (!fits(*value, parameter.takes)) {
            throw InvalidArguments(
                fmt::format("\"{}\" of {} must be {}", parameter.name, name,
                            expectations[static_cast<std::size_t>(parameter.takes)]));
        }
        checked.push_back({parameter.name, *value});
    }
    return Arguments(std::move(checked));
}

Value Method::schema() const {
    Value schema = Value::Object{{"type", "object"},
                                 {"properties", Value::Object()},
                                 {"required", Value::Array()},
                                 {"additionalProperties", false}};

    for (const Parameter& parameter : parameters) {
        Value& property = schema["properties"][parameter.name] = schema_of(parameter.takes);
        if (!parameter.help.empty()) {
            property["description"] = parameter.help;
        }

        if (!parameter.fallback) {
            schema["required"].as_array().emplace_back(parameter.name);
        } else if (!parameter.fallback->is_null()) {
            property["default"] = *parameter.fallback;
        }
    }
    return schema;
}

Methods::Methods() {
    add("rpc.discover", "Every method, with its help and the JSON Schema of its parameters.", {},
        [this](const Arguments&) {
            Value::Array described;
            for (const Method& method : methods_) {
                described.emplace_back(Value::Object{
                    {"name", method.name}, {"help", method.help}, {"parameters", method.schema()}});
            }
            return Value::Object{{"methods", std::move(described)}};
        });
}

void Methods::add(std::string name, std::string help, std::vector<Parameter> parameters,
                  std::function<Value(const Arguments&)> run) {
    methods_.push_back({std::move(name), std::move(help), std::move(parameters), std::move(run)});
}

const Method& Methods::find(std::string_view name) const {
    const auto found = std::ranges::find(methods_, name, &Method::name);
    if (found == methods_.end()) {
        throw UnknownMethod("there is no method " + json_quoted(name) + hint_among(name, methods_));
    }
    return *found;
}

Value Methods::call(std::string_view name, const Value& arguments) const {
    const Method& method = find(name);
    return method.run(method.check(arguments));
}

} // namespace troupe::remote
