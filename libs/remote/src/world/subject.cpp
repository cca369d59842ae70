#include "world/subject.hpp"

#include "rpc/methods.hpp"
#include "world/entities.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/tags.hpp>
#include <troupe/space/pose.hpp>

#include <algorithm>

namespace troupe::remote {

namespace {

/// The keys of an entity, checked as a method's arguments are.
Arguments checked_keys(const World& world, const Value& fields) {
    Method entity{.name = "an entity",
                  .parameters = {{"name", Takes::text, "", ""},
                                 {"enabled", Takes::boolean, "", true},
                                 {"components", Takes::object, "", Value::Object()}}};
    if (has_scene(world)) {
        entity.parameters.push_back({"persistent", Takes::boolean, "", false});
        entity.parameters.push_back({"layer", Takes::text, "", ""});
        entity.parameters.push_back({"tags", Takes::texts, "", Value::Array()});
    }

    Arguments keys = entity.check(fields);
    if (fields.find("tags") != nullptr) {
        if (keys["tags"].as_array().size() > max_tags_per_entity) {
            throw Error("an entity has at most 128 tags");
        }
        for (const Value& tag : keys["tags"].as_array()) {
            if (const std::string_view problem = label_problem(tag.as_string()); !problem.empty()) {
                throw Error("the tag " + to_json(tag) + " " + std::string(problem));
            }
        }
    }
    return keys;
}

/// Its present value, or the default, with the fields written over it.
Boxed patched(const World& world, Entity entity, const Type& type, Value fields) {
    const void* present = world.try_get(entity, type);
    if (present != nullptr ? !type.trivial && type.copy == nullptr
                           : type.size != 0 && type.construct == nullptr) {
        throw Error(std::string(type.name()) + " cannot be copied or made from outside the game");
    }

    const Description& description = type.description();
    if (description.kind == TypeKind::structure && fields.kind() == Value::Kind::object) {
        for (auto& [key, value] : fields.as_object()) {
            const Field* field = description.field(key);
            if (value.is_null() && field != nullptr && type.construct != nullptr) {
                value = to_value(*field, Boxed(type).get());
            }
        }
    }

    Boxed component = present != nullptr ? Boxed::copy_of(type, present) : Boxed(type);
    if (fields != Value(Value::Object())) {
        const auto find = [&](std::string_view id) {
            return id.empty() ? Entity() : entity_named(world, id);
        };
        assign(type, component.get(), fields, {.find_entity = find});
    }
    return component;
}

/// A scene has rules of its own, such as that transforms of different kinds do not mix, which only
/// `set_component` knows. One that is refused there undoes those before it.
void set_scene_components(World& world, Entity entity, const Value::Object& components) {
    const std::vector<const Type*> had = world.types_of(entity);
    Bundle before;
    for (const auto& [name, fields] : components) {
        const Type& type = component_type(world, name);
        if (const void* present = world.try_get(entity, type)) {
            before.set_boxed(Boxed::copy_of(type, present));
        }
    }

    bool changed = false;
    try {
        for (const auto& [name, fields] : components) {
            if (!fields.is_null()) {
                set_component(world, entity, name, fields);
                changed = true;
            }
        }
    } catch (...) {
        if (changed && world.alive(entity)) {
            std::vector<const Type*> gained = world.types_of(entity);
            std::erase_if(gained, [&](const Type* type) { return std::ranges::count(had, type); });
            world.remove_types(entity, gained);
            world.set_items(entity, before.items());
        }
        throw;
    }
}

void set_components(World& world, Entity entity, const Value::Object& components) {
    Bundle values;
    std::vector<const Type*> removed;
    for (const auto& [name, fields] : components) {
        const Type& type = component_type(world, name);
        if (fields.is_null()) {
            removed.push_back(&type);
        } else if (!has_scene(world)) {
            values.set_boxed(patched(world, entity, type, fields));
        }
    }

    if (has_scene(world)) {
        set_scene_components(world, entity, components);
    } else {
        world.set_items(entity, values.items());
    }
    world.remove_types(entity, removed);
}

void set_tags(World& world, Entity entity, const Value::Array& tags) {
    for (const std::string& tag : tags_of(world, entity)) {
        if (std::ranges::find(tags, Value(tag)) == tags.end()) {
            remove_tag(world, entity, tag);
        }
    }
    for (const Value& tag : tags) {
        add_tag(world, entity, tag.as_string());
    }
}

template <class Component>
void set_or_remove(World& world, Entity entity, bool present, Component component) {
    if (present) {
        world.set(entity, std::move(component));
    } else {
        world.remove<Component>(entity);
    }
}

} // namespace

std::vector<Entity> move_together(World& world, std::vector<Entity> roots, glm::vec3 position) {
    std::erase_if(roots,
                  [&](Entity root) { return domain_of(world, root) == TransformDomain::none; });

    const glm::vec3 first = roots.empty() ? position : world_position(world, roots.front());
    for (const Entity root : roots) {
        set_world_position(world, root, position + (world_position(world, root) - first));
    }
    return roots;
}

std::vector<Entity> LiveSubject::spawn_roots(const Value& definition) {
    if (!has_scene(world_)) {
        const Arguments keys = checked_keys(world_, definition);
        Bundle values;
        for (const auto& [name, fields] : keys["components"].as_object()) {
            values.set_boxed(patched(world_, {}, component_type(world_, name),
                                     fields.is_null() ? Value::Object() : fields));
        }
        if (!keys.text("name").empty()) {
            values.set(Name{keys.text("name")});
        }
        if (!keys.flag("enabled")) {
            values.set(Disabled{});
        }
        return {world_.spawn_items(values.items())};
    }

    if (definition.find("prefab") == nullptr) {
        return {spawn_entity(world_, definition)};
    }

    const Method placement{.name = "a placement",
                           .parameters = {{"prefab", Takes::text, ""},
                                          {"id", Takes::text, "", ""},
                                          {"overrides", Takes::object, "", or_null}}};
    const Arguments keys = placement.check(definition);
    return spawn_prefab(world_, keys.text("prefab"),
                        {.id = keys.text("id"), .overrides = keys["overrides"]})
        .roots;
}

Entity LiveSubject::spawn(const Value& definition, const Spot& spot) {
    const std::vector<Entity> roots = spawn_roots(definition);
    try {
        for (const Entity root : spot.parent ? roots : std::vector<Entity>()) {
            reparent(root, spot.parent, Keep::local_transform);
        }
        if (spot.position) {
            move_together(world_, roots, *spot.position);
        }
    } catch (...) {
        world_.destroy_batch(roots);
        throw;
    }
    return roots.empty() ? Entity() : roots.front();
}

void LiveSubject::patch(Entity entity, const Value& fields) {
    const Arguments keys = checked_keys(world_, fields);
    set_components(world_, entity, keys["components"].as_object());

    for (const Value::Member& given : fields.as_object()) {
        const Value& value = keys[given.key];

        // An observer may have destroyed it.
        if (!world_.alive(entity)) {
            return;
        }

        if (given.key == "name") {
            world_.set_name(entity, value.as_string());
        } else if (given.key == "enabled") {
            world_.set_enabled(entity, value.as_boolean());
        } else if (given.key == "persistent") {
            set_or_remove(world_, entity, value.as_boolean(), Persistent{});
        } else if (given.key == "layer") {
            set_or_remove(world_, entity, !value.as_string().empty(), Layer{value.as_string()});
        } else if (given.key == "tags") {
            set_tags(world_, entity, value.as_array());
        }
    }
}

void LiveSubject::reparent(Entity entity, Entity parent, Keep keep) {
    try {
        troupe::reparent(world_, entity, parent, keep);
    } catch (const Error& error) {
        if (has_scene(world_)) {
            detail::fail_with_ids(world_, error, {entity, parent});
        }
        throw;
    }
}

void LiveSubject::move(Entity entity, glm::vec3 position, bool) {
    set_world_position(world_, entity, position);
}

} // namespace troupe::remote
