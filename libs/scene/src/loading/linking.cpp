// The second pass of a load: from ids to records, and from parents to a spawning order.
//
// Nothing here recurses, since `parent` fields can chain without limit.
#include "live/text_index.hpp"
#include "loading/scene_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace troupe::detail {
namespace {

/// Finds records by id. Open addressing over one array, so indexing allocates once.
class IdIndex {
public:
    explicit IdIndex(const std::vector<PlanRecord>& records)
        : records_(records), slots_(std::bit_ceil((2 * records.size()) + 1)) {}

    /// Returns the record that already has that id, if one does.
    PlanIndex add(PlanIndex record) {
        const std::uint32_t hash = records_[record].id_hash;
        Slot& slot = slots_[probe(records_[record].id, hash)];
        if (slot.record != no_record) {
            return slot.record;
        }

        slot = {record, hash};
        return no_record;
    }

    PlanIndex find(std::string_view id) const {
        return slots_[probe(id, TextIndex::hash_of(id))].record;
    }

private:
    struct Slot {
        PlanIndex record = no_record;
        std::uint32_t hash = 0;
    };

    std::size_t probe(std::string_view id, std::uint32_t hash) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = hash & mask;
        while (slots_[at].record != no_record &&
               (slots_[at].hash != hash || records_[slots_[at].record].id != id)) {
            at = (at + 1) & mask;
        }
        return at;
    }

    const std::vector<PlanRecord>& records_;
    std::vector<Slot> slots_;
};

/// Nothing for what code gave, which is in no file.
std::string hint_at_first_use(SourcePosition position) {
    const SourceLocation location = position.locate();
    return location.file.empty() ? ""
                                 : fmt::format("it is first used at {}:{}:{}", location.file,
                                               location.line, location.column);
}

class IdResolver {
public:
    IdResolver(LoadContext& context, const Surroundings& surroundings, ScenePlan& plan)
        : diagnostics_(context.diagnostics),
          surroundings_(surroundings),
          plan_(plan),
          records_(plan.records),
          ids_(plan.records) {}

    void run() {
        index_ids();
        for (ParentReference& parent : plan_.parents) {
            resolve_parent(parent);
        }
        delete_orphans();

        for (const ParentReference& parent : plan_.parents) {
            check_target(parent, Severity::error, "the parent");
        }
        for (Reference& reference : plan_.references) {
            if (reference.is_mention) {
                resolve_mention(reference);
            } else {
                reference.target = find(reference);
                check_target(reference, Severity::warning, "the entity");
            }
        }

        if (surroundings_.find_holder) {
            meet_holders();
        }
    }

private:
    void index_ids() {
        // Everything in a repeated placement is repeated too, which needs saying only once.
        std::vector<bool> is_repeat(records_.size());

        for (PlanIndex index = 0; index < records_.size(); ++index) {
            const PlanRecord& record = records_[index];
            if (record.placement != no_record && is_repeat[record.placement]) {
                is_repeat[index] = true;
                ids_.add(index);
            } else if (!record.id.empty() && record.role != Role::deleted) {
                if (const PlanIndex first = ids_.add(index); first != no_record) {
                    is_repeat[index] = true;
                    report_duplicate(record, records_[first]);
                }
            }
        }

        for (PlanIndex index = 0; index < records_.size(); ++index) {
            if (records_[index].role == Role::deleted) {
                has_deleted_ = true;
                ids_.add(index);
            }
        }
    }

    void report_duplicate(const PlanRecord& record, const PlanRecord& first) {
        // A fault of the prefab alone reads the same in each of its placements.
        std::string_view id = record.id;
        if (record.placement != no_record && record.placement == first.placement) {
            id.remove_prefix(records_[record.placement].id.size() + 1);
        }

        diagnostics_.error(record.position, fmt::format("duplicate id {}", json_quoted(id)),
                           hint_at_first_use(first.position));
    }

    /// Looks in the owner's placement, then in each around that, then in the scene.
    PlanIndex find_in_plan(const Reference& reference) {
        for (PlanIndex placement = records_[reference.owner].placement; placement != no_record;
             placement = records_[placement].placement) {
            full_id_.assign(records_[placement].id).append(1, '/').append(reference.id);
            if (const PlanIndex found = ids_.find(full_id_); found != no_record) {
                return found;
            }
        }
        return ids_.find(reference.id);
    }

    PlanIndex find(const Reference& reference) {
        if (const PlanIndex found = find_in_plan(reference); found != no_record) {
            return found;
        }

        const auto [outsider, is_new] = outsiders_.try_emplace(reference.id, no_record);
        if (is_new && surroundings_.find_target) {
            if (const std::optional<OutsideEntity> found =
                    surroundings_.find_target(reference.id)) {
                outsider->second = static_cast<PlanIndex>(records_.size());
                records_.push_back({.id = reference.id,
                                    .handle = found->handle,
                                    .role = Role::existing,
                                    .domain = found->domain});
            }
        }
        return outsider->second;
    }

