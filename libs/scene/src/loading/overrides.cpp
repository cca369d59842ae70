#include "loading/overrides.hpp"

#include <troupe/scene/loading.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

bool is_definition_key(std::string_view name) {
    constexpr std::array<std::string_view, 10> keys = {
        "id",    "name",       "enabled",  "persistent", "tags",
        "layer", "components", "children", "prefab",     "overrides",
    };
    return std::ranges::find(keys, name) != keys.end();
}

std::vector<std::string_view> parse_field_path(std::string_view dotted) {
    std::vector<std::string_view> path;
    if (!is_definition_key(dotted.substr(0, dotted.find('.')))) {
        path.emplace_back("components");
    }

    for (std::size_t start = 0; start <= dotted.size(); start += path.back().size() + 1) {
        path.push_back(dotted.substr(start, dotted.find('.', start) - start));
    }
    return path;
}

OverrideKey parse_override_key(std::string_view key, const PrefabFile& prefab) {
    std::size_t end = std::min(key.size(), max_id_bytes);
    if (end != key.size()) {
        end = key.rfind('.', end);
    }
    while (end != key.npos && end != 0 && !prefab.declares(key.substr(0, end))) {
        end = key.rfind('.', end - 1);
    }
    if (end == key.npos || end == 0) {
        end = std::min(key.find('.'), key.size());
    }

    OverrideKey parsed{key.substr(0, end), {}};
    if (end < key.size()) {
        parsed.path = parse_field_path(key.substr(end + 1));
    }
    return parsed;
}

Overrides::Overrides(JsonValue overrides, const PrefabFile& prefab, std::size_t depth,
                     Diagnostics& diagnostics)
    : depth_(depth) {
    for (const JsonMember member : overrides.members()) {
        Entry entry{parse_override_key(member.name, prefab), member.value, member.key.position()};
        const std::vector<std::string_view>& path = entry.key.path;

        if (path.size() > max_scene_depth) {
            diagnostics.error(entry.position, fmt::format("this key goes more than {} fields deep",
                                                          max_scene_depth));
        } else if (path.empty() ? bool(entry.patch["id"]) : path.front() == "id") {
            diagnostics.error(entry.position, "an override cannot change an id");
        } else if (!path.empty() || entry.patch.is_null() || entry.patch.is_object()) {
            entries_.push_back(std::move(entry));
        } else {
            diagnostics.error(entry.patch.position(),
                              fmt::format("the override of {} must be an object or null, not {}",
                                          json_quoted(member.name), to_string(entry.patch.kind())));
        }
    }

    if (entries_.size() > 1) {
        std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.key.target; });
    }
}

std::span<Overrides::Entry> Overrides::aimed_at(std::string_view local_id) {
    return std::ranges::equal_range(entries_, local_id, {},
                                    [](const Entry& entry) { return entry.key.target; });
}

void Overrides::apply(std::string_view local_id, Definition& definition) {
    const std::span<const Entry> matches = aimed_at(local_id);
    if (definition.deleted_by == 0 && std::ranges::any_of(matches, &Entry::deletes)) {
        definition.deleted_by = depth_;
    }

    for (const Entry& entry : matches) {
        // Past the limit the caller refuses the definition, so the rest would be wasted.
        if (definition.deleted_by != 0 || definition.copied_nodes > max_copied_nodes) {
            return;
        }

        definition.merged =
            JsonDocument::merge(definition.json, entry.key.path, entry.patch, entry.position);
        definition.json = definition.merged->root();
        definition.copied_nodes += definition.json.node()->extent;
    }
}

void Overrides::mark_used(std::string_view local_id, const Definition& definition) {
    for (Entry& entry : aimed_at(local_id)) {
        entry.is_used = entry.is_used || entry.deletes() || definition.deleted_by <= depth_;
    }
}

void Overrides::warn_of_unused(const PrefabFile& prefab, Diagnostics& diagnostics) const {
    for (const Entry& entry : entries_) {
        if (entry.is_used) {
            continue;
        }

        std::string hint;
        if (prefab.declares(entry.key.target)) {
            hint = "another override deletes it";
        } else if (!diagnostics.is_full(Severity::warning)) {
            std::vector<std::string_view> ids;
            ids.reserve(prefab.ids.size());
            for (const auto& [id, placed] : prefab.ids) {
                ids.push_back(id);
            }
            std::ranges::sort(ids);
            hint = did_you_mean(entry.key.target, ids);
        }

        diagnostics.warning(entry.position,
                            fmt::format("this override has no target: {} has no entity {}",
                                        prefab.uri, json_quoted(entry.key.target)),
                            std::move(hint));
    }
}

} // namespace troupe::detail
