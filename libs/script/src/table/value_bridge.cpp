#include "table/value_bridge.hpp"

#include <algorithm>
#include <sstream>

namespace troupe::detail {

namespace {

Value object_from_map(const TroupeValue& map) {
    Value::Object members;
    members.reserve(map.size);
    for (std::size_t index = 0; index < map.size; ++index) {
        const TroupeValue& key = map.items[2 * index];
        if (key.kind != troupe_string) {
            throw Error("data must be a list or have only strings as keys, but one key is " +
                        describe_value(key));
        }
        members.push_back({std::string(text_of(key)), to_data(map.items[2 * index + 1])});
    }

    std::sort(members.begin(), members.end(),
              [](const auto& left, const auto& right) { return left.key < right.key; });
    return members;
}

} // namespace

void* Scratch::allocate(std::size_t bytes) {
    bytes_ += bytes + 1;
    return memory_.allocate(bytes + 1, alignof(TroupeValue));
}

std::span<TroupeValue> Scratch::items(std::size_t count) {
    return {static_cast<TroupeValue*>(allocate(count * sizeof(TroupeValue))), count};
}

TroupeValue Scratch::text(std::string_view text) {
    auto* copy = static_cast<char*>(allocate(text.size()));
    std::copy(text.begin(), text.end(), copy);
    return text_value({copy, text.size()});
}

TroupeValue Scratch::data(const Value& value) {
    switch (value.kind()) {
    case Value::Kind::null:
        break;
    case Value::Kind::boolean:
        return integer_value(value.as_boolean() ? 1 : 0, troupe_boolean);
    case Value::Kind::integer:
        return integer_value(value.as_integer());
    case Value::Kind::real:
        return number_value(value.as_real());
    case Value::Kind::string:
        return text(value.as_string());
    case Value::Kind::entity:
        return handle_result(value.as_entity());
    case Value::Kind::array: {
        const Value::Array& elements = value.as_array();
        const std::span<TroupeValue> list = items(elements.size());
        std::transform(elements.begin(), elements.end(), list.begin(),
                       [this](const Value& element) { return data(element); });
        return list_value(list);
    }
    case Value::Kind::object: {
        const Value::Object& members = value.as_object();
        const std::span<TroupeValue> pairs = items(2 * members.size());
        for (std::size_t index = 0; index < members.size(); ++index) {
            pairs[2 * index] = text(members[index].key);
            pairs[2 * index + 1] = data(members[index].value);
        }
        const auto size = static_cast<std::uint32_t>(members.size());
        return {.kind = troupe_map, .size = size, .items = pairs.data()};
    }
    }
    return {};
}

Value to_data(const TroupeValue& value) {
    switch (value.kind) {
    case troupe_nil:
        return {};
    case troupe_boolean:
        return value.integer != 0;
    case troupe_integer:
        return value.integer;
    case troupe_number:
        return value.number;
    case troupe_string:
        return text_of(value);
    case troupe_list: {
        Value::Array elements;
        elements.reserve(value.size);
        for (const TroupeValue& item : values_in(value)) {
            elements.push_back(to_data(item));
        }
        return elements;
    }
    case troupe_map:
        return object_from_map(value);
    case troupe_path: {
        std::string path;
        for (const TroupeValue& name : values_in(value)) {
            path.append(path.empty() ? "" : "/").append(text_of(name));
        }
        return path;
    }
    default:
        throw Error("expected plain data, but found " + describe_value(value));
    }
}

std::string describe_value(const TroupeValue& value) {
    constexpr std::size_t longest_quoted = 40;

    switch (value.kind) {
    case troupe_nil:
        return "nil";
    case troupe_boolean:
        return value.integer != 0 ? "true" : "false";
    case troupe_integer:
        return std::to_string(value.integer);
    case troupe_number: {
        std::ostringstream text;
        text << value.number;
        return std::isnan(value.number) ? "NaN" : text.str();
    }
    case troupe_string:
        return value.size <= longest_quoted ? '"' + std::string(text_of(value)) + '"' : "a string";
    case troupe_list:
        return "a list of " + std::to_string(value.size);
    case troupe_map:
        return "a map";
    case troupe_path:
        return "a path handle";
    case troupe_function:
        return "a function";
    case troupe_subscription:
        return "a subscription";
    default:
        return "an object";
    }
}

} // namespace troupe::detail