    void resolve_mention(Reference& mention) {
        mention.target = find_in_plan(mention);
        if (mention.target == no_record || records_[mention.target].role != Role::spawned) {
            return;
        }

        // One owner's mentions come together, so if it has the component, that was added last.
        PlanRecord& owner = records_[mention.owner];
        const Item& last = plan_.items_of(owner).back();
        const Type& type = type_of<Mentions>();
        void* mentions = last.type == &type ? last.value : plan_.add_item_to(owner, type);

        const auto index = static_cast<std::size_t>(&mention - plan_.references.data());
        static_cast<Mentions*>(mentions)->by_id.emplace(mention.id, placeholder(index));
    }

    void resolve_parent(ParentReference& parent) {
        parent.target = find(parent);

        PlanRecord& child = records_[parent.owner];
        if (parent.target == no_record || records_[parent.target].role == Role::placement) {
            // Left where it is nested, it could be deleted with that parent, and its fault with it.
            child.parent = no_record;
            return;
        }
        if (parent.is_also_nested && child.parent != parent.target) {
            diagnostics_.error(parent.position,
                               fmt::format("this entity is already among the children of {}",
                                           json_quoted(records_[child.parent].id)),
                               "remove \"parent\", or move the entity out of \"children\"");
        }
        child.parent = parent.target;
    }

    /// An override deletes the subtree, however the prefab joins it. An entity of the scene's own
    /// is never dropped silently: its parent is reported missing.
    void delete_orphans() {
        if (!has_deleted_) {
            return;
        }

        std::vector<bool> is_settled(records_.size());
        std::vector<PlanIndex> chain;
        for (PlanIndex index = 0; index < records_.size(); ++index) {
            PlanIndex above = index;
            while (above != no_record && !is_settled[above] &&
                   records_[above].placement != no_record &&
                   records_[above].role == Role::spawned) {
                is_settled[above] = true;
                chain.push_back(above);
                above = records_[above].parent;
            }

            if (above != no_record && records_[above].role == Role::deleted) {
                for (const PlanIndex orphan : chain) {
                    records_[orphan].role = Role::deleted;
                }
            }
            chain.clear();
        }
    }

    void check_target(const Reference& reference, Severity severity, std::string_view what) {
        const Role role =
            reference.target == no_record ? Role::deleted : records_[reference.target].role;
        if (role == Role::spawned || role == Role::existing ||
            records_[reference.owner].role == Role::deleted ||
            (reference.target == no_record && is_in_unexpanded_part(reference))) {
            return;
        }

        std::string message = fmt::format("{} {} does not exist", what, json_quoted(reference.id));
        std::string hint = "an override deletes it";
        if (role == Role::placement) {
            hint = fmt::format("that is a placement; name one of its entities, as in \"{}/...\"",
                               reference.id);
        } else if (reference.target == no_record) {
            hint = suggest_id(reference);
        }

        if (severity == Severity::error) {
            diagnostics_.error(reference.position, std::move(message), std::move(hint));
        } else {
            diagnostics_.warning(reference.position, std::move(message), std::move(hint));
        }
    }

    /// The ids inside a prefab that could not be read are unknown, and their absence is no news.
    bool is_in_unexpanded_part(const Reference& reference) const {
        return plan_.is_cut_short ||
               (plan_.lacks_a_prefab && reference.id.find('/') != std::string_view::npos);
    }

    std::string suggest_id(const Reference& reference) {
        // Each suggestion reads every id, so a large scene gets only a few.
        constexpr std::size_t most_ids_compared = 2'000'000;
        ids_compared_ += records_.size();
        if (ids_compared_ > most_ids_compared) {
            return {};
        }

        const PlanIndex placement = records_[reference.owner].placement;
        const std::size_t prefix = placement == no_record ? 0 : records_[placement].id.size() + 1;

        std::vector<std::string_view> ids;
        for (const PlanRecord& record : records_) {
            if (record.role == Role::spawned && !record.id.empty() &&
                &record != &records_[reference.owner]) {
                ids.push_back(record.placement == placement ? record.id.substr(prefix) : record.id);
            }
        }
        return did_you_mean(reference.id, ids);
    }

    void meet_holders() {
        for (PlanRecord& record : records_) {
            if (record.role != Role::spawned || record.id.empty()) {
                continue;
            }

            const std::optional<OutsideEntity> holder = surroundings_.find_holder(record.id);
            if (holder && holder->stands_in) {
                record.role = Role::existing;
                record.handle = holder->handle;
                record.domain = holder->domain;
                record.parent = no_record;
            } else if (holder) {
                diagnostics_.error(record.position,
                                   fmt::format("duplicate id {}: the world already has that entity",
                                               json_quoted(record.id)));
            }
        }
    }

