#include "world/entities.hpp"
#include "world/world_methods.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/snapshot/checkpoint.hpp>

#include <map>
#include <memory>

namespace troupe::remote {

namespace {

constexpr std::size_t max_checkpoints = 64;

glm::vec3 position_in(const Arguments& arguments) {
    const std::vector<float> point = arguments.numbers("position", 2, 3);
    return {point[0], point[1], point[2]};
}

} // namespace

void add_changing_methods(Methods& methods, const CurrentSubject& subject) {
    const auto named = [=](const Value& name) { return entity_named(subject().world(), name); };
    const auto id_reply = [=](Entity entity) {
        return Value::Object{{"id", id_of(subject().world(), entity)}};
    };

    methods.add("world.spawn", "Makes an entity, or places a prefab, and gives its id.",
                {{"definition", Takes::object,
                  R"(As in a scene file, such as {"name": "Box", "components": {"Sprite": {}}} or )"
                  R"({"prefab": "prefab://coin"}. The id is optional.)",
                  Value::Object()},
                 {"parent", Takes::entity, "By default, it is a root.", or_null},
                 {"position", Takes::numbers, "A point in the world to put it at.", or_null}},
                [=](const Arguments& arguments) {
                    Spot spot{.parent = named(arguments["parent"])};
                    if (!arguments["position"].is_null()) {
                        spot.position = position_in(arguments);
                    }
                    return id_reply(subject().spawn(arguments["definition"], spot));
                });

    methods.add("world.duplicate",
                "Copies an entity with its descendants, and gives the copy's id.",
                {entity_parameter()}, [=](const Arguments& arguments) {
                    return id_reply(subject().duplicate(named(arguments["entity"])));
                });

    methods.add("world.patch",
                "Changes what is given of an entity and keeps the rest: all of it, or none.",
                {entity_parameter(),
                 {"fields", Takes::object,
                  "Any of name, enabled, persistent, layer, tags, and components by name. A "
                  "component is added if need be. A null one is removed, and a null field takes "
                  "its default."}},
                [=](const Arguments& arguments) {
                    subject().patch(named(arguments["entity"]), arguments["fields"]);
                    return Value();
                });

    methods.add("world.destroy", "Destroys an entity and its descendants.", {entity_parameter()},
                [=](const Arguments& arguments) {
                    subject().destroy(named(arguments["entity"]));
                    return Value();
                });

    methods.add(
        "world.reparent", "Moves an entity under another.",
        {entity_parameter(),
         {"parent", Takes::entity, "Without one, it becomes a root.", or_null},
         {"keep_world", Takes::boolean, "Whether it stays where it is in the world.", true}},
        [=](const Arguments& arguments) {
            subject().reparent(named(arguments["entity"]), named(arguments["parent"]),
                               arguments.flag("keep_world") ? Keep::world_pose
                                                            : Keep::local_transform);
            return Value();
        });

    methods.add("world.move", "Puts an entity at a point in the world.",
                {entity_parameter(),
                 {"position", Takes::numbers, "Two or three numbers."},
                 {"passing", Takes::boolean, "Shows the move, but leaves the file alone.", false}},
                [=](const Arguments& arguments) {
                    subject().move(named(arguments["entity"]), position_in(arguments),
                                   arguments.flag("passing"));
                    return Value();
                });
}

void add_checkpoint_methods(Methods& methods, const CurrentSubject& subject) {
    const auto kept = std::make_shared<std::map<std::string, Checkpoint>>();
    const Parameter name{"name", Takes::text, "What it goes by.", "default"};

    methods.add("world.checkpoint",
                "Keeps the world's state in memory, in place of any of that name. Scripts' "
                "variables and timers are not part of it.",
                {name}, [=](const Arguments& arguments) {
                    const std::string& chosen = arguments.text("name");
                    if (kept->size() == max_checkpoints && !kept->contains(chosen)) {
                        throw Error("there are already 64 checkpoints; use a name again");
                    }

                    const Checkpoint checkpoint(subject().running_world());
                    (*kept)[chosen] = checkpoint;
                    return Value::Object{{"name", chosen}, {"frame", checkpoint.frame()}};
                });

    methods.add("world.restore", "Puts the world back as a checkpoint has it.", {name},
                [=](const Arguments& arguments) {
                    const auto found = kept->find(arguments.text("name"));
                    if (found == kept->end()) {
                        throw Error("there is no checkpoint " +
                                    json_quoted(arguments.text("name")));
                    }

                    found->second.restore(subject().running_world());
                    return Value::Object{{"frame", found->second.frame()}};
                });
}

} // namespace troupe::remote
