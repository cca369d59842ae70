// Physics for scripts, made from the layer's public functions alone.

#include <troupe/physics.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/scene/script_components.hpp>
#include <troupe/script/scripts.hpp>

#include <algorithm>

namespace troupe {
namespace {

using LayerName = std::optional<std::string_view>;

const Rigidbody2D& require_body(const World& world, Entity entity) {
    const auto* body = world.try_get<Rigidbody2D>(entity);
    if (body == nullptr) {
        world.fail("entity " + json_quoted(stable_id(world, entity)) + " has no Rigidbody2D");
    }
    return *body;
}

/// Writing the value that it already has leaves a resting body unchanged.
template <class Field>
void write_body(World& world, Entity entity, Field Rigidbody2D::* field, Field value) {
    if (require_body(world, entity).*field != value) {
        world.get_mut<Rigidbody2D>(entity).*field = value;
    }
}

float one_step(const World& world) {
    return static_cast<float>(world.clock().fixed_step());
}

void add_motion_services(ServiceTable& table) {
    table.add("Physics2D.get_velocity(entity)", "Its velocity in the world, in units a second.",
              [](World& world, Entity entity) {
                  const glm::vec2 velocity = require_body(world, entity).velocity;
                  return std::tuple(velocity.x, velocity.y);
              });
    table.add("Physics2D.set_velocity(entity, x, y)", "Sets its velocity.",
              [](World& world, Entity entity, float x, float y) {
                  write_body(world, entity, &Rigidbody2D::velocity, {x, y});
              });

    table.add(
        "Physics2D.get_angular_velocity(entity)",
        "How fast it turns, in radians a second counter-clockwise.",
        [](World& world, Entity entity) { return require_body(world, entity).angular_velocity; });
    table.add("Physics2D.set_angular_velocity(entity, speed)", "Sets how fast it turns.",
              [](World& world, Entity entity, float speed) {
                  write_body(world, entity, &Rigidbody2D::angular_velocity, speed);
              });

    table.add("Physics2D.add_impulse(entity, x, y)",
              "Changes a dynamic body's velocity at once, by that over its mass.",
              [](World& world, Entity entity, float x, float y) {
                  require_body(world, entity);
                  add_impulse(world, entity, {x, y});
              });
    table.add("Physics2D.add_impulse_at(entity, x, y, point_x, point_y)",
              "The same at a point in the world, which may also turn it.",
              [](World& world, Entity entity, float x, float y, float point_x, float point_y) {
                  require_body(world, entity);
                  add_impulse_at(world, entity, {x, y}, {point_x, point_y});
              });
    table.add("Physics2D.add_force(entity, x, y)",
              "Pushes a dynamic body for one fixed step. Call it in each `on_fixed_update`.",
              [](World& world, Entity entity, float x, float y) {
                  require_body(world, entity);
                  add_impulse(world, entity, glm::vec2(x, y) * one_step(world));
              });
    table.add("Physics2D.add_torque(entity, torque)",
              "Twists a dynamic body counter-clockwise for one fixed step.",
              [](World& world, Entity entity, float torque) {
                  require_body(world, entity);
                  add_angular_impulse(world, entity, torque * one_step(world));
              });

    table.add("Physics2D.is_sleeping(entity)",
              "Whether it is a dynamic body that has come to rest.", is_sleeping);

    table.add("Physics2D.get_gravity()", "The acceleration of a falling body.", [](World& world) {
        const glm::vec2 gravity = gravity_of(world);
        return std::tuple(gravity.x, gravity.y);
    });
    table.add("Physics2D.set_gravity(x, y)", "Overrides the project's gravity, in every scene.",
              [](World& world, float x, float y) { set_gravity(world, {x, y}); });
}

std::vector<Entity> pressing_on(World& world, Entity entity) {
    std::vector<Entity> others;
    for (const Contact& contact : contacts_of(world, entity)) {
        if (others.empty() || others.back() != contact.other) {
            others.push_back(contact.other);
        }
    }
    return others;
}

std::tuple<float, float, float, float, float> hardest_contact(World& world, Entity entity,
                                                              Entity other) {
    Contact hardest;
    for (const Contact& contact : contacts_of(world, entity)) {
        if (contact.other == other && contact.impulse >= hardest.impulse) {
            hardest = contact;
        }
    }
    return {hardest.normal.x, hardest.normal.y, hardest.point.x, hardest.point.y, hardest.impulse};
}

void add_contact_services(ServiceTable& table) {
    table.add("Physics2D.get_contacts(entity)", "What it collided with in the last fixed step.",
              pressing_on);
    table.add("Physics2D.get_contact(entity, other)",
              "The normal along which the other pushes it, the point, and the impulse; all 0 if "
              "they do not touch.",
              hardest_contact);
    table.add("Physics2D.get_overlaps(entity)",
              "What is inside its triggers, and whose triggers it is inside.", overlaps_of);
    table.add("Physics2D.is_grounded(entity, max_slope = 0.8)",
              "Whether it stands on something no steeper than that many radians.", is_grounded);
}

void add_search_services(ServiceTable& table) {
    table.add("Physics2D.overlap_point(x, y, layer = nil)",
              "Every entity with a collider or trigger at the point.",
              [](World& world, float x, float y, LayerName layer) {
                  return overlap_point(world, {x, y}, layer.value_or(""));
              });
    table.add("Physics2D.overlap_circle(x, y, radius, layer = nil)",
              "Every entity with a collider or trigger that meets the circle.",
              [](World& world, float x, float y, float radius, LayerName layer) {
                  return overlap_circle(world, {x, y}, radius, layer.value_or(""));
              });
    table.add("Physics2D.overlap_box(x, y, width, height, angle = 0, layer = nil)",
              "The same for a box centred on the point.",
              [](World& world, float x, float y, float width, float height, float angle,
                 LayerName layer) {
                  return overlap_box(world, {x, y}, {width, height}, angle, layer.value_or(""));
              });

    table.add("Physics2D.raycast(x, y, direction_x, direction_y, distance, layer = nil, triggers = "
              "false)",
              "The first entity on the ray, or nil; then the point, the normal and the distance.",
              [](World& world, float x, float y, float direction_x, float direction_y,
                 float distance, LayerName layer, bool triggers) {
                  const Ray2D ray{
                      {x, y}, {direction_x, direction_y}, distance, layer.value_or(""), triggers};
                  const RayHit2D hit = raycast(world, ray).value_or(RayHit2D());
                  return std::tuple(hit.entity, hit.point.x, hit.point.y, hit.normal.x,
                                    hit.normal.y, hit.distance);
              });
    table.add("Physics2D.raycast_all(x, y, direction_x, direction_y, distance, layer = nil, "
              "triggers = false)",
              "The id of every entity on the ray, nearest first.",
              [](World& world, float x, float y, float direction_x, float direction_y,
                 float distance, LayerName layer, bool triggers) {
                  const Ray2D ray{
                      {x, y}, {direction_x, direction_y}, distance, layer.value_or(""), triggers};

                  std::vector<std::string> ids;
                  for (const RayHit2D& hit : raycast_all(world, ray)) {
                      ids.push_back(stable_id(world, hit.entity));
                  }
                  return ids;
              });
}

void tell(World& world, Entity listener, std::uint32_t hook, Entity other,
          const std::string& authored_id) {
    if (world.has<LuaScript>(listener) || world.has<Script>(listener)) {
        call_script_hook(world, listener, hook,
                         authored_id.empty() ? stable_id(world, other) : authored_id);
    }
}

/// Their numbers in the table.
struct ContactHooks {
    std::uint32_t collision_enter;
    std::uint32_t collision_exit;
    std::uint32_t trigger_enter;
    std::uint32_t trigger_exit;

