#include "project/workshop.hpp"
#include "world/entities.hpp"
#include "world/world_methods.hpp"

#include <algorithm>
#include <array>

namespace troupe::remote {

namespace {

constexpr std::size_t max_edits_together = 1000;

constexpr std::array<std::string_view, 9> editing_methods{
    "world.spawn", "world.duplicate", "world.patch",  "world.destroy", "world.reparent",
    "world.move",  "scene.set_id",    "scene.revert", "scene.reorder"};

/// A method that gives the status, once it has acted.
template <class Act>
auto then_status(Workshop& workshop, Act act) {
    return [&workshop, act](const Arguments& arguments) {
        act(arguments);
        return workshop.status();
    };
}

Value edit_together(const Methods& methods, OpenScene& scene, const Arguments& arguments) {
    const Value::Array& edits = arguments["edits"].as_array();
    if (edits.size() > max_edits_together) {
        throw InvalidArguments("at most 1,000 edits are made together");
    }

    const Method shape{
        .name = "an edit",
        .parameters = {{"method", Takes::text, ""}, {"params", Takes::anything, "", or_null}}};
    Value::Array results;

    scene.edit_together(arguments.text("label"), [&] {
        for (const Value& given : edits) {
            const Arguments edit = shape.check(given);
            if (std::ranges::count(editing_methods, edit.text("method")) == 0) {
                throw InvalidArguments(json_quoted(edit.text("method")) +
                                       " is not an edit of the scene");
            }
            results.push_back(methods.call(edit.text("method"), edit["params"]));
        }
    });
    return results;
}

void add_transport_methods(Methods& methods, Workshop& workshop) {
    methods.add("play.start", "Plays the open scene, with its unsaved edits, or resumes.", {},
                then_status(workshop, [&](const Arguments&) { workshop.set_playing(false); }));

    methods.add("play.pause", "Holds play between two frames, starting it if need be.", {},
                then_status(workshop, [&](const Arguments&) { workshop.set_playing(true); }));

    methods.add("play.stop", "Ends play, and goes back to the scene as it was authored.", {},
                then_status(workshop, [&](const Arguments&) { workshop.stop(); }));

    methods.add("play.rewind", "Pauses at a frame of the timeline. Play goes on from there.",
                {{"frame", Takes::count, "Within the status's `timeline`."}},
                then_status(workshop, [&](const Arguments& arguments) {
                    workshop.play().rewind(arguments.count("frame", 0, SIZE_MAX));
                    workshop.set_playing(true);
                }));

    add_play_methods(
        methods, [&]() -> Play& { return workshop.play(); },
        [&]() -> Play& { return workshop.set_playing(true); });
}

void add_scene_methods(Methods& methods, Workshop& workshop) {
    methods.add("scene.open", "Edits another scene, or a prefab.",
                {{"path", Takes::text, "From the project's folder."},
                 {"discard", Takes::boolean, "Whether unsaved edits may be dropped.", false}},
                then_status(workshop, [&](const Arguments& arguments) {
                    workshop.open_scene(arguments.text("path"), arguments.flag("discard"));
                }));

    methods.add("scene.save", "Writes the edits, unless the file has changed on disk.", {},
                then_status(workshop, [&](const Arguments&) { workshop.save_scene(); }));

    methods.add("scene.reload", "Takes the file as it is on disk. This can be undone.", {},
                then_status(workshop, [&](const Arguments&) { workshop.read_scene_again(); }));

    methods.add("scene.undo", "Takes back the last edit, if there is one.", {},
                then_status(workshop, [&](const Arguments&) { workshop.scene().undo(); }));

    methods.add("scene.redo", "Makes again the last edit that was undone.", {},
                then_status(workshop, [&](const Arguments&) { workshop.scene().redo(); }));

    methods.add("scene.set_id", "Changes an entity's id, unless the scene refers to the old one.",
                {entity_parameter(), {"id", Takes::text, "The new one."}},
                then_status(workshop, [&](const Arguments& arguments) {
                    OpenScene& scene = workshop.scene();
                    scene.change_id(entity_named(scene.world(), arguments["entity"]),
                                    arguments.text("id"));
                }));

    methods.add("scene.revert", "Gives a field its prefab's value again, or else its default.",
                {entity_parameter(), {"field", Takes::text, "Such as name, or Sprite.color."}},
                then_status(workshop, [&](const Arguments& arguments) {
                    OpenScene& scene = workshop.scene();
                    scene.revert(entity_named(scene.world(), arguments["entity"]),
                                 arguments.text("field"));
                }));

    methods.add("scene.reorder", "Puts an entity just before another, under that one's parent.",
                {entity_parameter(),
                 {"sibling", Takes::entity, "The other."},
                 {"after", Takes::boolean, "Whether to put it just after instead.", false}},
                then_status(workshop, [&](const Arguments& arguments) {
                    OpenScene& scene = workshop.scene();
                    scene.reorder(entity_named(scene.world(), arguments["entity"]),
                                  entity_named(scene.world(), arguments["sibling"]),
                                  arguments.flag("after"));
                }));

    methods.add(
        "scene.edit", "Makes several edits, all or none, as one step to undo. Gives their results.",
        {{"label", Takes::text, "What Undo calls the step."},
         {"edits", Takes::rest, "Up to 1,000 of {method, params}, or of [method, params]."}},
        [&](const Arguments& arguments) {
            return edit_together(methods, workshop.scene(), arguments);
        });
}

void add_file_methods(Methods& methods, Workshop& workshop) {
    const Parameter path{"path", Takes::text, "From the project's folder."};

    methods.add("files.list", "The project's files, and the templates for new scripts.", {},
                [&](const Arguments&) {
                    workshop.look_at_files();
                    return Value::Object{{"files", workshop.files().list()},
                                         {"templates", ProjectFiles::templates()}};
                });

    methods.add(
        "files.read", "The text of a file, and its version.", {path},
        [&](const Arguments& arguments) { return workshop.files().read(arguments.text("path")); });

    methods.add("files.write", "Replaces a file's text, and gives its new version.",
                {path,
                 {"text", Takes::text, "Up to 2 MiB."},
                 {"version", Takes::text, "As it was read. If the file has changed, this fails."}},
                [&](const Arguments& arguments) {
                    const std::string version = workshop.files().write(
                        arguments.text("path"), arguments.text("text"), arguments.text("version"));
                    workshop.look_at_files();
                    return Value::Object{{"version", version}};
                });

    methods.add("files.create", "Makes a script, scene or prefab from its extension's template.",
                {path}, then_status(workshop, [&](const Arguments& arguments) {
                    workshop.files().create(arguments.text("path"));
                    workshop.look_at_files();
                }));

    methods.add("files.examine", "Compiles a script, and gives its property schema and problems.",
                {{"module", Takes::text, "Its script:// URI."}}, [&](const Arguments& arguments) {
                    return workshop.examine_script(arguments.text("module"));
                });
}

} // namespace

void add_workshop_methods(Methods& methods, Workshop& workshop) {
    methods.add("status", "What is open and playing. Its counters go up as things change.", {},
                [&](const Arguments&) { return workshop.status(); });

    add_transport_methods(methods, workshop);
    add_scene_methods(methods, workshop);
    add_file_methods(methods, workshop);
}

} // namespace troupe::remote
