#include "json/expect.hpp"
#include "json/text_encoding.hpp"
#include "loading/live_world.hpp"
#include "loading/overrides.hpp"
#include "loading/scene_state.hpp"
#include "writing/scene_edits.hpp"
#include "writing/world_differences.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/files.hpp>
#include <troupe/scene/scene_file.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

namespace {

void list_leaves(const Value& fields, const detail::FieldChange& at,
                 std::vector<detail::FieldChange>& changes) {
    for (const auto& [key, value] : fields.as_object()) {
        detail::FieldChange inner = at;
        inner.path.push_back(key);

        if (value.kind() == Value::Kind::object && !value.as_object().empty()) {
            list_leaves(value, inner, changes);
        } else {
            inner.value = value;
            changes.push_back(std::move(inner));
        }
    }
}

} // namespace

std::optional<SceneFile> SceneFile::open(const std::filesystem::path& file,
                                         Diagnostics& diagnostics) {
    Diagnostics faults;
    auto document = JsonDocument::read(file, faults);
    if (document) {
        detail::expect(document->root(), JsonKind::object, "a scene or prefab", faults);
    }

    diagnostics.append(faults);
    if (faults.has_errors()) {
        return std::nullopt;
    }
    return SceneFile(std::filesystem::absolute(file), std::move(document));
}

bool SceneFile::has_changed_on_disk() const {
    Diagnostics ignored;
    const auto on_disk = JsonDocument::read(file_, ignored);
    return on_disk ? on_disk->source().text() != saved_->source().text()
                   : std::filesystem::exists(file_);
}

bool SceneFile::load_into(World& world, Diagnostics& diagnostics) const {
    return detail::load_document(world, file_, *document_, diagnostics).has_value();
}

std::optional<SceneFile::Origin> SceneFile::origin_of(std::string_view id) const {
    const auto place = detail::SceneOutline(*document_).try_find(id);
    if (!place) {
        return std::nullopt;
    }
    if (!place->local_id.empty()) {
        return Origin{detail::merged_overrides(*place), to_value(place->definition)};
    }

    Origin origin{.fields = Value::Object()};
    for (const JsonMember member : place->definition.members()) {
        if (member.name != "children") {
            origin.fields[member.name] = to_value(member.value);
        }
    }
    return origin;
}

void SceneFile::set_text(std::string text) {
    Diagnostics faults;
    auto document = JsonDocument::parse(std::move(text), document_->source().name(), faults);
    if (document) {
        detail::expect(document->root(), JsonKind::object, "a scene or prefab", faults);
    }

    faults.throw_if_errors();
    document_ = std::move(document);
}

void SceneFile::merge(std::string_view id, const Value& fields) {
    std::vector<detail::FieldChange> changes;
    list_leaves(fields, {std::string(id)}, changes);
    document_ = detail::change_fields(document_, std::move(changes));
}

void SceneFile::set(std::string_view id, std::string_view field, const Value& value) {
    const std::vector<std::string_view> path = detail::parse_field_path(field);
    document_ =
        detail::change_fields(document_, {{std::string(id), {path.begin(), path.end()}, value}});
}

void SceneFile::revert(std::string_view id, std::string_view field) {
    document_ = detail::revert_field(document_, id, detail::parse_field_path(field));
}

void SceneFile::add_entity(const Value& definition, std::string_view parent) {
    const Value* id = definition.find("id");
    if (id == nullptr || id->kind() != Value::Kind::string || id->as_string().empty()) {
        throw Error(fmt::format("an entity added to {} needs an \"id\"", display_name(file_)));
    }

    const auto twin = detail::SceneOutline(*document_).try_find(id->as_string());
    if (twin && twin->local_id.empty()) {
        throw Error(fmt::format("{} already has the id {}", display_name(file_),
                                json_quoted(id->as_string())));
    }
    document_ = detail::add_definition(document_, to_json(definition), parent);
}

void SceneFile::remove_entity(std::string_view id) {
    const std::string doomed(id);
    document_ = detail::remove_entities(document_, {&doomed, 1});
}

void SceneFile::move_before(std::string_view id, std::string_view other) {
    document_ = detail::move_definition_beside(document_, id, other, false);
}

void SceneFile::move_after(std::string_view id, std::string_view other) {
    document_ = detail::move_definition_beside(document_, id, other, true);
}

void SceneFile::update_from(World& world) {
    const auto is_this_file = [&](const detail::LoadedScene& scene) {
        std::error_code ignored;
        const std::filesystem::path file = project_of(world).root() / scene.file;
        return file == file_ || std::filesystem::equivalent(file, file_, ignored);
    };
    if (std::ranges::none_of(world.resource<detail::ScenesInPlay>().loaded, is_this_file)) {
        throw Error(fmt::format("{} is not loaded in this world", display_name(file_)));
    }
    document_ = detail::write_differences(document_, world);
}

void SceneFile::save() {
    if (!is_modified()) {
        return;
    }

    if (has_changed_on_disk()) {
        throw Error(fmt::format("{} has changed on disk since it was opened, so it was not saved",
                                display_name(file_)));
    }

    write_file_atomically(file_, detail::encode(text(), format_));
    saved_ = document_;
}

} // namespace troupe
