#include "services/services.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/entity_services.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/tags.hpp>

namespace troupe::detail {
namespace {

bool names_a_valid_entity(const ServiceCall& call, const EntityName& name) {
    if (name.is_text()) {
        return is_valid(call.world(), name.text());
    }

    // A handle, a path handle or an owner that has gone is an answer. Anything else that fails to
    // name an entity is a mistake, which resolving it reports.
    const TroupeValue& value = name.value();
    if (value.kind == troupe_path) {
        std::vector<std::string_view> names;
        for (const TroupeValue& part : std::span(value.items, value.size)) {
            names.emplace_back(part.text, part.size);
        }
        return find_by_path(call.world(), names).has_value();
    }

    const bool is_handle = value.kind == troupe_integer || value.kind == troupe_number;
    if (is_handle || (value.kind == troupe_nil && call.owner())) {
        return static_cast<bool>(call.find(name));
    }
    return static_cast<bool>(call.resolve(name));
}

std::optional<Entity> unless_null(Entity entity) {
    return entity ? std::optional(entity) : std::nullopt;
}

Keep what_to_keep(bool keep_world) {
    return keep_world ? Keep::world_pose : Keep::local_transform;
}

void add_lifetime_services(ServiceTable& table) {
    table.add("Entity.spawn(definition = nil)",
              "Makes an entity from a table shaped like one in a scene file. The id is optional.",
              [](World& world, const Value& definition) {
                  return spawn_entity(world, definition.is_null() ? Value::Object{} : definition);
              });

    table.add("Entity.destroy(entity)", "Destroys the entity and its descendants, at once.",
              destroy_now);
    table.add("Entity.destroy_after(entity, delay)",
              "Destroys it after that many seconds of fixed steps, replacing any earlier deadline.",
              destroy_after);

    table.add("Entity.is_valid(entity)",
              "Whether it exists. Raises for a string that can never have named an entity.",
              names_a_valid_entity);
    table.add("Entity.exists(entity)", "Whether it exists. Never raises.",
              [](const ServiceCall& call, const EntityName& name) {
                  return static_cast<bool>(call.find(name));
              });
}

void add_property_services(ServiceTable& table) {
    table.add("Entity.find(entity)",
              "The stable id of the entity so named, or nil if there is none.",
              [](const ServiceCall& call, const EntityName& name) {
                  return unless_null(call.find(name));
              });
    table.add("Entity.get_handle(entity)",
              "Its numeric handle, which is the fastest way to name it.",
              [](const World&, Entity entity) { return EntityHandle{entity}; });

    table.add("Entity.get_name(entity)", "Its name, or nil if it has none.",
              [](const World& world, Entity entity) {
                  const std::string_view name = world.name(entity);
                  return name.empty() ? std::nullopt : std::optional(name);
              });
    table.add("Entity.set_name(entity, name)", "Renames it, or with nil removes its name.",
              [](World& world, Entity entity, const std::optional<std::string>& name) {
                  require_utf8(name.value_or(""));
                  world.set_name(entity, name.value_or(""));
              });

    table.add("Entity.get_layer(entity)", "Its layer, or nil if it is in none.",
              [](const World& world, Entity entity) {
                  const auto* layer = world.try_get<Layer>(entity);
                  return layer != nullptr ? std::optional(layer->name) : std::nullopt;
              });
    table.add("Entity.set_layer(entity, name)", "Moves it to a layer, or with nil to none.",
              [](World& world, Entity entity, const std::optional<std::string>& name) {
                  if (name && !name->empty()) {
                      require_utf8(*name);
                      world.set(entity, Layer{*name});
                  } else {
                      world.remove<Layer>(entity);
                  }
              });

    table.add("Entity.is_enabled(entity)", "Whether it and all its ancestors are enabled.",
              [](const World& world, Entity entity) { return world.enabled(entity); });
    table.add("Entity.set_enabled(entity, on)",
              "Enables or disables it. A disabled entity's descendants are disabled too.",
              [](World& world, Entity entity, bool on) { world.set_enabled(entity, on); });
}

void add_hierarchy_services(ServiceTable& table) {
    table.add("Hierarchy.set_parent(entity, parent, keep_world = true)",
              "Moves it under a parent, or with nil makes it a root. Raises and changes nothing if "
              "it cannot.",
              [](World& world, Entity entity, std::optional<Entity> parent, bool keep_world) {
                  reparent_now(world, entity, parent.value_or(Entity{}), what_to_keep(keep_world));
              });
    table.add("Hierarchy.detach(entity, keep_world = true)", "Makes it a root.",
              [](World& world, Entity entity, bool keep_world) {
                  reparent_now(world, entity, Entity{}, what_to_keep(keep_world));
              });

    table.add("Hierarchy.get_parent(entity)", "Its parent, or nil for a root.",
              [](const World& world, Entity entity) { return unless_null(world.parent(entity)); });
    table.add("Hierarchy.get_children(entity)", "Its direct children.", children_of);
}

} // namespace

void add_entity_services(ServiceTable& table) {
    add_lifetime_services(table);
    add_property_services(table);
    add_hierarchy_services(table);
}

} // namespace troupe::detail
