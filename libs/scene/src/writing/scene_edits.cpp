#include "writing/scene_edits.hpp"

#include "loading/overrides.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/scene/component_data.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace troupe::detail {
namespace {

using Path = std::span<const std::string_view>;
using Nodes = std::unordered_set<const JsonNode*>;

bool starts_with(Path whole, Path part) {
    return part.size() <= whole.size() && std::ranges::equal(whole.first(part.size()), part);
}

/// A member of a placement's `overrides`, and the field of one entity that its key stands for.
struct WrittenOverride {
    JsonMember member;
    std::vector<std::string_view> field;
};

std::vector<WrittenOverride> overrides_of(const SceneOutline::Place& place) {
    std::vector<WrittenOverride> found;
    for (const JsonMember member : place.definition["overrides"].members()) {
        const std::size_t end = place.local_id.size();
        if (member.name == place.local_id) {
            found.push_back({member, {}});
        } else if (member.name.starts_with(place.local_id) && member.name[end] == '.') {
            found.push_back({member, parse_field_path(member.name.substr(end + 1))});
        }
    }
    return found;
}

/// The path from a placement to where it overrides a field: through the last key of its overrides
/// that covers the field, in either form. Empty if none does.
std::vector<std::string_view> path_to_override(const SceneOutline::Place& place, Path field) {
    std::vector<std::string_view> best;
    for (const auto& [member, covered] : overrides_of(place)) {
        if (starts_with(field, covered)) {
            best = {"overrides", member.name};
            std::ranges::copy(field.subspan(covered.size()), std::back_inserter(best));
        }
    }
    return best;
}

/// Removes the keys that override parts of a field, and if asked the whole of it. Returns whether
/// there were any.
bool remove_overrides_within(TextEdits& edits, const SceneOutline::Place& place, Path field,
                             bool whole_too) {
    Nodes doomed;
    for (const auto& [member, covered] : overrides_of(place)) {
        if (starts_with(covered, field) && (whole_too || covered.size() > field.size())) {
            doomed.insert(member.value.node());
        }
    }

    edits.remove_if(place.definition["overrides"],
                    [&](JsonValue value) { return doomed.contains(value.node()); });
    return !doomed.empty();
}

/// Returns false if it has only cleared the way, and is to be called again on the result.
bool change_field(TextEdits& edits, const SceneOutline::Place& place, const FieldChange& change) {
    const std::vector<std::string_view> field(change.path.begin(), change.path.end());
    if (place.local_id.empty()) {
        if (change.value.is_null()) {
            edits.erase(place.definition, field);
        } else {
            edits.set(place.definition, field, change.value, change.tolerance);
        }
        return true;
    }
    if (!field.empty() && remove_overrides_within(edits, place, field, false)) {
        return false;
    }

    std::vector<std::string_view> path = path_to_override(place, field);
    std::string key(place.local_id);
    if (path.empty()) {
        // The dotted form is one line, but cannot spell a name that has a dot of its own.
        const auto dotted = std::ranges::find_if(
            field, [](std::string_view name) { return name.find('.') != std::string_view::npos; });
        for (auto name = field.begin(); name != dotted; ++name) {
            if (name != field.begin() || *name != "components" || name + 1 == dotted) {
                key.append(1, '.').append(*name);
            }
        }

        path = {"overrides", key};
        path.insert(path.end(), dotted, field.end());
    }
    edits.set(place.definition, path, change.value, change.tolerance);
    return true;
}

void overlay(Value& base, const Value& top) {
    if (base.kind() != Value::Kind::object || top.kind() != Value::Kind::object) {
        base = top;
        return;
    }
    for (const auto& [key, member] : top.as_object()) {
        overlay(base[key], member);
    }
}

} // namespace

Value merged_overrides(const SceneOutline::Place& place) {
    Value merged = Value::Object();
    for (const auto& [member, field] : overrides_of(place)) {
        Value nested;
        Value* innermost = &nested;
        for (const std::string_view key : field) {
            innermost = &(*innermost)[key];
        }

        *innermost = to_value(member.value);
        overlay(merged, nested);
    }
    return merged;
}

SceneOutline::SceneOutline(const JsonDocument& document) : document_(document) {
    add_list(document.root()["entities"], false);
    add_list(document.root()["instances"], false);
}

void SceneOutline::add_list(JsonValue list, bool is_nested) {
    for (const JsonValue entry : list.elements()) {
        if (entry["id"].is_string()) {
            places_.try_emplace(entry["id"].string(), Place{entry, list, is_nested});
        }
        add_list(entry["children"], true);
    }
}

std::optional<SceneOutline::Place> SceneOutline::try_find(std::string_view id) const {
    if (const auto own = places_.find(id); own != places_.end()) {
        return own->second;
    }

    for (std::size_t slash = id.rfind('/'); slash != id.npos && slash != 0;
         slash = id.rfind('/', slash - 1)) {
        const auto outer = places_.find(id.substr(0, slash));
        if (outer != places_.end() && outer->second.definition["prefab"] && slash + 1 < id.size()) {
            Place place = outer->second;
            place.local_id = id.substr(slash + 1);
            return place;
        }
    }
    return std::nullopt;
}

