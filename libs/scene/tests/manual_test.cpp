// Keeps docs/components.md and the examples of docs/formats.md true.
#include "loading/component_catalog.hpp"
#include "project_folder.hpp"

#include <troupe/scene.hpp>
#include <troupe/space/transform.hpp>

#include <cmath>

namespace manual_test {

namespace fs = std::filesystem;
using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;

const fs::path layer = TROUPE_SCENE_SOURCE;

/// Numbers as people type them: 1, not 1.0.
std::string typed(const Value& value) {
    std::string text = to_json(value);
    for (const char* end : {".0,", ".0]"}) {
        for (std::size_t at = 0; (at = text.find(end)) != std::string::npos;) {
            text.erase(at, 2);
        }
    }
    return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
}

std::string type_name(const Type& type, const FieldOptions& options) {
    const Description& description = type.description();
    const std::string bound =
        std::isfinite(options.minimum) ? " from " + typed(options.minimum) : "";
    const std::string_view scheme = detail::scheme_of(options.hint);
    std::string names;

    switch (description.kind) {
    case TypeKind::boolean:
        return "boolean";
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
        return "integer" + bound;
    case TypeKind::real:
        return "number" + bound;
    case TypeKind::string:
        return scheme.empty() ? "string" : '`' + std::string(scheme) + "` URI";
    case TypeKind::entity:
        return "entity";
    case TypeKind::enumeration:
        for (const Enumerator& enumerator : description.enumerators) {
            names += (names.empty() ? "`" : ", `") + enumerator.name + '`';
        }
        return names;
    case TypeKind::array:
        return options.hint == FieldHint::color ? "color"
                                                : "vec" + std::to_string(description.length);
    case TypeKind::list:
        return "array of " + type_name(*description.element, options);
    case TypeKind::map:
        return "names to " + type_name(*description.element, options);
    case TypeKind::optional:
        return type_name(*description.element, options) + ", or null";
    default:
        return "object";
    }
}

/// A row for each field, and after it those of the objects that it holds.
std::string rows_of(const Type& type, const std::string& prefix) {
    const Description& description = type.description();
    if (description.element != nullptr) {
        const char* step = description.kind == TypeKind::map ? "NAME." : "N.";
        return rows_of(*description.element, prefix.empty() ? "" : prefix + step);
    }

    std::string rows;
    for (const Field& field : description.fields) {
        rows += "| `" + prefix + field.name + "` | " + type_name(field.authored_type(), field) +
                " | `" + typed(to_value(field, Boxed(type).get())) + "` | " + field.help + " |\n" +
                rows_of(field.authored_type(), prefix + field.name + '.');
    }
    return rows;
}

std::string component_reference(const World& world) {
    std::string text;
    for (const Type* type : detail::authorable_types(world)) {
        const std::string rows = rows_of(*type, "");
        text += "\n### " + std::string(type->name()) + "\n\n" + type->description().help + '\n';
        if (!rows.empty()) {
            text += "\n| Field | Type | Default | Meaning |\n| --- | --- | --- | --- |\n" + rows;
        }
    }
    return text;
}

using Manual = ProjectFolder;

TEST_F(Manual, TheComponentReferenceIsWhatTheDescriptionsSay) {
    const std::string heading = "## Reference\n";
    const std::string page = test_support::read_file(layer / "../../docs/components.md");
    const std::string expected =
        page.substr(0, page.find(heading)) + heading + component_reference(world());

    if (page != expected) {
        write_file_atomically("components.md", expected);
        ADD_FAILURE() << "copy " << fs::absolute("components.md") << " over docs/components.md";
    }
}

TEST_F(Manual, TheExampleProjectHasNoFaultAndLoadsAsTheManualSays) {
    EXPECT_THAT(check(layer / "tests/harbor"), ElementsAre());

    const std::optional<LoadedEntities> entities = load_start_scene(world(), diagnostics);
    EXPECT_EQ(ids(entities.value()), "pier lamp ferry/hull ferry/flag");
    EXPECT_EQ(position_of("ferry/flag"), "8 1 0");
    EXPECT_EQ(json_of("ferry/hull", "Cargo.tons"), "12.0");
}

TEST_F(Manual, TheExampleOfEditingChangesOneNumber) {
    fs::copy(layer / "tests/harbor", root,
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    const fs::path folder = root;
    std::string expected = read(main_scene);

    troupe::Diagnostics faults;
    auto project = troupe::Project::open(folder, faults);
    faults.throw_if_errors();

    troupe::World game;
    troupe::install_scene(game, *project, faults);
    troupe::load_start_scene(game, faults);
    faults.throw_if_errors();

    game.get_mut<troupe::Transform2D>(troupe::resolve_entity(game, "lamp")).position.y = 2.5F;

    auto file = troupe::SceneFile::open(project->start_scene().file, faults);
    file->update_from(game);
    file->save();

    EXPECT_EQ(read(main_scene), expected.replace(expected.find("[0, 2]"), 6, "[0, 2.5]"));
}

} // namespace manual_test
