#include "values/data.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/ecs/reflection.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace troupe::detail {

namespace {

/// A null inside an optional would read as no value, so such an element goes in an array of one.
bool may_be_null(const Type& type) {
    const Description& description = type.description();
    return description.serializer || description.kind == TypeKind::entity ||
           description.kind == TypeKind::value || description.kind == TypeKind::optional;
}

/// The double that prints as briefly as the float does, and narrows back to it: 0.1 for 0.1F.
double briefest(float number) {
    char digits[32];
    double brief = number;

    std::from_chars(digits, std::to_chars(digits, std::end(digits), number).ptr, brief);
    return std::isfinite(number) && static_cast<float>(brief) == number ? brief : number;
}

Value elements_to_data(const Description& description, const void* object, SaveFormat format) {
    const Type& element_type = *description.element;
    Value::Array elements;
    Value::Object members;
    elements.reserve(description.length);

    each_element(description, object, [&](std::string_view key, const void* element) {
        Value data = to_data(element_type, element, format, nullptr);
        if (description.kind == TypeKind::map) {
            members.push_back({std::string(key), std::move(data)});
        } else {
            elements.push_back(std::move(data));
        }
    });

    if (description.kind == TypeKind::optional &&
        (elements.empty() || !may_be_null(element_type))) {
        return elements.empty() ? Value() : std::move(elements.front());
    }
    return description.kind == TypeKind::map ? Value(std::move(members))
                                             : Value(std::move(elements));
}

Value fields_to_data(const Description& description, const void* object, SaveFormat format,
                     const Value* leftovers) {
    Value::Object members;
    members.reserve(description.fields.size());

    for (const Field& field : description.fields) {
        const Value* inside = leftovers != nullptr ? leftovers->find(field.name) : nullptr;
        members.push_back({field.name, to_data(*field.type, field.in(object), format, inside)});
    }

    if (leftovers != nullptr && leftovers->kind() == Value::Kind::object) {
        std::ranges::copy_if(
            leftovers->as_object(), std::back_inserter(members),
            [&](const Value::Member& member) { return description.field(member.key) == nullptr; });
    }
    return members;
}

class DataReader {
public:
    explicit DataReader(std::set<std::string>& unknown) : unknown_(unknown) {}

    Value read_whole(const Type& type, void* object, Value& data) {
        path_ = type.name();
        try {
            return read(type, object, data);
        } catch (const std::runtime_error& error) {
            throw Error(fmt::format("{}: {}", path_, error.what()));
        }
    }

private:
    Value read(const Type& type, void* object, Value& data) {
        const Description& description = type.description();
        if (description.serializer) {
            description.serializer.load(object, data);
            return {};
        }

        switch (description.kind) {
        case TypeKind::opaque:
            throw Error("nothing says what it holds");
        case TypeKind::boolean:
            *static_cast<bool*>(object) = data.as_boolean();
            break;
        case TypeKind::signed_integer:
        case TypeKind::unsigned_integer:
        case TypeKind::enumeration:
            read_whole_number(type, object, data);
            break;
        case TypeKind::real:
            read_real(type, object, data.as_real());
            break;
        case TypeKind::string:
            *static_cast<std::string*>(object) = data.as_string();
            break;
        case TypeKind::entity:
            *static_cast<Entity*>(object) = data.as_entity();
            break;
        case TypeKind::value:
            *static_cast<Value*>(object) = std::move(data);
            break;
        case TypeKind::array:
            read_array(description, object, data.as_array());
            break;
        case TypeKind::list:
        case TypeKind::map:
        case TypeKind::optional:
            read_container(description, object, data);
            break;
        case TypeKind::structure:
            return read_fields(description, object, data.as_object());
        }
        return {};
    }

    static void read_whole_number(const Type& type, void* object, const Value& data) {
        const Description& description = type.description();

        if (description.kind == TypeKind::enumeration && data.kind() == Value::Kind::string) {
            const auto named =
                std::ranges::find(description.enumerators, data.as_string(), &Enumerator::name);
            if (named == description.enumerators.end()) {
                throw Error(fmt::format("\"{}\" is not one of its values", data.as_string()));
            }
            write_integer(type, object, named->value);
            return;
        }

        const bool widest = description.kind == TypeKind::unsigned_integer && type.size == 8;
        const std::int64_t number =
            widest ? static_cast<std::int64_t>(unsigned_from_data(data)) : data.as_integer();
        write_integer(type, object, number);
        if (read_integer(type, object) != number) {
            throw Error(fmt::format("{} does not fit it", number));
        }
    }