    Diagnostics& diagnostics_;
    const Surroundings& surroundings_;
    ScenePlan& plan_;
    std::vector<PlanRecord>& records_;

    IdIndex ids_;
    std::unordered_map<std::string_view, PlanIndex> outsiders_;
    std::string full_id_;
    std::size_t ids_compared_ = 0;
    bool has_deleted_ = false;
};

/// Takes the records in document order, but holds each back until its parent has gone.
class HierarchyArranger {
public:
    HierarchyArranger(LoadContext& context, ScenePlan& plan)
        : diagnostics_(context.diagnostics),
          plan_(plan),
          records_(plan.records),
          is_arranged_(plan.records.size()) {}

    void run() {
        plan_.spawn_order.reserve(records_.size());

        for (PlanIndex index = 0; index < records_.size(); ++index) {
            const PlanRecord& record = records_[index];
            if (record.role != Role::spawned) {
                continue;
            }

            if (record.parent != no_record && records_[record.parent].role == Role::spawned &&
                !is_arranged_[record.parent]) {
                waiting_[record.parent].push_back(index);
            } else {
                arrange_with_waiting(index);
            }
        }

        if (!waiting_.empty()) {
            report_cycles();
        }
    }

private:
    void arrange_with_waiting(PlanIndex first) {
        std::vector<PlanIndex>& order = plan_.spawn_order;
        order.push_back(first);

        for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
            is_arranged_[order[next]] = true;
            inherit_domain(order[next]);

            if (!waiting_.empty()) {
                if (const auto children = waiting_.extract(order[next])) {
                    order.insert(order.end(), children.mapped().begin(), children.mapped().end());
                }
            }
        }
    }

    void inherit_domain(PlanIndex index) {
        PlanRecord& record = records_[index];
        if (record.parent == no_record) {
            return;
        }

        const PlanRecord& parent = records_[record.parent];
        if (record.domain == TransformDomain::none) {
            record.domain = parent.domain;
        } else if (parent.domain != TransformDomain::none && parent.domain != record.domain) {
            diagnostics_.error(
                position_of_link(index),
                fmt::format("mixed transform domains: {} has {}, but its parent {} has {}",
                            json_quoted(record.id), to_string(record.domain),
                            json_quoted(parent.id), to_string(parent.domain)),
                "give a parent and its children the same kind of transform");
        }
    }

    /// The record's `parent` field, or with none its id.
    SourcePosition position_of_link(PlanIndex index) const {
        const auto field = std::ranges::lower_bound(plan_.parents, index, {}, &Reference::owner);
        return field != plan_.parents.end() && field->owner == index ? field->position
                                                                     : records_[index].position;
    }

    /// Whatever still waits is on a cycle, or hangs from one.
    void report_cycles() {
        std::vector<PlanIndex> reached_from(records_.size(), no_record);

        for (PlanIndex start = 0; start < records_.size(); ++start) {
            if (records_[start].role != Role::spawned || is_arranged_[start]) {
                continue;
            }

            PlanIndex at = start;
            while (reached_from[at] == no_record) {
                reached_from[at] = start;
                at = records_[at].parent;
            }
            if (reached_from[at] == start) {
                report_cycle(at);
            }
        }
    }

    void report_cycle(PlanIndex member) {
        // The member that comes first in the document is one whose `parent` points forward.
        PlanIndex first = member;
        for (PlanIndex at = records_[member].parent; at != member; at = records_[at].parent) {
            first = std::min(first, at);
        }

        constexpr std::size_t most_shown = 12;
        std::string chain;
        PlanIndex at = first;
        for (std::size_t shown = 0; shown == 0 || at != first; ++shown) {
            if (shown == most_shown) {
                chain += "... -> ";
                break;
            }
            chain += json_quoted(records_[at].id) + " -> ";
            at = records_[at].parent;
        }

        diagnostics_.error(position_of_link(first),
                           "parent cycle: " + chain + json_quoted(records_[first].id));
    }

    Diagnostics& diagnostics_;
    ScenePlan& plan_;
    std::vector<PlanRecord>& records_;

    std::vector<bool> is_arranged_;
    std::unordered_map<PlanIndex, std::vector<PlanIndex>> waiting_;
};

} // namespace

void resolve_ids(LoadContext& context, const Surroundings& surroundings, ScenePlan& plan) {
    IdResolver(context, surroundings, plan).run();
}

void arrange_hierarchy(LoadContext& context, ScenePlan& plan) {
    HierarchyArranger(context, plan).run();
}

} // namespace troupe::detail
