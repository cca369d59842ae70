// The first pass of a load: from a tree of files to a flat list of records.
//
// A placement is expanded where it stands, so the records are in document order. The placements
// being expanded form a chain on the stack. Each definition passes the overrides of that chain from
// the innermost outwards, which is why the outermost wins.
//
// Depth and size are checked before descending, so no file can exhaust the stack or the memory.
#include "json/expect.hpp"
#include "live/text_index.hpp"
#include "loading/entity_reader.hpp"
#include "loading/overrides.hpp"
#include "project/project_settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace troupe::detail {
namespace {

struct OpenPlacement {
    OpenPlacement* outer;
    const PrefabFile& prefab;
    PlanIndex record;
    std::size_t depth;
    Overrides overrides;
};

/// Where a list of definitions stands.
struct Site {
    OpenPlacement* placement = nullptr;
    PlanIndex parent = no_record;
    std::size_t depth = 0;

    /// Whether the list is the parent's own `children`, not the top of a prefab placed there.
    bool is_nested = false;

    /// `Definition::deleted_by` of the placement, and of the parent.
    std::size_t placement_deleted_by = 0;
    std::size_t parent_deleted_by = 0;
};

bool names_its_parent(JsonValue entity) {
    return std::ranges::any_of(
        std::array{TransformDomain::isometric, TransformDomain::two_d, TransformDomain::three_d},
        [&](TransformDomain domain) {
            const JsonValue transform = entity["components"][to_string(domain)];
            return !transform["parent"].string().empty();
        });
}

class Expander {
public:
    Expander(LoadContext& context, ScenePlan& plan)
        : context_(context),
          diagnostics_(context.diagnostics),
          plan_(plan),
          entities_(context, plan) {}

    void expand_file(JsonValue document, const Site& site) {
        for (const JsonMember member : document.members()) {
            if (member.name == "entities" || member.name == "instances") {
                expand_list(member.value, site, member.name == "instances");
            }
        }
    }

    void expand_entry(JsonValue entry, const Site& site, bool must_be_placement = false) {
        if (!context_.is_empty_table(entry) &&
            !expect(entry, JsonKind::object, must_be_placement ? "a placement" : "an entity",
                    diagnostics_)) {
            return;
        }

        PlanRecord record = start_record(entry, site);
        Definition definition{entry, site.placement_deleted_by};
        if (site.placement != nullptr && !apply_overrides(record, site, definition)) {
            return;
        }

        const bool is_placement = must_be_placement || definition.json["prefab"];
        record.role = definition.deleted_by != 0 ? Role::deleted
                      : is_placement             ? Role::placement
                                                 : Role::spawned;
        if (record.id.empty() && !entry["id"] && (is_placement || !may_omit_id(site))) {
            diagnostics_.error(
                entry.position(),
                fmt::format("this {} has no \"id\"", is_placement ? "placement" : "entity"));
        }

        // A placement's id is stored again with each of its entities.
        const std::size_t id_bytes = record.placement == no_record ? 0 : record.id.size();
        const auto bytes = static_cast<double>(id_bytes + definition.copied_nodes);
        if (!spend({is_placement ? 0.0 : 1.0, is_placement ? 1.0 : 0.0, bytes}, record.position)) {
            return;
        }
        plan_.records.push_back(record);

        if (is_placement) {
            expand_placement(definition, site);
        } else {
            expand_entity(definition, site);
        }
    }

    /// Checks what a scene and a prefab have in common. False if its lists should not be read.
    bool check_header(JsonValue document) {
        if (!expect(document, JsonKind::object, "a scene or prefab", diagnostics_) ||
            !check_format_version(document, diagnostics_)) {
            return false;
        }

        constexpr std::array<std::string_view, 6> keys = {
            "$schema", "format_version", "id", "name", "entities", "instances",
        };
        warn_of_unknown_keys(document, keys, "a scene or prefab", diagnostics_);

        expect(document["id"], JsonKind::string, "id", diagnostics_);
        expect(document["name"], JsonKind::string, "name", diagnostics_);
        expect(document["entities"], JsonKind::array, "entities", diagnostics_);
        expect(document["instances"], JsonKind::array, "instances", diagnostics_);
        if (!document["entities"]) {
            diagnostics_.error(document.position(), "this file has no \"entities\"",
                               "add \"entities\": [], even if it has only instances");
        }
        return true;
    }

private:
    bool may_omit_id(const Site& site) const {
        return context_.is_from_code && site.placement == nullptr;
    }

    void expand_list(JsonValue list, const Site& site, bool are_placements) {
        for (const JsonValue entry : list.elements()) {
            if (is_too_large_) {
                return;
            }
            expand_entry(entry, site, are_placements);
        }
    }

