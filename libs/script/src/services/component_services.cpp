#include "services/services.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/entity_services.hpp>

namespace troupe::detail {

void add_component_services(ServiceTable& table) {
    table.add("Components.has(entity, name)", "Whether Components.get_all lists the name.",
              has_component);
    table.add("Components.get_all(entity)",
              "The names of its components, scripts and families, sorted.", component_names);
    table.add("Components.find_in_children(entity, name)",
              "Its descendants, at any depth, that have the component.", find_in_children);

    table.add(
        "Components.get(entity, name)",
        "A copy of the component's fields as a scene file writes them, or nil if it has none.",
        component_of);
    table.add(
        "Components.set(entity, name, fields = nil)",
        "Writes the given fields and keeps the others, first adding the component if need be.",
        [](World& world, Entity entity, std::string_view name, const Value& fields) {
            set_component(world, entity, name, fields.is_null() ? Value::Object{} : fields);
        });
    table.add("Components.remove(entity, name)",
              "Removes the component. False if the entity did not have it.",
              [](World& world, Entity entity, std::string_view name) {
                  // Reading it first refuses a name that no component has.
                  const bool present = !component_of(world, entity, name).is_null();
                  if (const Type* type = world.find_type(name)) {
                      world.remove(entity, *type);
                  }
                  return present;
              });
}

} // namespace troupe::detail
