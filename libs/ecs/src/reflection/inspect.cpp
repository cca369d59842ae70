// Reading any value through its description.

#include "storage/memory.hpp"

#include <troupe/ecs/reflection.hpp>

#include <cstring>

namespace troupe {

namespace {

template <typename T>
T load_as(const void* object) {
    T value;
    std::memcpy(&value, object, sizeof value);
    return value;
}

template <typename T>
void store_as(void* object, std::int64_t number) {
    const auto value = static_cast<T>(number);
    std::memcpy(object, &value, sizeof value);
}

Value elements_to_value(const Description& description, const void* object, ValueForm form) {
    Value result;
    if (description.kind == TypeKind::map) {
        result = Value::Object{};
    } else if (description.kind != TypeKind::optional) {
        result = Value::Array{};
    }

    each_element(description, object, [&](std::string_view key, const void* element) {
        Value converted = to_value(*description.element, element, form);
        if (description.kind == TypeKind::map) {
            result.as_object().push_back({std::string(key), std::move(converted)});
        } else if (description.kind == TypeKind::optional) {
            result = std::move(converted);
        } else {
            result.as_array().push_back(std::move(converted));
        }
    });
    return result;
}

Value enumerator_to_value(const Type& type, const void* object) {
    const std::int64_t number = read_integer(type, object);
    for (const Enumerator& enumerator : type.description().enumerators) {
        if (enumerator.value == number) {
            return enumerator.name;
        }
    }
    return number;
}

bool is_signed(const Description& description) {
    for (const Enumerator& enumerator : description.enumerators) {
        if (enumerator.value < 0) {
            return true;
        }
    }
    return description.kind == TypeKind::signed_integer;
}

void visit_entities_in(Value& value, FunctionRef<void(Entity&)> visit) {
    if (value.kind() == Value::Kind::entity) {
        Entity entity = value.as_entity();
        visit(entity);
        value = entity;
    } else if (value.kind() == Value::Kind::array) {
        for (Value& element : value.as_array()) {
            visit_entities_in(element, visit);
        }
    } else if (value.kind() == Value::Kind::object) {
        for (Value::Member& member : value.as_object()) {
            visit_entities_in(member.value, visit);
        }
    }
}

void visit_serialized_entities(const Type& type, void* object, FunctionRef<void(Entity&)> visit) {
    const Serializer& serializer = type.description().serializer;
    Value data = serializer.save(object);

    bool changed = false;
    visit_entities_in(data, [&](Entity& entity) {
        const Entity before = entity;
        visit(entity);
        changed = changed || entity != before;
    });
    if (!changed) {
        return;
    }

    if (!detail::has_default(type) || type.move_may_throw) {
        serializer.load(object, data);
        return;
    }

    // Into a new value, as a save is loaded, since `load` may only add to what it is given.
    Boxed loaded(type);
    serializer.load(loaded.get(), data);
    detail::destroy_value(type, object);
    detail::move_value(type, object, loaded.get());
}

} // namespace

void each_element(const Description& description, const void* object,
                  ContainerAccess::Visitor visit) {
    void* elements = const_cast<void*>(object);
    if (description.container != nullptr) {
        description.container->each(elements, visit);
        return;
    }

    for (std::size_t i = 0; i < description.length; ++i) {
        visit({}, static_cast<std::byte*>(elements) + i * description.element->size);
    }
}

std::int64_t read_integer(const Type& type, const void* object) {
    const bool with_sign = is_signed(type.description());
    switch (type.size) {
    case 1:
        return with_sign ? load_as<std::int8_t>(object) : load_as<std::uint8_t>(object);
    case 2:
        return with_sign ? load_as<std::int16_t>(object) : load_as<std::uint16_t>(object);
    case 4:
        return with_sign ? load_as<std::int32_t>(object)
                         : std::int64_t{load_as<std::uint32_t>(object)};
    default:
        return load_as<std::int64_t>(object);
    }
}

void write_integer(const Type& type, void* object, std::int64_t number) {
    switch (type.size) {
    case 1:
        return store_as<std::uint8_t>(object, number);
    case 2:
        return store_as<std::uint16_t>(object, number);
    case 4:
        return store_as<std::uint32_t>(object, number);
    default:
        return store_as<std::int64_t>(object, number);
    }
}

Value to_value(const Type& type, const void* object, ValueForm form) {
    const Description& description = type.description();
    if (description.serializer) {
        return description.serializer.save(object);
    }

    switch (description.kind) {
    case TypeKind::opaque:
        return {};
    case TypeKind::boolean:
        return *static_cast<const bool*>(object);
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
        return read_integer(type, object);
    case TypeKind::real:
        return type.size == sizeof(float) ? load_as<float>(object) : load_as<double>(object);
    case TypeKind::string:
        return *static_cast<const std::string*>(object);
    case TypeKind::entity:
        return *static_cast<const Entity*>(object);
    case TypeKind::value:
        return *static_cast<const Value*>(object);
    case TypeKind::enumeration:
        return enumerator_to_value(type, object);
    case TypeKind::array:
    case TypeKind::list:
    case TypeKind::map:
    case TypeKind::optional:
        return elements_to_value(description, object, form);
    case TypeKind::structure:
        break;
    }

    Value::Object members;
    members.reserve(description.fields.size());
    for (const Field& field : description.fields) {
        members.push_back({field.name, to_value(field, object, form)});
    }
    return members;
}

Value to_value(const Field& field, const void* object, ValueForm form) {
    if (form == ValueForm::stored || field.view.type == nullptr) {
        return to_value(*field.type, field.in(object), form);
    }

    Boxed authored(*field.view.type);
    field.view.read(field.in(object), authored.get());
    return to_value(*field.view.type, authored.get(), form);
}

void visit_entities(const Type& type, void* object, FunctionRef<void(Entity&)> visit) {
    const Description& description = type.description();

    if (description.kind == TypeKind::entity) {
        visit(*static_cast<Entity*>(object));
    } else if (description.kind == TypeKind::value) {
        visit_entities_in(*static_cast<Value*>(object), visit);
    } else if (description.kind == TypeKind::opaque) {
        // The serializer of a type defined at run time is a script's, which a clone must not run.
        if (description.serializer && type.module != nullptr) {
            visit_serialized_entities(type, object, visit);
        }
    } else if (description.element != nullptr) {
        each_element(description, object, [&](std::string_view, void* element) {
            visit_entities(*description.element, element, visit);
        });
    } else {
        for (const Field& field : description.fields) {
            visit_entities(*field.type, field.in(object), visit);
        }
    }
}

} // namespace troupe
