// Between `Value` and JSON text.
#include "loading/values.hpp"

#include "json/json_syntax.hpp"
#include "json/text_encoding.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/identity.hpp>

#include <fmt/core.h>

#include <cmath>

namespace troupe {
namespace {

std::string spell_real(double number) {
    constexpr std::size_t longest_typed = 14;

    // Widening the float 0.1 gives 0.10000000149011612, which is not what anyone wrote.
    std::string text = fmt::format("{}", number);
    if (text.size() > longest_typed && detail::fits_float(number) &&
        static_cast<float>(number) == number) {
        text = fmt::format("{}", static_cast<float>(number));
    }
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

void append_json(std::string& text, const Value& value, std::string_view not_finite) {
    std::string_view separator;

    switch (value.kind()) {
    case Value::Kind::null:
        text += "null";
        break;
    case Value::Kind::boolean:
        text += value.as_boolean() ? "true" : "false";
        break;
    case Value::Kind::integer:
        text += std::to_string(value.as_integer());
        break;
    case Value::Kind::real:
        text += std::isfinite(value.as_real()) ? spell_real(value.as_real()) : not_finite;
        break;
    case Value::Kind::string:
        text += json_quoted(value.as_string());
        break;
    case Value::Kind::entity:
        text += std::to_string(value.as_entity().bits());
        break;
    case Value::Kind::array:
        text += '[';
        for (const Value& element : value.as_array()) {
            text += std::exchange(separator, ", ");
            append_json(text, element, not_finite);
        }
        text += ']';
        break;
    case Value::Kind::object:
        text += '{';
        for (const Value::Member& member : value.as_object()) {
            text.append(std::exchange(separator, ", "))
                .append(json_quoted(member.key))
                .append(": ");
            append_json(text, member.value, not_finite);
        }
        text += '}';
        break;
    }
}

void require_utf8_text(std::string_view text) {
    constexpr std::size_t most_bytes_quoted = 64;

    for (std::string_view rest = text; !rest.empty();) {
        const detail::Character character = detail::first_character(rest);
        if (!character.is_valid) {
            throw Error(fmt::format("the text {} is not valid UTF-8, at byte {}",
                                    json_quoted(text.substr(0, most_bytes_quoted)),
                                    text.size() - rest.size() + 1));
        }
        rest.remove_prefix(character.bytes);
    }
}

} // namespace

Value to_value(JsonValue json) {
    switch (json.kind()) {
    case JsonKind::null:
        break;
    case JsonKind::boolean:
        return json.boolean();
    case JsonKind::number:
        if (const std::optional<std::int64_t> whole = json.integer();
            whole && json.spelling().find_first_of(".eE") == std::string_view::npos) {
            return *whole;
        }
        return json.number();
    case JsonKind::string:
        return json.string();
    case JsonKind::array: {
        Value::Array elements;
        elements.reserve(json.size());
        for (const JsonValue element : json.elements()) {
            elements.push_back(to_value(element));
        }
        return elements;
    }
    case JsonKind::object: {
        Value::Object members;
        members.reserve(json.size());
        for (const JsonMember member : json.members()) {
            members.push_back({std::string(member.name), to_value(member.value)});
        }
        return members;
    }
    }
    return {};
}

std::string to_json(const Value& value) {
    std::string text;
    append_json(text, value, "null");
    return text;
}

namespace detail {

void require_utf8(const Value& value) {
    if (value.kind() == Value::Kind::string) {
        require_utf8_text(value.as_string());
    } else if (value.kind() == Value::Kind::array) {
        for (const Value& element : value.as_array()) {
            require_utf8(element);
        }
    } else if (value.kind() == Value::Kind::object) {
        for (const Value::Member& member : value.as_object()) {
            require_utf8_text(member.key);
            require_utf8(member.value);
        }
    }
}

void each_handle(Value& value, FunctionRef<void(Value&)> visit) {
    if (value.kind() == Value::Kind::entity) {
        visit(value);
    } else if (value.kind() == Value::Kind::array) {
        for (Value& element : value.as_array()) {
            each_handle(element, visit);
        }
    } else if (value.kind() == Value::Kind::object) {
        for (Value::Member& member : value.as_object()) {
            each_handle(member.value, visit);
        }
    }
}

void replace_handles(const World& world, Value& value) {
    each_handle(value, [&](Value& handle) {
        const Entity entity = handle.as_entity();
        handle = world.expected(entity) ? Value(stable_id(world, entity)) : Value();
    });
}

std::string to_definition_json(const World& world, Value value) {
    replace_handles(world, value);

    std::string text;
    append_json(text, value, "1e999");
    return text;
}

} // namespace detail
} // namespace troupe
