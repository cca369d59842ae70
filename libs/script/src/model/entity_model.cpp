// The operations on types, entities and prefabs.

#include "model/entity_model.hpp"

#include "model/items.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/lifetime.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

using OptionalFunction = std::optional<ScriptFunction>;

Value describe_for_host(const ExposedComponent& component) {
    const bool is_data = component.layout == Layout::fields || component.layout == Layout::scalar;
    Value::Array fields;
    for (const Field& field : component.fields) {
        fields.emplace_back(field.name);
    }

    return Value::Object{
        {"layout", layout_names[static_cast<std::size_t>(component.layout)]},
        {"relationship", component.is_relationship()},
        {"fields", std::move(fields)},
        {"packed", component.packed},
        {"initial", is_data ? component.read(Boxed(*component.type).get()) : Value()}};
}

std::vector<Requirement> read_requirements(const ServiceCall& call, const Catalog& catalog,
                                           RestArguments items) {
    std::vector<Requirement> requirements;
    for (const auto& [component, target, value] : read_items(call, catalog, items)) {
        if (component.is_relationship()) {
            throw Error(component.name() + " is a relationship, and cannot be required");
        }

        Requirement& requirement = requirements.emplace_back(Requirement{component.type});
        if (value.kind != troupe_nil) {
            requirement.value = component.make(call.world(), value);
            if (component.layout == Layout::object) {
                static_cast<ScriptObject*>(requirement.value.get())->share();
            }
        }
    }
    return requirements;
}

/// Definitions are repeated, and a save may have brought entities before the rule.
void require_late(World& world, const Type& type, Requirement requirement) {
    const std::vector<const Type*> required = world.requirements(type);
    if (std::ranges::find(required, requirement.type) != required.end()) {
        return;
    }

    const Item missing{requirement.type, requirement.value.get()};
    world.query(Filter().with(type).without(*missing.type).include_disabled())
        .set_all_items({&missing, 1});
    world.require(type, std::move(requirement));
}

/// `Changes` is the world or its queue.
template <class Changes>
void remove_items(Changes&& changes, Entity entity, std::span<const GivenItem> items) {
    std::vector<const Type*> types;
    for (const GivenItem& item : items) {
        if (item.target) {
            changes.unrelate(entity, *item.component.type, item.target);
        } else {
            types.push_back(item.component.type);
        }
    }

    if (!types.empty()) {
        changes.remove_types(entity, types);
    }
}

std::vector<EntityHandle> handles_in(const EntityRange& entities) {
    std::vector<EntityHandle> handles;
    for (const Entity entity : entities) {
        handles.push_back({entity});
    }
    return handles;
}

} // namespace

EntityModel::EntityModel(ScriptSystem& system, Lifecycle& lifecycle)
    : TroupeEntityModel{.size = sizeof(TroupeEntityModel),
                        .find = find_place,
                        .read = read_place,
                        .write = write_place,
                        .column = lend_column,
                        .abandon = abandon_batch,
                        .free_abandoned = free_abandoned_batch},
      system_(system),
      lifecycle_(lifecycle),
      catalog_(system.world()) {
    add_type_operations();
    add_change_operations();
    add_copying_operations();
    add_batch_operations();
    add_query_operations();
    add_callback_operations();

    operations = table_.all().data();
    operation_count = table_.all().size();
    system.offer(*this);
}

void EntityModel::add_type_operations() {
    table_.add(
        "define(definition, initial, save, load, copy, items)",
        "Makes a component that requires the items, and numbers it. The definition has `name`, "
        "`layout` (tag, scalar, fields or object), a scalar's `type`, `fields` as a list of `name` "
        "and `type`, and the flags `relationship`, `sparse`, `transient`, `exclusive` and "
        "`cascade`. `initial` is the default value. `save` and `load` turn values into data and "
        "back. For objects, `save` is given whatever a read would give, and `copy` is needed.",
        [this](ServiceCall& call, Value definition, const Value& initial, OptionalFunction save,
               OptionalFunction load, OptionalFunction copy, RestArguments items) {
            const auto keep = [&](const OptionalFunction& function) {
                return function ? system_.keep(function->value) : ScriptReference();
            };
            return catalog_.define(std::move(definition), initial,
                                   {&system_, keep(save), keep(load), keep(copy)},
                                   read_requirements(call, catalog_, items));
        });

    table_.add("require(component, items)",
               "Has a component require these too, which may require it in turn. Entities that "
               "have it already are given them.",
               [this](ServiceCall& call, std::uint32_t number, RestArguments items) {
                   for (Requirement& requirement : read_requirements(call, catalog_, items)) {
                       require_late(call.world(), *catalog_[number].type, std::move(requirement));
                   }
               });

    table_.add("find_component(name)", "Its number, or nil if scripts have none of that name.",
               [this](World&, std::string_view name) { return catalog_.find(name); });

    table_.add(
        "describe(component)",
        "Its `layout`, the names of its `fields`, its `initial` value, whether it is a "
        "`relationship`, and if it is `packed`, its `size` and `lanes`.",
        [this](World&, std::uint32_t number) { return describe_for_host(catalog_[number]); });

    table_.add("handle(entity)", "The handle of the entity so named, or nil.",
               [](ServiceCall& call, const EntityName& name) {
                   return EntityHandle{handle_or_null(call, name)};
               });

    table_.add("alive(entity)", "Whether it exists.",
               [](ServiceCall& call, const EntityName& name) {
                   return exists(call.world(), handle_or_null(call, name));
               });

    const auto relationship = [this](std::uint32_t number) -> const Type& {
        if (!catalog_[number].is_relationship()) {
            throw Error(catalog_[number].name() + " is not a relationship");
        }
        return *catalog_[number].type;
    };
    table_.add("targets(entity, relationship)", "In the order in which the links were made.",
               [=](ServiceCall& call, const EntityName& name, std::uint32_t number) {
                   return handles_in(
                       call.world().targets(handle_or_null(call, name), relationship(number)));
               });
    table_.add("sources(entity, relationship)", "The entities that link to it.",
               [=](ServiceCall& call, const EntityName& name, std::uint32_t number) {
                   return handles_in(
                       call.world().sources(handle_or_null(call, name), relationship(number)));
               });
}