    PlanRecord start_record(JsonValue entry, const Site& site) {
        const JsonValue id = entry["id"];
        PlanRecord record{
            .position = (id ? id : entry).position(),
            .placement = site.placement != nullptr ? site.placement->record : no_record,
            .parent = site.parent,
            .first_item = static_cast<PlanIndex>(plan_.items.size()),
        };
        if (!expect(id, JsonKind::string, "id", diagnostics_)) {
            return record;
        }

        const std::string_view outer =
            site.placement != nullptr ? plan_.records[record.placement].id : "";
        if (id.string().empty()) {
            diagnostics_.error(id.position(), "an id cannot be empty");
        } else if (outer.size() + (outer.empty() ? 0 : 1) + id.string().size() > max_id_bytes) {
            diagnostics_.error(
                id.position(),
                fmt::format("an id has at most {} bytes, counting its placements", max_id_bytes));
        } else {
            record.id = site.placement != nullptr ? plan_.join(outer, id.string()) : id.string();
            record.id_hash = TextIndex::hash_of(record.id);
        }
        return record;
    }

    /// False, with the reason reported, if there are too many.
    bool apply_overrides(const PlanRecord& record, const Site& site, Definition& definition) {
        const auto local_id = [&](const OpenPlacement& open) {
            const std::size_t prefix = plan_.records[open.record].id.size() + 1;
            return record.id.substr(std::min(prefix, record.id.size()));
        };

        for (OpenPlacement* open = site.placement; open != nullptr; open = open->outer) {
            open->overrides.apply(local_id(*open), definition);
        }
        if (definition.copied_nodes > max_copied_nodes) {
            is_too_large_ = true;
            give_up(
                plan_.records[record.placement].position,
                fmt::format("{} has too many override keys for its size", json_quoted(record.id)),
                "gather them into one object");
            return false;
        }

        // One with a `parent` may have been moved to safety. Linking follows that field.
        if (definition.deleted_by == 0 && site.parent_deleted_by != 0 &&
            !definition.json["prefab"] && !names_its_parent(definition.json)) {
            definition.deleted_by = site.parent_deleted_by;
        }

        for (OpenPlacement* open = site.placement; open != nullptr; open = open->outer) {
            open->overrides.mark_used(local_id(*open), definition);
        }
        return true;
    }

    void expand_entity(const Definition& definition, const Site& site) {
        const auto index = static_cast<PlanIndex>(plan_.records.size() - 1);

        JsonValue children;
        if (definition.deleted_by != 0) {
            children = definition.json["children"];
        } else {
            if (const std::string_view id = plan_.records.back().id; !id.empty()) {
                auto& stable = plan_.add_item<StableId>();
                stable.value = id;
                stable.origin = origin_of(context_);
            }

            // The rest came from a prefab's file, where the rules for files apply.
            const bool was_from_code = context_.is_from_code;
            context_.is_from_code = may_omit_id(site);
            children = entities_.read(definition.json, site.is_nested && !definition.merged);
            context_.is_from_code = was_from_code;

            if (site.placement != nullptr) {
                plan_.add_item<Placed>().placement = plan_.records[site.placement->record].id;
            }
        }

        if (children.size() != 0 && site.depth == max_scene_depth) {
            give_up(children.position(),
                    fmt::format("children nest more than {} deep", max_scene_depth),
                    "flatten the hierarchy, or join its parts with \"parent\" fields");
            return;
        }
        expand_list(children,
                    {.placement = site.placement,
                     .parent = index,
                     .depth = site.depth + 1,
                     .is_nested = true,
                     .placement_deleted_by = site.placement_deleted_by,
                     .parent_deleted_by = definition.deleted_by},
                    false);
    }

    void expand_placement(const Definition& definition, const Site& site) {
        const JsonValue placement = definition.json;
        check_placement_keys(placement);

        const JsonValue overrides = placement["overrides"];
        if (!context_.is_empty_table(overrides)) {
            expect(overrides, JsonKind::object, "overrides", diagnostics_);
        }

        const JsonValue uri = required_string(placement, "prefab", "this placement", diagnostics_);
        const PrefabFile* prefab = uri ? open_prefab(uri, site) : nullptr;
        if (prefab == nullptr || plan_.records.back().id.empty()) {
            plan_.lacks_a_prefab = true;
            return;
        }

        const auto file_bytes = static_cast<double>(prefab->document->source().text().size());
        if (!has_room_for(prefab->size, uri.position()) ||
            !spend({0, 0, file_bytes}, uri.position())) {
            return;
        }

        const std::size_t depth = site.placement != nullptr ? site.placement->depth + 1 : 1;
        OpenPlacement open{
            .outer = site.placement,
            .prefab = *prefab,
            .record = static_cast<PlanIndex>(plan_.records.size() - 1),
            .depth = depth,
            .overrides = Overrides(overrides, *prefab, depth, diagnostics_),
        };
        expand_file(prefab->document->root(), {.placement = &open,
                                               .parent = site.parent,
                                               .depth = site.depth,
                                               .placement_deleted_by = definition.deleted_by,
                                               .parent_deleted_by = site.parent_deleted_by});

        if (!plan_.is_cut_short && !plan_.lacks_a_prefab && definition.deleted_by == 0) {
            open.overrides.warn_of_unused(*prefab, diagnostics_);
        }
    }

