#include "core.hpp"
#include "image/queue_copy.hpp"

#include <troupe/ecs/detail/image.hpp>

namespace troupe::detail {

namespace {

/// Links keep no date, but each is on two lists that are in the order of making. Giving out a link
/// only after those ahead of it on both yields an order from which the lists can be made again.
std::vector<Image::Link> links_in_order(const Links& links,
                                        std::span<const SparseSet::Entry> sources) {
    std::vector<Image::Link> ordered;
    std::vector<bool> given(links.slots());
    std::vector<std::uint32_t> candidates;

    const auto is_due = [&](std::uint32_t at) {
        const Links::Link& link = links[at];
        return !given[at] &&
               (links.first_from(link.source) == at || given[link.from_source.previous]) &&
               (links.first_to(link.target) == at || given[link.to_target.previous]);
    };

    for (const SparseSet::Entry& source : sources) {
        candidates.push_back(links.first_from(source.index));

        while (!candidates.empty()) {
            const std::uint32_t at = candidates.back();
            candidates.pop_back();
            if (at == no_index || !is_due(at)) {
                continue;
            }

            const Links::Link& link = links[at];
            given[at] = true;
            ordered.push_back({link.source, link.target, link.value});
            candidates.insert(candidates.end(), {link.to_target.next, link.from_source.next});
        }
    }
    return ordered;
}

Image::Table survey_table(const Table& table) {
    Image::Table surveyed{table.id, {table.entities, table.size}, {}, table.arrived};
    surveyed.columns.reserve(table.columns.size());

    for (const Column& column : table.columns) {
        surveyed.columns.push_back(
            {column.component->type, column.data, std::max(column.changed, table.arrived)});
    }
    return surveyed;
}

} // namespace

Image survey(const World& world) {
    const Store& store = detail::store_of(world);
    const Core& core = *store.core;
    core.expect_serial("look at the whole world");

    Image image{.ledger = store.entities.ledger(),
                .records = store.entities.records(),
                .parents = store.hierarchy.parents(),
                .nodes = store.hierarchy.nodes(),
                .hierarchy_changed = core.child_of.changed,
                .clock = core.clock,
                .random = core.random,
                .seed = core.seed,
                .origin = core.registry.defined_types(),
                .origin_life = core.life};

    image.tables.reserve(core.tables.in_use().size());
    for (const Table* table : core.tables.in_use()) {
        image.tables.push_back(survey_table(*table));
    }

    for (const Component* component : core.registry.outside_tables()) {
        const std::span<const SparseSet::Entry> members = component->members.entries();
        if (members.empty()) {
            continue;
        }

        const Links* links = core.relationships.links(*component);
        image.sets.push_back(
            {component->type, members,
             links != nullptr ? links_in_order(*links, members) : std::vector<Image::Link>(),
             component->changed});
    }

    for (const Component* component : core.resources.all()) {
        image.resources.push_back({component->type, component->resource});
    }
    return image;
}

std::vector<Requirement> needs_of(World& world, const Type& type) {
    Core& core = *detail::store_of(world).core;
    std::vector<Requirement> needs;

    for (const auto& [component, value] : core.requirements.of(core.registry.declare(type))) {
        needs.push_back({component->type,
                         value != nullptr ? Boxed::copy_of(*component->type, value) : Boxed()});
    }
    return needs;
}

std::shared_ptr<const QueueCopy> copy_queue(const World& world) {
    Core& core = *detail::store_of(world).core;
    core.expect_serial("copy the queue");

    const CommandBuffer& queue = core.timeline.queued();
    return queue.empty() ? nullptr : std::make_shared<const QueueCopy>(queue);
}

} // namespace troupe::detail
