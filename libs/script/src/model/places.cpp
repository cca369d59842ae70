// Reading and writing one component in place. A field that is one number is what loops spend their
// time on, so it skips the trip through Value that everything else takes.

#include "model/entity_model.hpp"
#include "model/plain_fields.hpp"

namespace troupe::detail {

namespace {

constexpr std::uint64_t resource_handle = ~std::uint64_t{0};

/// Null if absent. It is marked changed only with `mark`.
void* try_locate(World& world, const ExposedComponent& component, const TroupePlace& place,
                 bool mark) {
    const Type& type = *component.type;
    if (place.entity == resource_handle) {
        return world.try_resource(type);
    }

    const Entity entity = Entity::from_bits(place.entity);
    const Entity target = Entity::from_bits(place.target);
    if (!target) {
        return mark ? world.try_get_mut(entity, type)
                    : const_cast<void*>(world.try_get(entity, type));
    }
    if (!component.is_relationship()) {
        return nullptr;
    }
    return mark ? world.try_get_mut(entity, type, target)
                : const_cast<void*>(world.try_get(entity, type, target));
}

void* locate(World& world, const ExposedComponent& component, const TroupePlace& place, bool mark) {
    if (void* value = try_locate(world, component, place, mark)) [[likely]] {
        return value;
    }

    const Entity entity = Entity::from_bits(place.entity);
    if (place.entity == resource_handle) {
        throw Error("the world has no resource " + component.name());
    }
    throw Error(world.label(entity) +
                (world.alive(entity) ? " has no " : " is not alive, and so has no ") +
                component.name());
}

/// Null if there is no such element. A short list also goes by x, y, z and w.
Value* element_of(Value& data, const TroupeValue& key) {
    if (data.kind() != Value::Kind::array) {
        return key.kind == troupe_string ? data.find(text_of(key)) : nullptr;
    }

    const bool letter = key.kind == troupe_string && key.size == 1;
    const std::size_t index = letter ? std::string_view("xyzw").find(*key.text)
                                     : static_cast<std::size_t>(whole_number_in(key).value_or(-1));
    return index < data.as_array().size() ? &data.as_array()[index] : nullptr;
}

Value read_inside(Value data, std::span<const TroupeValue> path) {
    Value* part = &data;
    for (const TroupeValue& key : path) {
        part = part != nullptr ? element_of(*part, key) : nullptr;
    }
    return part != nullptr ? std::move(*part) : Value();
}

/// `data` with one part replaced. The last step of the path may add a key, or append to a list.
Value with_part(Value data, std::span<const TroupeValue> path, const TroupeValue& given) {
    Value* part = &data;
    for (const TroupeValue& key : path) {
        Value& outer = *part;
        part = element_of(outer, key);

        const bool may_add = part == nullptr && &key == &path.back();
        if (may_add && outer.kind() == Value::Kind::object && key.kind == troupe_string) {
            part = &outer[text_of(key)];
        } else if (may_add && outer.kind() == Value::Kind::array &&
                   whole_number_in(key) == std::ssize(outer.as_array())) {
            part = &outer.as_array().emplace_back();
        } else if (part == nullptr) {
            throw Error("that field has no such element");
        }
    }

    *part = to_data(given);
    return data;
}

void write_field(World& world, const ExposedComponent& component, const TroupePlace& place,
                 const TroupeValue& given) {
    const Field& field = component.field(*place.path);
    if (place.depth == 1 && fits_plainly(field, given)) [[likely]] {
        store_plainly(field, locate(world, component, place, true), given);
        return;
    }

    void* value = locate(world, component, place, false);
    const std::span inside(place.path + 1, place.depth - 1);
    component.write(world, field, value,
                    with_part(inside.empty() ? Value() : to_value(field, value), inside, given));
    try_locate(world, component, place, true);
}

void write_whole(World& world, const ExposedComponent& component, const TroupePlace& place,
                 const TroupeValue& given) {
    Boxed fresh = component.make(world, given);
    void* value = locate(world, component, place, false);

    // Making an object on its first reading is no change.
    if (component.layout != Layout::object || static_cast<ScriptObject*>(value)->made()) {
        try_locate(world, component, place, true);
    }

    const Type& type = *component.type;
    if (type.move == nullptr || type.move_may_throw) {
        throw Error(component.name() + " cannot be replaced in place: write its fields");
    }
    if (component.layout != Layout::tag) {
        type.destroy(type, value);
        type.move(type, value, fresh.get());
    }
}

} // namespace

int find_place(TroupeContext* context, const TroupePlace* place, int mark) noexcept {
    try {
        const ExposedComponent& component = EntityModel::catalog_of(context)[place->component];
        return try_locate(context->world(), component, *place, mark != 0) != nullptr ? 1 : 0;
    } catch (...) {
        return context->system().refuse();
    }
}

int read_place(TroupeContext* context, const TroupePlace* place, TroupeValue* value) noexcept {
    ScriptSystem& system = context->system();
    try {
        const ExposedComponent& component = EntityModel::catalog_of(context)[place->component];
        const void* stored = locate(context->world(), component, *place, false);
        if (component.layout == Layout::object) {
            *value = static_cast<const ScriptObject*>(stored)->read(system.results());
            return 1;
        }

        const Field* field = place->depth != 0 ? &component.field(*place->path) : nullptr;
        if (place->depth == 1 && is_plain_real(*field)) [[likely]] {
            const void* number = field->in(stored);
            *value = number_value(field->type->size == sizeof(float)
                                      ? *static_cast<const float*>(number)
                                      : *static_cast<const double*>(number));
            return 1;
        }

        const Value data = field != nullptr ? read_inside(to_value(*field, stored),
                                                          {place->path + 1, place->depth - 1})
                                            : component.read(stored);
        system.results().reset();
        *value = system.results().data(data);
        return 1;
    } catch (...) {
        return system.refuse();
    }
}

int write_place(TroupeContext* context, const TroupePlace* place,
                const TroupeValue* value) noexcept {
    World& world = context->world();
    try {
        const ExposedComponent& component = EntityModel::catalog_of(context)[place->component];
        if (place->depth != 0) {
            write_field(world, component, *place, *value);
        } else {
            write_whole(world, component, *place, *value);
        }

        // Paths are indexed by an observer of names.
        if (component.type == &type_of<Name>() && place->entity != resource_handle) [[unlikely]] {
            world.call([entity = Entity::from_bits(place->entity)](World& later) {
                if (later.has<Name>(entity)) {
                    later.set_name(entity, std::string(later.name(entity)));
                }
            });
        }
        return 1;
    } catch (...) {
        return context->system().refuse();
    }
}

} // namespace troupe::detail
