#include "world/entities.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/schema.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/space/pose.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace troupe::remote {

namespace {

constexpr std::size_t max_listed_links = 1000;
constexpr std::size_t max_type_depth = 8;

constexpr std::array<std::string_view, 14> kind_names{
    "opaque", "boolean", "integer", "integer", "number", "string",   "entity",
    "value",  "enum",    "array",   "list",    "map",    "optional", "structure"};
constexpr std::array<std::string_view, 7> hint_names{"",       "color",  "angle", "asset",
                                                     "script", "prefab", "scene"};

bool is_hidden(const Type& type) {
    return type.description().internal || type.name().starts_with("troupe.");
}

Value links_of(const World& world, Entity entity) {
    Value links = Value::Object();
    for (const Type* type : world.types_of(entity)) {
        if (type->storage != Storage::relationship || is_hidden(*type)) {
            continue;
        }

        Value::Array targets;
        for (const Entity target : world.targets(entity, *type)) {
            if (targets.size() < max_listed_links) {
                targets.push_back(id_of(world, target));
            }
        }
        links[type->name()] = std::move(targets);
    }
    return links;
}

/// `depth` stops a type that holds a list of itself.
Value describe_type(const Type& type, std::size_t depth);

Value describe_field(const Field& field, std::size_t depth) {
    Value described = Value::Object{{"name", field.name},
                                    {"help", field.help},
                                    {"type", describe_type(field.authored_type(), depth + 1)}};
    if (field.hint != FieldHint::none) {
        described["hint"] = hint_names[static_cast<std::size_t>(field.hint)];
    }
    if (std::isfinite(field.minimum)) {
        described["minimum"] = field.minimum;
    }
    if (std::isfinite(field.maximum)) {
        described["maximum"] = field.maximum;
    }
    return described;
}

Value describe_type(const Type& type, std::size_t depth) {
    const Description& description = type.description();
    if (description.serializer || depth == max_type_depth) {
        return Value::Object{{"kind", "value"}};
    }

    const TypeKind kind = type.size == 0 ? TypeKind::structure : description.kind;
    Value described = Value::Object{{"kind", kind_names[static_cast<std::size_t>(kind)]}};
    if (description.element != nullptr) {
        described["element"] = describe_type(*description.element, depth + 1);
    }

    if (kind == TypeKind::array) {
        described["length"] = description.length;
    } else if (kind == TypeKind::enumeration) {
        described["values"] = Value::Array();
        for (const Enumerator& enumerator : description.enumerators) {
            described["values"].as_array().emplace_back(enumerator.name);
        }
    } else if (kind == TypeKind::structure) {
        described["fields"] = Value::Array();
        for (const Field& field : description.fields) {
            described["fields"].as_array().push_back(describe_field(field, depth));
        }
    }

    if (type.construct != nullptr && kind != TypeKind::opaque) {
        described["default"] = to_value(type, Boxed(type).get());
    }
    return described;
}

} // namespace

Value id_of(const World& world, Entity entity) {
    if (!entity) {
        return {};
    }
    return has_scene(world) ? stable_id(world, entity) : std::to_string(entity.bits());
}

Entity find_named(const World& world, const Value& name) {
    std::uint64_t bits = 0;
    if (name.is_number()) {
        bits = static_cast<std::uint64_t>(name.as_integer());
    } else if (name.is_null()) {
        return {};
    } else if (has_scene(world)) {
        return find_entity(world, name.as_string()).value_or(Entity());
    } else {
        const char* end = name.as_string().data() + name.as_string().size();
        bits = std::from_chars(name.as_string().data(), end, bits).ptr == end ? bits : 0;
    }

    const Entity entity = Entity::from_bits(bits);
    return world.alive(entity) ? entity : Entity();
}

Entity entity_named(const World& world, const Value& name) {
    if (name.kind() == Value::Kind::string && has_scene(world)) {
        return resolve_entity(world, name.as_string());
    }

    const Entity entity = find_named(world, name);
    if (!entity && !name.is_null()) {
        throw Error("there is no entity " + to_json(name));
    }
    return entity;
}

const Type& component_type(const World& world, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Type* type : scene_components(world)) {
        if (names.emplace_back(type->name()) == name) {
            return *type;
        }
    }

    const std::string hint = did_you_mean(name, names);
    throw Error("unknown component " + json_quoted(name) + (hint.empty() ? "" : "; " + hint));
}

std::vector<Entity> in_order(const DynamicQuery& query) {
    std::vector<Entity> entities = query.entities();
    if (!std::ranges::is_sorted(entities, {}, &Entity::index)) {
        std::ranges::sort(entities, {}, &Entity::index);
    }
    return entities;
}

Value component_values(const World& world, Entity entity) {
    const bool scene = has_scene(world);
    Value values = scene ? components_of(world, entity) : Value::Object();

    for (const Type* type : world.types_of(entity)) {
        const bool unnamed = type->description().name.empty();
        if (type->storage != Storage::relationship && !is_hidden(*type) && (unnamed || !scene)) {
            values[type->name()] = to_value(*type, world.try_get(entity, *type));
        }
    }
    return values;
}

Value inspect_entity(const World& world, Entity entity) {
    Value found = Value::Object{{"id", id_of(world, entity)},
                                {"handle", entity.bits()},
                                {"name", world.name(entity)},
                                {"parent", id_of(world, world.parent(entity))},
                                {"enabled", !world.has<Disabled>(entity)},
                                {"active", world.enabled(entity)}};

    if (has_scene(world)) {
        const auto* layer = world.try_get<Layer>(entity);
        found["persistent"] = world.has<Persistent>(entity);
        found["tags"] = to_value(tags_of(world, entity));
        found["layer"] = layer != nullptr ? layer->name : "";
    }
    if (domain_of(world, entity) != TransformDomain::none) {
        const glm::vec3 position = world_position(world, entity);
        found["world_position"] = Value::Array{position.x, position.y, position.z};
    }
    if (const auto* metadata = world.try_get<Metadata>(entity)) {
        found["metadata"] = metadata->members;
    }

    found["components"] = component_values(world, entity);
    found["links"] = links_of(world, entity);
    return found;
}

Value describe_components(const World& world) {
    Value::Array components;
    for (const Type* type : scene_components(world)) {
        components.emplace_back(Value::Object{{"name", type->name()},
                                              {"help", type->description().help},
                                              {"type", describe_type(*type, 0)}});
    }
    return components;
}

} // namespace troupe::remote
