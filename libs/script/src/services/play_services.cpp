#include "services/services.hpp"

#include <troupe/scene/input.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/outbox.hpp>

namespace troupe::detail {
namespace {

/// A fault in a file that a script asked for is that script's error.
void pass_on(World& world, const Diagnostics& diagnostics) {
    diagnostics.throw_if_errors();
    if (!diagnostics.empty()) {
        outbox(world).warnings.append(diagnostics);
    }
}

/// `{x = 1, y = 2}` as `{1, 2}`. Anything else that is no list gives an empty one.
Value::Array position_parts(const Value& value) {
    if (value.kind() == Value::Kind::array) {
        return value.as_array();
    }

    Value::Array parts;
    for (const char* axis : {"x", "y", "z"}) {
        const Value* part = value.find(axis);
        if (part == nullptr) {
            break;
        }
        parts.push_back(*part);
    }
    return !parts.empty() && parts.size() == value.as_object().size() ? parts : Value::Array{};
}

std::array<float, 3> read_placement_position(const Value& value) {
    const Value::Array parts = position_parts(value);
    if (parts.size() != 2 && parts.size() != 3) {
        throw Error("the position must be a list of 2 or 3 numbers");
    }

    std::array<float, 3> position{};
    for (std::size_t axis = 0; axis < parts.size(); ++axis) {
        const Value& number = parts[axis];
        if (!number.is_number() ||
            !(std::abs(number.as_real()) <= std::numeric_limits<float>::max())) {
            throw Error("each part of the position must be a finite 32-bit number");
        }
        position[axis] = static_cast<float>(number.as_real());
    }
    return position;
}

/// Some languages cannot tell an empty map from an empty list.
bool says_nothing(const Value& value) {
    return value.is_null() || (value.kind() == Value::Kind::array && value.as_array().empty());
}

PrefabPlacement read_placement_options(const Value& options) {
    PrefabPlacement placement;
    if (says_nothing(options)) {
        return placement;
    }
    if (options.kind() != Value::Kind::object) {
        throw Error("the options must be a table of id, position and overrides");
    }

    for (const auto& [key, value] : options.as_object()) {
        if (key != "id" && key != "position" && key != "overrides") {
            throw Error("there is no option " + json_quoted(key) +
                        "; the options are id, position and overrides");
        }
        if (value.is_null()) {
            continue;
        }

        if (key == "position") {
            placement.position = read_placement_position(value);
        } else if (key == "overrides") {
            placement.overrides = says_nothing(value) ? Value() : value;
        } else if (value.kind() == Value::Kind::string && !value.as_string().empty()) {
            placement.id = value.as_string();
        } else {
            throw Error("the id must be a string that is not empty");
        }
    }
    return placement;
}

void add_input_services(ServiceTable& table) {
    table.add("Input.down(action)", "Whether the action is held.",
              [](const World& world, std::string_view action) {
                  return world.resource<Input>().down(action);
              });
    table.add("Input.pressed(action)",
              "Whether it went down since the last frame or, in a fixed step, the last step.",
              [](const World& world, std::string_view action) {
                  return world.resource<Input>().pressed(action);
              });
    table.add("Input.released(action)", "The same, for going up.",
              [](const World& world, std::string_view action) {
                  return world.resource<Input>().released(action);
              });
    table.add("Input.value(action)",
              "0 to 1 for a button, -1 to 1 for an axis, and the length of a vector.",
              [](const World& world, std::string_view action) {
                  return world.resource<Input>().value(action);
              });
    table.add("Input.vector(action)", "Its x and y, at most 1 long. With one axis, y is 0.",
              [](const World& world, std::string_view action) {
                  const auto [x, y] = world.resource<Input>().vector(action);
                  return std::tuple(x, y);
              });
}

void add_clock_services(ServiceTable& table) {
    table.add("Clock.time_scale(scale = nil)",
              "Sets how fast time runs from the next frame on, if given a scale, and returns it.",
              [](World& world, std::optional<double> scale) {
                  if (scale) {
                      world.clock().set_time_scale(*scale);
                  }
                  return world.clock().time_scale();
              });

    table.add("Clock.pause()", "Stops fixed steps, deadlines and timers. Frames go on, with dt 0.",
              [](World& world) { world.clock().pause(); });
    table.add("Clock.resume()", "Ends a pause.", [](World& world) { world.clock().resume(); });
    table.add("Clock.is_paused()", "Whether the clock is paused.",
              [](const World& world) { return world.clock().paused(); });

    table.add("Clock.time()", "The scaled seconds that have passed, this frame's included.",
              [](const World& world) { return world.clock().time(); });
    table.add("Clock.frames()", "How many frames have begun.",
              [](const World& world) { return world.clock().frames(); });
    table.add("Clock.fixed_step()", "The length of a fixed step, in seconds.",
              [](const World& world) { return world.clock().fixed_step(); });
    table.add("Clock.interpolation()",
              "How far time has gone from the last fixed step towards the next, from 0 up to 1.",
              [](const World& world) { return world.clock().interpolation(); });
}

void add_loading_services(ServiceTable& table) {
    table.add("Prefab.spawn(uri, options = nil)",
              "Places a prefab and returns its first root. The options are id, position and "
              "overrides.",
              [](World& world, std::string_view uri, const Value& options) {
                  Diagnostics diagnostics;
                  const auto spawned =
                      spawn_prefab(world, uri, read_placement_options(options), diagnostics);

                  pass_on(world, diagnostics);
                  return spawned->roots.empty() ? Entity{} : spawned->roots.front();
              });

    table.add("Scene.load(uri)",
              "Changes to a scene when this frame ends. Only persistent entities survive.",
              request_scene_change);
    table.add("Scene.load_additive(uri)", "Adds a scene to those that are loaded, at once.",
              [](World& world, std::string_view uri) {
                  Diagnostics diagnostics;
                  load_scene(world, uri, diagnostics);
                  pass_on(world, diagnostics);
              });
    table.add("Scene.unload(uri)",
              "Destroys a scene's entities, except persistent ones. False if it was not loaded.",
              unload_scene);
    table.add("Scene.get_loaded()", "The ids of the loaded scenes, oldest first.", loaded_scenes);
}

} // namespace

void add_play_services(ServiceTable& table) {
    add_input_services(table);
    add_clock_services(table);
    add_loading_services(table);

    table.add("quit()", "Stops play when this frame ends.",
              [](World& world) { outbox(world).quit = true; });
}

} // namespace troupe::detail