    void check_placement_keys(JsonValue placement) {
        constexpr std::array<std::string_view, 3> keys = {"id", "prefab", "overrides"};

        for (const JsonMember member : placement.members()) {
            if (std::ranges::find(keys, member.name) == keys.end()) {
                diagnostics_.warning(
                    member.key.position(),
                    fmt::format("unknown key {} in a placement", json_quoted(member.name)),
                    is_definition_key(member.name)
                        ? "a placement is not an entity; change its entities in \"overrides\""
                        : did_you_mean(member.name, keys));
            }
        }
    }

    /// Null, with the reason reported, if the prefab cannot be placed here.
    const PrefabFile* open_prefab(JsonValue uri, const Site& site) {
        const PrefabFile& prefab =
            context_.state.prefabs.open(context_.state.project, uri.string());
        if (!prefab.resolution) {
            diagnostics_.error(uri.position(), prefab.resolution.problem, prefab.resolution.hint);
            return nullptr;
        }

        const auto [usable, is_first_use] = usable_prefabs_.try_emplace(&prefab);
        if (is_first_use) {
            plan_.prefabs.push_back(&prefab);
            diagnostics_.append(prefab.faults);
            usable->second = prefab.document && check_header(prefab.document->root());
        }

        for (const OpenPlacement* open = site.placement; open != nullptr; open = open->outer) {
            if (&open->prefab == &prefab) {
                const bool is_news = !context_.cyclic_prefabs.contains(&prefab);
                const std::string chain = close_chain(site, open);
                if (is_news) {
                    diagnostics_.error(uri.position(), "prefab cycle: " + chain + prefab.uri);
                }
                return nullptr;
            }
        }
        if (site.placement != nullptr && site.placement->depth == max_scene_depth) {
            close_chain(site, nullptr);
            diagnostics_.error(uri.position(),
                               fmt::format("prefabs nest more than {} deep", max_scene_depth));
            return nullptr;
        }
        return usable->second ? &prefab : nullptr;
    }

    /// Spells the open placements from `first` inwards, and bars their prefabs from further use:
    /// the ways round a tangle of prefabs can outnumber the files beyond any bound.
    std::string close_chain(const Site& site, const OpenPlacement* first) {
        std::string chain;
        for (const OpenPlacement* open = site.placement; open != nullptr; open = open->outer) {
            chain.insert(0, open->prefab.uri + " -> ");
            usable_prefabs_[&open->prefab] = false;
            if (first != nullptr) {
                context_.cyclic_prefabs.insert(&open->prefab);
            }
            if (open == first) {
                break;
            }
        }
        return chain;
    }

    bool has_room_for(const ExpansionSize& size, SourcePosition position) {
        const std::size_t max_entities = context_.world.max_entities();

        if (spent_.entities + size.entities > static_cast<double>(max_entities)) {
            is_too_large_ = true;
            give_up(position,
                    fmt::format("this makes more entities than the limit of {}", max_entities),
                    "if that many are meant, raise simulation.max_entities in the project");
        } else if (spent_.placements + size.placements > max_placements) {
            is_too_large_ = true;
            give_up(position,
                    fmt::format("this makes more placements than the limit of {}", max_placements));
        } else if (spent_.bytes + size.bytes > max_expanded_bytes) {
            is_too_large_ = true;
            give_up(position, fmt::format("the prefabs expand to more than the limit of {} MiB",
                                          max_expanded_bytes >> 20U));
        }
        return !is_too_large_;
    }

    bool spend(const ExpansionSize& size, SourcePosition position) {
        if (!has_room_for(size, position)) {
            return false;
        }

        spent_.entities += size.entities;
        spent_.placements += size.placements;
        spent_.bytes += size.bytes;
        return true;
    }

    void give_up(SourcePosition position, std::string message, std::string hint = {}) {
        diagnostics_.error(position, std::move(message), std::move(hint));
        plan_.is_cut_short = true;
    }

    LoadContext& context_;
    Diagnostics& diagnostics_;
    ScenePlan& plan_;
    EntityReader entities_;

    std::unordered_map<const PrefabFile*, bool> usable_prefabs_;
    ExpansionSize spent_;
    bool is_too_large_ = false;
};

} // namespace

void expand_document(LoadContext& context, JsonValue document, ScenePlan& plan) {
    Expander expander(context, plan);
    if (!expander.check_header(document)) {
        return;
    }

    // A generous guess spares moving them as they grow. Pages never reached cost nothing.
    plan.records.reserve(document.node()->extent / 16);
    plan.items.reserve(document.node()->extent / 6);
    expander.expand_file(document, {});
}

void expand_entry(LoadContext& context, JsonValue entry, ScenePlan& plan) {
    Expander(context, plan).expand_entry(entry, {});
}

} // namespace troupe::detail
