#include "live/id_claims.hpp"
#include "loading/scene_state.hpp"
#include "loading/values.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/space.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace troupe {
namespace {

const Type& component_named(const World& world, std::string_view name) {
    const Type* type = world.find_type(name);
    if (type == nullptr || !detail::is_authorable(*type)) {
        world.fail(fmt::format("unknown component {}; {}", json_quoted(name),
                               detail::suggest_component(world, name)));
    }
    return *type;
}

Value authored_value(const World& world, const Type& type, const void* component) {
    Value value = to_value(type, component);
    detail::replace_handles(world, value);
    return value.is_null() && type.description().kind == TypeKind::opaque ? Value::Object{} : value;
}

/// Unknown data is filed under the keys, and the list indices, of the known data around it.
void add_unknown(Value& known, const Value& unknown) {
    if (unknown.kind() != Value::Kind::object) {
        return;
    }

    for (const auto& [key, value] : unknown.as_object()) {
        if (known.kind() == Value::Kind::array) {
            std::size_t index = known.as_array().size();
            std::from_chars(key.data(), key.data() + key.size(), index);
            if (index < known.as_array().size()) {
                add_unknown(known.as_array()[index], value);
            }
        } else if (Value* inner = known.find(key)) {
            add_unknown(*inner, value);
        } else if (known.kind() == Value::Kind::object) {
            known.as_object().push_back({key, value});
        }
    }
}

/// Merges as a prefab override does, with `defaults` standing in for what null deletes.
void merge_fields(Value& value, const Value& fields, const Value* defaults) {
    if (value.kind() != Value::Kind::object || fields.kind() != Value::Kind::object) {
        value = fields;
        return;
    }

    for (const auto& [key, field] : fields.as_object()) {
        const Value* initial = defaults != nullptr ? defaults->find(key) : nullptr;
        if (!field.is_null()) {
            merge_fields(value[key], field, initial);
        } else if (initial != nullptr) {
            value[key] = *initial;
        } else {
            value.erase(key);
        }
    }
}

/// The entity's component, or a new one, with the fields merged in. Throws if they are wrong.
Boxed patched_component(const World& world, Entity entity, const Type& type, const Value& fields) {
    const void* present = world.try_get(entity, type);
    Boxed component = present != nullptr ? Boxed::copy_of(type, present) : Boxed(type);

    Value changes = fields;
    if (type.description().kind == TypeKind::list && fields.kind() == Value::Kind::object) {
        changes = fields.as_object().empty() ? Value::Array{} : Value::Array{fields};
    } else if (type.description().kind == TypeKind::structure &&
               fields.kind() == Value::Kind::object) {
        const Value defaults = to_value(type, Boxed(type).get());
        changes = to_value(type, component.get());
        merge_fields(changes, fields, &defaults);

        // Only the fields named are written back, so a rotation is not rounded through angles. One
        // that does not exist stays, even if it is null, to be refused.
        if (!type.description().serializer) {
            Value named = Value::Object{};
            for (const Value::Member& field : fields.as_object()) {
                named[field.key] = std::move(changes[field.key]);
            }
            changes = std::move(named);
        }
    }

    const auto find_entity = [&](std::string_view id) {
        const std::optional<Entity> announced = detail::holder_of_id(world, id);
        return announced ? *announced : id.empty() ? Entity() : resolve_entity(world, id);
    };
    assign(type, component.get(), changes, {.find_entity = find_entity});
    return component;
}

void check_domain(const World& world, Entity entity, TransformDomain domain) {
    const auto check = [&](Entity other, std::string_view relation) {
        if (const TransformDomain theirs = domain_of(world, other);
            theirs != TransformDomain::none && theirs != domain) {
            world.fail(fmt::format("mixed transform domains: cannot give {} a {}, since {} has {}",
                                   json_quoted(stable_id(world, entity)), to_string(domain),
                                   relation, to_string(theirs)));
        }
    };

    if (world.alive(entity) && domain_of(world, entity) != domain) {
        check(entity, "it");
        check(world.parent(entity), "its parent");
        for (const Entity child : world.children(entity)) {
            check(child, "a child");
        }
    }
}

} // namespace

Value components_of(const World& world, Entity entity) {
    Value components = Value::Object{};
    for (const Type* type : world.types_of(entity)) {
        if (!detail::is_authorable(*type)) {
            continue;
        }

        Value& component = components[type->name()];
        try {
            component = authored_value(world, *type, world.try_get(entity, *type));
        } catch (const Error&) {
            component = {};
        }
    }

    const auto* unknown = world.try_get<UnknownData>(entity);
    if (const Value* kept = unknown != nullptr ? unknown->value.find("components") : nullptr) {
        for (const auto& [name, data] : kept->as_object()) {
            const Type* type = world.find_type(name);
            if (type == nullptr || !detail::is_authorable(*type)) {
                components.as_object().push_back({name, data});
            } else if (Value* known = components.find(name)) {
                add_unknown(*known, data);
            }
        }
    }

    std::ranges::stable_sort(components.as_object(), {}, &Value::Member::key);
    return components;
}

Value component_of(const World& world, Entity entity, std::string_view name) {
    const Type& type = component_named(world, name);
    const void* component = world.try_get(entity, type);
    return component != nullptr ? authored_value(world, type, component) : Value();
}

void set_component(World& world, Entity entity, std::string_view name, const Value& fields) {
    const Type& type = component_named(world, name);
    const bool is_empty = fields.is_null() || fields == Value(Value::Array{});
    Value changes =
        is_empty && type.description().kind == TypeKind::structure ? Value::Object{} : fields;

    const auto* entry = world.resource<detail::SceneState>().components.find(world, name);
    for (const TransformDomain domain : {entry->domain, entry->required_domain}) {
        if (domain != TransformDomain::none) {
            check_domain(world, entity, domain);
        }
    }
    if (entry->domain != TransformDomain::none && changes.find("parent") != nullptr) {
        world.fail(fmt::format(
            "{}.parent only exists in files; set the entity's parent through the hierarchy", name));
    }

    const auto apply = [entity, &type](World& now, const Value& data) {
        Boxed component = patched_component(now, entity, type, data);
        const Item item{&type, component.get()};
        now.set_items(entity, {&item, 1});
    };
    if (!world.deferring()) {
        apply(world, changes);
        return;
    }

    // Checked now, but merged in its turn, so that it does not undo a change recorded before it.
    patched_component(world, entity, type, changes);
    world.call([apply, entity, changes = std::move(changes)](World& now) {
        if (now.alive(entity)) {
            apply(now, changes);
        }
    });
}

} // namespace troupe