    void operator()(World& world, float) const {
        const std::span<const ContactEvent> events = contact_events(world);
        if (!events.empty()) {
            // What was spawned in this step has its script started in time to hear.
            settle_scripts(world);
        }

        for (const ContactEvent& event : events) {
            const std::uint32_t enter = event.trigger ? trigger_enter : collision_enter;
            const std::uint32_t exit = event.trigger ? trigger_exit : collision_exit;
            const std::uint32_t hook = event.began ? enter : exit;
            tell(world, event.first, hook, event.second, event.second_id);
            tell(world, event.second, hook, event.first, event.first_id);
        }
    }
};

} // namespace

void install_physics_services(World& world) {
    ServiceTable& table = service_table(world);
    add_motion_services(table);
    add_contact_services(table);
    add_search_services(table);

    const ContactHooks hooks{
        table.add_hook("on_collision_enter(other)", "When its entity begins to press on another."),
        table.add_hook("on_collision_exit(other)", "When that ends. The other may be gone."),
        table.add_hook("on_trigger_enter(other)",
                       "When its entity enters another's trigger, or another enters its own."),
        table.add_hook("on_trigger_exit(other)", "When that ends. The other may be gone.")};

    world.add_system(
        {.name = "Scripts: contacts", .phase = Phase::fixed_update, .order = physics_order + 1},
        hooks);
}

} // namespace troupe
