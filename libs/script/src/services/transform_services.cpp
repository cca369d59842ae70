#include "services/services.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/space/pose.hpp>
#include <troupe/space/rotation.hpp>

namespace troupe::detail {
namespace {

template <class Transform>
constexpr TransformDomain domain_for =
    std::same_as<Transform, Transform2D> ? TransformDomain::two_d : TransformDomain::three_d;

std::tuple<float, float> as_results(glm::vec2 vector) {
    return {vector.x, vector.y};
}

std::tuple<float, float, float> as_results(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// `holder` is the entity or one of its neighbours, which `relation` names.
void require_domain(const World& world, Entity entity, TransformDomain wanted, Entity holder,
                    const char* relation = "") {
    const TransformDomain domain = domain_of(world, holder);
    if (domain != TransformDomain::none && domain != wanted) {
        world.fail(relation + ("entity " + json_quoted(stable_id(world, entity))) + " has " +
                   std::string(to_string(domain)) + ", not " + std::string(to_string(wanted)));
    }
}

/// An entity with no transform may take this kind, unless its parent or a child has another.
void require_room_for(const World& world, Entity entity, TransformDomain wanted) {
    require_domain(world, entity, wanted, entity);
    require_domain(world, entity, wanted, world.parent(entity), "the parent of ");
    for (const Entity child : world.children(entity)) {
        require_domain(world, entity, wanted, child, "a child of ");
    }
}

template <class Transform>
Transform local_transform(const World& world, Entity entity) {
    if (const auto* transform = world.try_get<Transform>(entity)) {
        return *transform;
    }

    require_domain(world, entity, domain_for<Transform>, entity);
    return {};
}

/// Runs `write` on an entity that has the transform: at once if it already does, and otherwise as
/// soon as it has been given the identity. If `write` throws, the entity is left with none.
template <class Transform, class Write>
void with_transform(World& world, Entity entity, Write write) {
    if (world.has<Transform>(entity)) {
        write(world);
        return;
    }

    require_room_for(world, entity, domain_for<Transform>);
    world.call([entity, write](World& later) {
        if (!later.alive(entity)) {
            return;
        }

        const bool gains_one = !later.has<Transform>(entity);
        if (gains_one) {
            require_room_for(later, entity, domain_for<Transform>);
            later.add<Transform>(entity);
        }

        try {
            write(later);
        } catch (const Error&) {
            if (gains_one) {
                later.remove<Transform>(entity);
            }
            throw;
        }
    });
}

template <class Transform, class Part>
void set_local(World& world, Entity entity, Part Transform::* part, Part value) {
    with_transform<Transform>(
        world, entity, [=](World& ready) { ready.get_mut<Transform>(entity).*part = value; });
}

template <class Transform>
void move_to(World& world, Entity entity, glm::vec3 position) {
    with_transform<Transform>(world, entity, [=](World& ready) {
        try {
            set_world_position(ready, entity, position);
        } catch (const Error& error) {
            fail_with_ids(ready, error, {entity});
        }
    });
}

void add_2d_services(ServiceTable& table) {
    table.add("Transform2D.get_position(entity)", "Its x and y in the world.",
              [](const World& world, Entity entity) {
                  const glm::vec3 position = world_position(world, entity);
                  return std::tuple(position.x, position.y);
              });
    table.add("Transform2D.set_position(entity, x, y)", "Moves it to a point in the world.",
              [](World& world, Entity entity, float x, float y) {
                  move_to<Transform2D>(world, entity, {x, y, 0});
              });

    table.add("Transform2D.get_local_position(entity)", "Its x and y relative to its parent.",
              [](const World& world, Entity entity) {
                  return as_results(local_transform<Transform2D>(world, entity).position);
              });
    table.add("Transform2D.set_local_position(entity, x, y)", "Moves it relative to its parent.",
              [](World& world, Entity entity, float x, float y) {
                  set_local(world, entity, &Transform2D::position, {x, y});
              });

    table.add("Transform2D.get_rotation(entity)",
              "Its angle relative to its parent, in radians counter-clockwise.",
              [](const World& world, Entity entity) {
                  return local_transform<Transform2D>(world, entity).rotation;
              });
    table.add("Transform2D.set_rotation(entity, angle)", "Turns it relative to its parent.",
              [](World& world, Entity entity, float angle) {
                  set_local(world, entity, &Transform2D::rotation, angle);
              });

    table.add("Transform2D.get_scale(entity)", "Its scale along x and y, relative to its parent.",
              [](const World& world, Entity entity) {
                  return as_results(local_transform<Transform2D>(world, entity).scale);
              });
    table.add("Transform2D.set_scale(entity, x, y)", "Scales it relative to its parent.",
              [](World& world, Entity entity, float x, float y) {
                  set_local(world, entity, &Transform2D::scale, {x, y});
              });
}

void add_3d_services(ServiceTable& table) {
    table.add("Transform3D.get_position(entity)", "Its x, y and z in the world.",
              [](const World& world, Entity entity) {
                  return as_results(world_position(world, entity));
              });
    table.add("Transform3D.set_position(entity, x, y, z)", "Moves it to a point in the world.",
              [](World& world, Entity entity, float x, float y, float z) {
                  move_to<Transform3D>(world, entity, {x, y, z});
              });

    table.add("Transform3D.get_local_position(entity)", "Its x, y and z relative to its parent.",
              [](const World& world, Entity entity) {
                  return as_results(local_transform<Transform3D>(world, entity).position);
              });
    table.add("Transform3D.set_local_position(entity, x, y, z)", "Moves it relative to its parent.",
              [](World& world, Entity entity, float x, float y, float z) {
                  set_local(world, entity, &Transform3D::position, {x, y, z});
              });

    table.add("Transform3D.get_rotation(entity)",
              "Its angles relative to its parent, in radians about fixed X, then Y, then Z.",
              [](const World& world, Entity entity) {
                  return as_results(to_euler(local_transform<Transform3D>(world, entity).rotation));
              });
    table.add("Transform3D.set_rotation(entity, x, y, z)", "Turns it relative to its parent.",
              [](World& world, Entity entity, float x, float y, float z) {
                  set_local(world, entity, &Transform3D::rotation, from_euler({x, y, z}));
              });

    table.add("Transform3D.get_scale(entity)",
              "Its scale along x, y and z, relative to its parent.",
              [](const World& world, Entity entity) {
                  return as_results(local_transform<Transform3D>(world, entity).scale);
              });
    table.add("Transform3D.set_scale(entity, x, y, z)", "Scales it relative to its parent.",
              [](World& world, Entity entity, float x, float y, float z) {
                  set_local(world, entity, &Transform3D::scale, {x, y, z});
              });
}

} // namespace

void add_transform_services(ServiceTable& table) {
    add_2d_services(table);
    add_3d_services(table);
}

} // namespace troupe::detail
