// Writing data into any value through its description. The same walk runs twice: first with no
// object, to find what is wrong, and only then to write.

#include "errors.hpp"

#include <troupe/ecs/reflection.hpp>

#include <cmath>
#include <cstdio>
#include <limits>
#include <optional>
#include <span>

namespace troupe {

namespace {

/// A place in the data, as a chain through the stack, so that text is built only for an error.
struct Place {
    const Place* outer = nullptr;
    std::string_view name = {};
    std::size_t index = 0;
    /// Those of the nearest field.
    const FieldOptions* bounds = nullptr;

    std::string path() const {
        const std::string before = outer != nullptr ? outer->path() : std::string();
        if (name.empty()) {
            return outer != nullptr ? before + "[" + std::to_string(index) + "]" : before;
        }
        return (before.empty() ? before : before + ".") + std::string(name);
    }

    [[noreturn]] void refuse(const std::string& problem) const {
        const std::string where = path();
        throw Error(where.empty() ? problem : where + ": " + problem);
    }

    void expect(bool holds, std::string_view wanted, const Value& data) const {
        if (!holds) {
            refuse("expected " + std::string(wanted) + ", not " +
                   std::string(to_string(data.kind())));
        }
    }
};

std::string number_text(double number) {
    char text[32];
    std::snprintf(text, sizeof text, "%.10g", number);
    return text;
}

template <typename Named>
std::string list_names(const std::vector<Named>& all) {
    std::string names;
    for (const Named& one : all) {
        names += (names.empty() ? "" : ", ") + one.name;
    }
    return names.empty() ? "none" : names;
}

class Assigner {
public:
    explicit Assigner(const AssignOptions& options) : options_(options) {}

    /// With a null `object`, only checks.
    void value(const Type& type, void* object, const Value& data, const Place& place) const {
        const Description& description = type.description();
        if (description.serializer) {
            return serialized(type, object, data);
        }

        switch (description.kind) {
        case TypeKind::opaque:
            place.refuse(detail::name_of(type) +
                         " is not described, so it cannot be set from data");
        case TypeKind::boolean:
            place.expect(data.kind() == Value::Kind::boolean, "true or false", data);
            return store(object, data.as_boolean());
        case TypeKind::signed_integer:
        case TypeKind::unsigned_integer:
            return integer(type, object, data, place);
        case TypeKind::real:
            return real(type, object, data, place);
        case TypeKind::string:
            place.expect(data.kind() == Value::Kind::string, "a string", data);
            return store(object, data.as_string());
        case TypeKind::entity:
            return store(object, entity(data, place));
        case TypeKind::value:
            return store(object, data);
        case TypeKind::enumeration:
            return enumerator(type, object, data, place);
        case TypeKind::array:
            return array(description, object, data, place);
        case TypeKind::list:
        case TypeKind::map:
        case TypeKind::optional:
            return container(description, object, data, place);
        case TypeKind::structure:
            return structure(description, object, data, place);
        }
    }

    void field(const Field& described, void* object, const Value& data, const Place* outer) const {
        const Place place{outer, described.name, 0, &described};
        void* stored = object != nullptr ? described.in(object) : nullptr;

        if (options_.form == ValueForm::stored || described.view.type == nullptr) {
            value(*described.type, stored, data, place);
        } else if (stored == nullptr) {
            value(*described.view.type, nullptr, data, place);
        } else {
            Boxed authored(*described.view.type);
            described.view.read(stored, authored.get());
            value(*described.view.type, authored.get(), data, place);
            described.view.write(stored, authored.get());
        }
    }

private:
    template <typename T>
    static void store(void* object, const T& content) {
        if (object != nullptr) {
            *static_cast<T*>(object) = content;
        }
    }

    /// Only the serializer knows what it accepts, so the check is to let it load a spare value.
    static void serialized(const Type& type, void* object, const Value& data) {
        if (object != nullptr) {
            type.description().serializer.load(object, data);
        } else if (type.construct != nullptr) {
            type.description().serializer.load(Boxed(type).get(), data);
        }
    }

    static void check_range(double number, double least, double most, const Place& place) {
        if (place.bounds != nullptr) {
            least = std::fmax(least, place.bounds->minimum);
            most = std::fmin(most, place.bounds->maximum);
        }

        if (number < least) {
            place.refuse(number_text(number) + " is below the minimum, " + number_text(least));
        }
        if (number > most) {
            place.refuse(number_text(number) + " is above the maximum, " + number_text(most));
        }
    }

    void integer(const Type& type, void* object, const Value& data, const Place& place) const {
        place.expect(data.is_number(), "a whole number", data);
        const double number = data.as_real();
        if (data.kind() == Value::Kind::real &&
            (number != std::floor(number) || std::fabs(number) >= 0x1p63)) {
            place.refuse("expected a whole number, not " + number_text(number));
        }

        // Data holds the top half of a 64-bit unsigned number's range as negative numbers.
        const bool has_sign = type.description().kind == TypeKind::signed_integer ||
                              (type.size == 8 && options_.form == ValueForm::stored);
        const double count = std::ldexp(1.0, static_cast<int>(8 * type.size));
        const double least = has_sign ? -count / 2 : 0;
        check_range(number, least, least + count - 1, place);

        if (object != nullptr) {
            write_integer(type, object, data.as_integer());
        }
    }