    static void read_real(const Type& type, void* object, double number) {
        constexpr double rounds_to_infinity = 0x1.ffffffp127;

        if (type.size == sizeof(double)) {
            *static_cast<double*>(object) = number;
        } else if (std::isfinite(number) && std::abs(number) >= rounds_to_infinity) {
            throw Error(fmt::format("{} does not fit it", number));
        } else {
            *static_cast<float*>(object) = static_cast<float>(number);
        }
    }

    /// An array that has grown keeps its defaults at the end.
    void read_array(const Description& description, void* object, Value::Array& elements) {
        if (elements.size() > description.length) {
            throw Error(fmt::format("it has room for {} elements, not {}", description.length,
                                    elements.size()));
        }

        for (std::size_t i = 0; i < elements.size(); ++i) {
            read(*description.element,
                 static_cast<std::byte*>(object) + i * description.element->size, elements[i]);
        }
    }

    void read_container(const Description& description, void* object, Value& data) {
        const auto append = [&](std::string_view key, Value& element) {
            read(*description.element, description.container->append(object, key), element);
        };
        description.container->clear(object);

        if (description.kind == TypeKind::map) {
            for (auto& [key, element] : data.as_object()) {
                append(key, element);
            }
        } else if (description.kind == TypeKind::optional && data.is_null()) {
            return;
        } else if (description.kind == TypeKind::optional && !may_be_null(*description.element)) {
            append({}, data);
        } else {
            for (Value& element : data.as_array()) {
                append({}, element);
            }
        }
    }

    Value read_fields(const Description& description, void* object, Value::Object& members) {
        Value::Object leftovers;
        const std::size_t outer_path = path_.size();

        for (auto& [name, data] : members) {
            path_.append(".").append(name);

            if (const Field* field = description.field(name); field == nullptr) {
                unknown_.insert(path_);
                leftovers.push_back({name, std::move(data)});
            } else if (Value inside = read(*field->type, field->in(object), data);
                       !inside.is_null()) {
                leftovers.push_back({name, std::move(inside)});
            }
            path_.resize(outer_path);
        }
        return leftovers.empty() ? Value() : Value(std::move(leftovers));
    }

    std::set<std::string>& unknown_;
    /// Of what is being read, and after a failure of what failed.
    std::string path_;
};

} // namespace

Value to_data(const Type& type, const void* object, SaveFormat format, const Value* leftovers) {
    const Description& description = type.description();

    if (description.serializer) {
        return description.serializer.save(object);
    }
    if (description.element != nullptr) {
        return elements_to_data(description, object, format);
    }
    if (description.kind == TypeKind::structure) {
        return fields_to_data(description, object, format, leftovers);
    }
    if (description.kind == TypeKind::unsigned_integer) {
        return unsigned_to_data(static_cast<std::uint64_t>(read_integer(type, object)));
    }
    if (description.kind == TypeKind::real && type.size == sizeof(float)) {
        const float number = *static_cast<const float*>(object);
        return format == SaveFormat::json ? briefest(number) : number;
    }
    return to_value(type, object, ValueForm::stored);
}

Value from_data(const Type& type, void* object, Value& data, std::set<std::string>& unknown) {
    return DataReader(unknown).read_whole(type, object, data);
}

Value unsigned_to_data(std::uint64_t number) {
    const bool fits = number <= std::numeric_limits<std::int64_t>::max();
    return fits ? Value(number) : Value(std::to_string(number));
}

std::uint64_t unsigned_from_data(const Value& data) {
    if (data.kind() != Value::Kind::string) {
        if (data.as_integer() < 0) {
            throw Error(
                fmt::format("expected a number that is not negative, not {}", data.as_integer()));
        }
        return static_cast<std::uint64_t>(data.as_integer());
    }

    const std::string& digits = data.as_string();
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size()) {
        throw Error("expected a whole number, not a string");
    }
    return number;
}

} // namespace troupe::detail