void EntityModel::add_change_operations() {
    table_.add("spawn(queued, items)", "A new entity. A queued change waits for `commands()`.",
               [this](ServiceCall& call, bool queued, RestArguments items) {
                   Bundle bundle = make_bundle(call, catalog_, items);
                   World& world = call.world();
                   return EntityHandle{queued ? world.commands().spawn_items(bundle.items())
                                              : world.spawn_items(bundle.items())};
               });

    table_.add("set(queued, entity, items)", "Attaches or replaces, in one move.",
               [this](ServiceCall& call, bool queued, const EntityName& name, RestArguments items) {
                   const Entity entity = handle_of(call, name);
                   Bundle bundle = make_bundle(call, catalog_, items);
                   if (queued) {
                       call.world().commands().set_items(entity, bundle.items());
                   } else {
                       call.world().set_items(entity, bundle.items());
                   }
               });

    table_.add("remove(queued, entity, items)", "Of a relationship with no target, every link.",
               [this](ServiceCall& call, bool queued, const EntityName& name, RestArguments items) {
                   const Entity entity = handle_or_null(call, name);
                   if (queued) {
                       remove_items(call.world().commands(), entity,
                                    read_items(call, catalog_, items));
                   } else {
                       remove_items(call.world(), entity, read_items(call, catalog_, items));
                   }
               });

    table_.add("destroy(queued, entity)", "With its descendants, and whatever else cascades.",
               [](ServiceCall& call, bool queued, const EntityName& name) {
                   if (queued) {
                       call.world().commands().destroy(handle_or_null(call, name));
                   } else {
                       call.world().destroy(handle_or_null(call, name));
                   }
               });

    table_.add("set_resource(items)", "Makes each the world's one value of its type.",
               [this](ServiceCall& call, RestArguments items) {
                   Bundle bundle = make_bundle(call, catalog_, items);
                   for (const Item& item : bundle.items()) {
                       if (item.target) {
                           throw Error("a relationship cannot be a resource");
                       }
                       call.world().set_resource_item(item);
                   }
               });

    table_.add("metadata(entity, key)", "A copy of the data under that key, or nil.",
               [](ServiceCall& call, const EntityName& name, std::string_view key) {
                   const Value* found = call.world().metadata(handle_or_null(call, name), key);
                   return found != nullptr ? *found : Value();
               });

    table_.add("set_metadata(entity, key, data)", "Keeps plain data under a key. Nil erases it.",
               [](ServiceCall& call, const EntityName& name, std::string key, Value data) {
                   if (data.is_null()) {
                       call.world().erase_metadata(handle_or_null(call, name), std::move(key));
                   } else {
                       call.world().set_metadata(handle_of(call, name), std::move(key),
                                                 std::move(data));
                   }
               });

    table_.add("clear_metadata(entity)", "Erases every key.",
               [](ServiceCall& call, const EntityName& name) {
                   call.world().remove<Metadata>(handle_or_null(call, name));
               });
}

void EntityModel::add_copying_operations() {
    table_.add(
        "clone(entity)", "A copy of its subtree, under the same parent.",
        [](World& world, Entity entity) { return EntityHandle{world.clone_subtree(entity)}; });

    table_.add("add_prefab(name, entity)", "Keeps a copy of its subtree under that name.",
               [](World& world, std::string name, Entity entity) {
                   world.add_prefab(std::move(name), world.capture(entity));
               });

    table_.add("spawn_prefab(name, items)", "A copy, whose root has the items in place of its own.",
               [this](ServiceCall& call, std::string_view name, RestArguments items) {
                   const Prefab* prefab = call.world().find_prefab(name);
                   if (prefab == nullptr) {
                       throw Error("no prefab has been added under the name " + json_quoted(name));
                   }

                   Bundle overrides = make_bundle(call, catalog_, items);
                   return EntityHandle{call.world().instantiate(*prefab, overrides.items())};
               });
}

} // namespace troupe::detail