    void real(const Type& type, void* object, const Value& data, const Place& place) const {
        place.expect(data.is_number(), "a number", data);
        const double number = data.as_real();
        const bool narrow = type.size == sizeof(float);

        // What memory held goes back as it was, infinities included.
        if (options_.form == ValueForm::authored) {
            if (!std::isfinite(number)) {
                place.refuse("expected a finite number, not " + number_text(number));
            }
            const double most =
                narrow ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
            check_range(number, -most, most, place);
        }

        if (narrow) {
            store(object, static_cast<float>(number));
        } else {
            store(object, number);
        }
    }

    Entity entity(const Value& data, const Place& place) const {
        if (data.kind() == Value::Kind::integer) {
            return Entity::from_bits(static_cast<std::uint64_t>(data.as_integer()));
        }
        if (data.kind() == Value::Kind::string && options_.find_entity) {
            return options_.find_entity(data.as_string());
        }

        place.expect(data.is_null() || data.kind() == Value::Kind::entity, "an entity", data);
        return data.as_entity();
    }

    void enumerator(const Type& type, void* object, const Value& data, const Place& place) const {
        const std::vector<Enumerator>& all = type.description().enumerators;
        const bool by_name = data.kind() == Value::Kind::string;
        std::optional<std::int64_t> number;

        if (data.kind() == Value::Kind::integer && options_.form == ValueForm::stored) {
            number = data.as_integer();
        }
        for (const Enumerator& one : all) {
            if (by_name && one.name == data.as_string()) {
                number = one.value;
            }
        }

        if (!number) {
            place.refuse(
                "expected one of " + list_names(all) + "; not " +
                (by_name ? '"' + data.as_string() + '"' : std::string(to_string(data.kind()))));
        }
        if (object != nullptr) {
            write_integer(type, object, *number);
        }
    }

    void array(const Description& description, void* object, const Value& data,
               const Place& place) const {
        place.expect(data.kind() == Value::Kind::array, "an array", data);
        const Value::Array& elements = data.as_array();
        if (elements.size() != description.length) {
            place.refuse("expected " + std::to_string(description.length) + " elements, not " +
                         std::to_string(elements.size()));
        }

        auto* bytes = static_cast<std::byte*>(object);
        for (std::size_t i = 0; i < elements.size(); ++i) {
            void* element = bytes != nullptr ? bytes + i * description.element->size : nullptr;
            value(*description.element, element, elements[i], {&place, {}, i, place.bounds});
        }
    }

    void container(const Description& description, void* object, const Value& data,
                   const Place& place) const {
        const auto add = [&](std::string_view key, const Value& content, const Place& inner) {
            void* added = object != nullptr ? description.container->append(object, key) : nullptr;
            value(*description.element, added, content, inner);
        };

        if (object != nullptr) {
            description.container->clear(object);
        }

        if (description.kind == TypeKind::optional) {
            if (!data.is_null()) {
                add({}, data, place);
            }
        } else if (description.kind == TypeKind::list) {
            place.expect(data.kind() == Value::Kind::array, "an array", data);
            for (std::size_t i = 0; i < data.as_array().size(); ++i) {
                add({}, data.as_array()[i], {&place, {}, i, place.bounds});
            }
        } else {
            for (const auto& [key, content] : members(data, place)) {
                add(key, content, {&place, key, 0, place.bounds});
            }
        }
    }

    void structure(const Description& description, void* object, const Value& data,
                   const Place& place) const {
        for (const auto& [key, content] : members(data, place)) {
            const Field* described = description.field(key);
            if (described == nullptr) {
                place.refuse("there is no field \"" + key + "\"; the fields are " +
                             list_names(description.fields));
            }
            field(*described, object, content, &place);
        }
    }

    /// Lua and PHP cannot tell an empty object from an empty array, so either will do.
    static std::span<const Value::Member> members(const Value& data, const Place& place) {
        if (data.kind() == Value::Kind::array && data.as_array().empty()) {
            return {};
        }

        place.expect(data.kind() == Value::Kind::object, "an object", data);
        return data.as_object();
    }

    const AssignOptions& options_;
};

} // namespace

void assign(const Type& type, void* object, const Value& data, AssignOptions options) {
    const Assigner assigner(options);
    const Place whole{nullptr, type.description().name};

    assigner.value(type, nullptr, data, whole);
    assigner.value(type, object, data, whole);
}

void assign(const Field& field, void* object, const Value& data, AssignOptions options) {
    const Assigner assigner(options);

    assigner.field(field, nullptr, data, nullptr);
    assigner.field(field, object, data, nullptr);
}

} // namespace troupe