SceneOutline::Place SceneOutline::find(std::string_view id) const {
    if (const std::optional<Place> place = try_find(id)) {
        return *place;
    }
    throw Error(fmt::format("{} has no entity {}", document_.source().name(), json_quoted(id)));
}

Document change_fields(Document document, std::vector<FieldChange> changes) {
    while (!changes.empty()) {
        const SceneOutline outline(*document);
        TextEdits edits(*document);

        // Changes to different definitions cannot collide, so each gets one a round.
        Nodes changed;
        std::vector<FieldChange> postponed;
        for (FieldChange& change : changes) {
            const SceneOutline::Place place = outline.find(change.id);
            if (!changed.insert(place.definition.node()).second ||
                !change_field(edits, place, change)) {
                postponed.push_back(std::move(change));
            }
        }

        document = edits.result();
        changes = std::move(postponed);
    }
    return document;
}

Document revert_field(Document document, std::string_view id, Path path) {
    const SceneOutline::Place place = SceneOutline(*document).find(id);
    if (place.local_id.empty()) {
        return document;
    }

    TextEdits edits(*document);
    remove_overrides_within(edits, place, path, true);
    for (const auto& [member, covered] : overrides_of(place)) {
        if (covered.size() < path.size() && starts_with(path, covered)) {
            edits.erase(member.value, path.subspan(covered.size()));
        }
    }
    return edits.result();
}

Document add_definition(const Document& document, std::string_view json, std::string_view parent) {
    JsonValue owner = document->root();
    if (!parent.empty()) {
        const SceneOutline::Place place = SceneOutline(*document).find(parent);
        if (place.definition["prefab"]) {
            throw Error(fmt::format("cannot nest an entity in {}, which a prefab gives; name it in "
                                    "the transform's \"parent\" instead",
                                    json_quoted(parent)));
        }
        owner = place.definition;
    }

    const std::string_view key = parent.empty() ? "entities" : "children";
    TextEdits edits(*document);
    if (owner[key].is_array()) {
        edits.append(owner[key], json);
    } else {
        edits.add_member(owner, key, fmt::format("[{}]", json));
    }
    return edits.result();
}

Document remove_entities(Document document, std::span<const std::string> ids) {
    std::vector<FieldChange> deleting_overrides;
    const SceneOutline before(*document);
    for (const std::string& id : ids) {
        if (!before.find(id).local_id.empty()) {
            deleting_overrides.push_back({id, {}, {}});
        }
    }
    document = change_fields(document, std::move(deleting_overrides));

    const SceneOutline outline(*document);
    Nodes doomed;
    for (const std::string& id : ids) {
        if (const SceneOutline::Place place = outline.find(id); place.local_id.empty()) {
            doomed.insert(place.definition.node());
        }
    }

    // What is nested in a removed entity goes with its text, so this does not look inside one.
    TextEdits edits(*document);
    std::vector<JsonValue> lists{document->root()["entities"], document->root()["instances"]};
    while (!lists.empty()) {
        const JsonValue list = lists.back();
        lists.pop_back();

        edits.remove_if(list, [&](JsonValue entry) {
            if (!doomed.contains(entry.node())) {
                lists.push_back(entry["children"]);
            }
            return doomed.contains(entry.node());
        });
    }
    return edits.result();
}

Document move_definition(Document document, std::string_view id, std::string_view parent) {
    const std::string json(SceneOutline(*document).find(id).definition.spelling());
    const std::string moved(id);
    return add_definition(remove_entities(std::move(document), {&moved, 1}), json, parent);
}

Document move_definition_beside(const Document& document, std::string_view id,
                                std::string_view other, bool after) {
    const SceneOutline outline(*document);
    for (const std::string_view each : {id, other}) {
        if (!outline.find(each).local_id.empty()) {
            throw Error(fmt::format("{} has its place in its prefab's file", json_quoted(each)));
        }
    }
    if (id == other) {
        return document;
    }

    const std::string json(outline.find(id).definition.spelling());
    const std::string moved(id);
    const Document rest = remove_entities(document, {&moved, 1});

    const std::optional<SceneOutline::Place> place = SceneOutline(*rest).try_find(other);
    if (!place) {
        throw Error(fmt::format("cannot put {} beside {}, which is nested in it", json_quoted(id),
                                json_quoted(other)));
    }

    std::size_t index = after ? 1 : 0;
    for (const JsonValue entry : place->list.elements()) {
        if (entry.node() == place->definition.node()) {
            break;
        }
        ++index;
    }

    TextEdits edits(*rest);
    edits.insert(place->list, index, json);
    return edits.result();
}

} // namespace troupe::detail
