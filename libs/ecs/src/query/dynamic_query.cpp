#include "core.hpp"

#include <troupe/ecs/dynamic_query.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

DynamicQuery::DynamicQuery(detail::Store& store, std::span<const QueryTerm> terms)
    : store_(&store), plan_(&store.core->queries.plan(terms)) {}

DynamicQuery DynamicQuery::related_to(const Type& relationship, Entity target) const {
    DynamicQuery narrowed = *this;
    narrowed.add_target(relationship, target);
    return narrowed;
}

void DynamicQuery::add_target(const Type& relationship, Entity target) {
    store_->core->expect_relationship(relationship);
    targets_.push_back({&store_->core->registry.declare(relationship), target});
}

detail::Component* const* DynamicQuery::components() const {
    return plan_->components.data();
}

std::size_t DynamicQuery::count() const {
    std::size_t matches = 0;
    for (QueryCursor cursor(*this, QueryCursor::Mode::peek); cursor.next();) {
        matches += cursor.rows().size();
    }
    return matches;
}

Entity DynamicQuery::first() const {
    QueryCursor cursor(*this, QueryCursor::Mode::peek);
    return cursor.next() ? cursor.rows().entity(0) : Entity{};
}

template <typename Visit>
void DynamicQuery::each_match(Visit visit) const {
    for (QueryCursor cursor(*this, QueryCursor::Mode::peek); cursor.next();) {
        for (std::size_t row = 0; row < cursor.rows().size(); ++row) {
            visit(cursor.rows().entity(row));
        }
    }
}

std::vector<Entity> DynamicQuery::entities() const {
    std::vector<Entity> matches;
    each_match([&](Entity entity) { matches.push_back(entity); });
    return matches;
}

bool DynamicQuery::contains(Entity entity) const {
    const detail::Core& core = *store_->core;
    const detail::Table& table = core.tables[store_->entities.find(entity).table()];

    return table.id != detail::nowhere && plan_->admits(table) &&
           plan_->changed(table, entity.index(), seen_) &&
           plan_->accepts(core.relationships, store_->entities, targets_, table, entity.index());
}

Access DynamicQuery::access() const {
    Access needed;
    for (const QueryTerm& term : plan_->terms) {
        if (term.use == QueryTerm::Use::write) {
            needed.write(*term.type);
        } else if (term.use == QueryTerm::Use::read) {
            needed.read(*term.type);
        }
    }
    return needed;
}

void DynamicQuery::each_rows(FunctionRef<void(Rows)> visit) const {
    for (QueryCursor cursor(*this); cursor.next();) {
        visit(cursor.rows());
    }
}

void DynamicQuery::parallel_each_rows(FunctionRef<void(Rows)> visit, std::size_t grain) const {
    split(visit, grain, false);
}

void DynamicQuery::split(FunctionRef<void(Rows)> visit, std::size_t grain, bool single_rows) const {
    grain = std::clamp<std::size_t>(grain, 1, detail::Record::max_row);

    QueryCursor cursor(*this,
                       single_rows ? QueryCursor::Mode::single_rows : QueryCursor::Mode::runs);
    const auto chunks = store_->core->chunk_lists.borrow();
    chunks->pieces.clear();
    chunks->starts.clear();

    // A long run is cut at multiples of the grain, and short ones are gathered up to it.
    std::size_t gathered = grain;
    while (cursor.next()) {
        const Rows run = cursor.rows();
        for (std::size_t start = 0; start < run.size(); start += grain) {
            if (gathered >= grain) {
                chunks->starts.push_back(chunks->pieces.size());
                gathered = 0;
            }

            const std::size_t size = std::min(grain, run.size() - start);
            chunks->pieces.emplace_back(
                *store_, detail::table_of(run),
                static_cast<std::uint32_t>(detail::first_row_of(run) + start),
                static_cast<std::uint32_t>(size));
            gathered += size;
        }
    }

    const std::size_t count = chunks->starts.size();
    chunks->starts.push_back(chunks->pieces.size());

    store_->core->jobs.run(count, [&](std::size_t chunk) {
        for (std::size_t i = chunks->starts[chunk]; i < chunks->starts[chunk + 1]; ++i) {
            visit(chunks->pieces[i]);
        }
    });
}

void DynamicQuery::destroy_all() const {
    World& world = store_->core->world;
    const DeferScope scope(world);
    each_match([&](Entity entity) { world.destroy(entity); });
}

void DynamicQuery::remove_all(std::span<const Type* const> types) const {
    World& world = store_->core->world;
    const DeferScope scope(world);
    each_match([&](Entity entity) { world.remove_types(entity, types); });
}

void DynamicQuery::set_all_items(std::span<const Item> items) const {
    store_->core->timeline.record_together([&](detail::CommandBuffer& buffer) {
        each_match([&](Entity entity) { buffer.record_copies(detail::Op::set, entity, items); });
    });
}

Subscription DynamicQuery::watch(std::function<void(Rows)> entered,
                                 std::function<void(Rows)> left) const {
    detail::Core& core = *store_->core;
    core.expect_serial("watch a query");

    auto watcher = std::make_shared<detail::Watcher>(core.listeners, *plan_, targets_,
                                                     std::move(entered), std::move(left));
    Subscription subscription(*watcher);
    core.listeners.keep(watcher);

    // In the middle of a change, what matches is not settled yet.
    core.world.call([&core, watcher](World& world) {
        const DeferScope scope(world);
        core.listeners.start(*watcher);
    });
    return subscription;
}

Subscription DynamicQuery::on_enter(std::function<void(Rows)> entered) const {
    return watch(std::move(entered), {});
}

Subscription DynamicQuery::on_leave(std::function<void(Rows)> left) const {
    return watch({}, std::move(left));
}

Monitor DynamicQuery::monitor() const {
    Monitor made;
    made.collected_ = new std::vector<Monitor::Change>();

    const auto collect = [collected = made.collected_](bool entered) {
        return [=](Rows rows) {
            for (std::size_t row = 0; row < rows.size(); ++row) {
                collected->push_back({rows.entity(row), entered});
            }
        };
    };
    made.subscription_ = watch(collect(true), collect(false));
    return made;
}

} // namespace troupe
