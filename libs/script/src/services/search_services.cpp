#include "services/services.hpp"

#include <troupe/scene/entity_services.hpp>
#include <troupe/scene/tags.hpp>

namespace troupe::detail {

void add_search_services(ServiceTable& table) {
    table.add("Tags.add(entity, name)", "Adds a tag. False if the entity already had it.", add_tag);
    table.add("Tags.remove(entity, name)", "Removes a tag. False if the entity did not have it.",
              remove_tag);
    table.add("Tags.has(entity, name)", "Whether the entity has the tag.", has_tag);
    table.add("Tags.get_all(entity)", "The entity's tags, sorted.", tags_of);
    table.add("Tags.find_all(name)", "Every entity with the tag.", find_by_tag);

    table.add("Groups.create(name)", "Makes an empty group. False if it already exists.",
              create_group);
    table.add("Groups.add(name, entity)",
              "Puts an entity in an existing group. False if it was already a member.",
              add_to_group);
    table.add("Groups.remove(name, entity)",
              "Takes an entity out of an existing group. False if it was not a member.",
              remove_from_group);
    table.add("Groups.get_members(name)", "The members of an existing group.", group_members);

    table.add("World.find_by_tag(name)", "The same as Tags.find_all.", find_by_tag);
    table.add("World.find_by_layer(name)", "Every entity in the layer.", find_by_layer);
    table.add("World.find_in_radius(center, radius)",
              "Every entity whose world position is at most that far from the point.",
              [](World& world, std::array<float, 3> center, double radius) {
                  if (radius < 0) {
                      world.fail("the radius must be zero or more");
                  }

                  constexpr double widest = std::numeric_limits<float>::max();
                  return find_existing_in_radius(
                      world, center, static_cast<float>(radius < widest ? radius : widest));
              });
}

} // namespace troupe::detail
