// A cursor draws candidates from the shortest list that must hold every match, and hands on runs
// of neighbouring rows. For most queries that list is the plan's tables, and a run is a table.

#include "core.hpp"

#include <troupe/ecs/dynamic_query.hpp>

#include <algorithm>

namespace troupe {

using detail::Component;
using detail::no_index;
using detail::Table;

QueryCursor::QueryCursor(const DynamicQuery& query, Mode mode)
    : query_(query), mode_(mode), date_(query.store_->now()), tick_(date_) {
    detail::Store& store = *query.store_;
    const detail::QueryPlan& plan = *query.plan_;

    if (mode != Mode::peek && store.parallel) {
        for (std::size_t i = 0; i < plan.terms.size(); ++i) {
            if (plan.terms[i].use != QueryTerm::Use::none) {
                store.check_access(*plan.components[i], plan.terms[i].use == QueryTerm::Use::write);
            }
        }
    }

    if (!plan.row_conditions.empty() || !query.targets_.empty()) {
        choose_source();
    }
    if (mode == Mode::peek) {
        return;
    }

    if (!plan.watched_for_change.empty()) {
        date_ = store.advance();
        tick_ = date_ + 1;
    }
    if (source_ == Source::children && !store.parallel) {
        ++store.core->child_cursors;
    }
    store.core->timeline.open();
}

QueryCursor::~QueryCursor() {
    if (mode_ == Mode::peek) {
        return;
    }

    detail::Store& store = *query_.store_;
    if (source_ == Source::children && !store.parallel) {
        --store.core->child_cursors;
    }

    // As in `next`: someone has read the changes from inside the loop.
    if (gave_whole_tables_ && date_ != store.now() && !store.parallel) [[unlikely]] {
        for (Table* table : query_.plan_->tables) {
            rows_ = {store, *table, 0, table->size};
            mark_writes(store.now());
        }
    } else if (tick_ != store.now() && !store.parallel) [[unlikely]] {
        // The rows at which a loop was left early, if it was.
        mark_writes(store.now());
    }
    store.core->timeline.close();
}

std::span<Table* const> QueryCursor::take_whole_tables() {
    const detail::QueryPlan& plan = *query_.plan_;
    if (!plan.whole_tables || source_ != Source::tables || mode_ != Mode::runs) {
        return {};
    }

    gave_whole_tables_ = true;
    position_ = no_index;
    return plan.tables;
}

bool QueryCursor::next() {
    const detail::Store& store = *query_.store_;
    const detail::QueryPlan& plan = *query_.plan_;
    const bool writes = mode_ != Mode::peek && !plan.written.empty();

    // Rows are marked before they are handed out. If someone has read the changes since, from
    // inside the loop, then the writes that followed need a later date.
    if (writes && tick_ != store.now() && !store.parallel) [[unlikely]] {
        tick_ = store.now();
        mark_writes(tick_);
    }

    bool found = false;
    if (source_ != Source::tables) {
        found = next_run_of_candidates();
    } else if (plan.by_row || mode_ == Mode::single_rows) {
        found = next_run_in_tables();
    } else {
        found = next_table();
    }

    if (!found) {
        rows_ = {};
        if (mode_ != Mode::peek && !plan.watched_for_change.empty()) {
            query_.seen_ = date_;
        }
    } else if (writes) {
        mark_writes(plan.watched_for_change.empty() ? store.now() : date_);
    }
    return found;
}

void QueryCursor::choose_source() {
    const detail::Store& store = *query_.store_;
    const detail::Core& core = *store.core;
    const detail::QueryPlan& plan = *query_.plan_;

    if (!query_.targets_.empty()) {
        const auto [relationship, target] = query_.targets_.front();
        const detail::Links* links = core.relationships.links(*relationship);
        driver_ = relationship;
        source_ = relationship == &core.child_of ? Source::children : Source::links;
        position_ = no_index;

        if (store.entities.alive(target) && source_ == Source::children) {
            position_ = store.hierarchy[target.index()].first_child;
        } else if (store.entities.alive(target) && links != nullptr) {
            position_ = links->first_to(target.index());
        }
        return;
    }

    std::size_t shortest = 0;
    for (const Table* table : plan.tables) {
        shortest += table->size;
    }

    for (const detail::QueryPlan::Condition& condition : plan.row_conditions) {
        const Component* component = condition.any.front();
        const std::size_t members = component->members.entries().size();

        if (!condition.negated && condition.any.size() == 1 && component != &core.child_of &&
            members < shortest) {
            shortest = members;
            driver_ = component;
            source_ = Source::members;
        }
    }
}

bool QueryCursor::next_table() {
    const detail::QueryPlan& plan = *query_.plan_;

    while (position_ < plan.tables.size()) {
        Table& table = *plan.tables[position_++];
        if (table.size != 0 &&
            (plan.watched_for_change.empty() || plan.changed(table, query_.seen_))) {
            rows_ = {*query_.store_, table, 0, table.size};
            return true;
        }
    }
    return false;
}

bool QueryCursor::next_run_in_tables() {
    const detail::QueryPlan& plan = *query_.plan_;

    for (; position_ < plan.tables.size(); ++position_, row_ = 0) {
        Table& table = *plan.tables[position_];
        if (row_ == 0 && !plan.changed(table, query_.seen_)) {
            continue;
        }

        const auto row_matches = [&] { return accepts(table, table.entities[row_]); };
        while (row_ < table.size && !row_matches()) {
            ++row_;
        }
        if (row_ == table.size) {
            continue;
        }

        const std::uint32_t first = row_++;
        while (mode_ != Mode::single_rows && row_ < table.size && row_matches()) {
            ++row_;
        }
        rows_ = {*query_.store_, table, first, row_ - first};
        return true;
    }
    return false;
}

bool QueryCursor::next_run_of_candidates() {
    const detail::Store& store = *query_.store_;

    for (std::uint32_t index = candidate(); index != no_index; index = candidate()) {
        pass_candidate();
        const detail::Record record = store.entities[index];
        Table& table = store.core->tables[record.table()];
        if (!query_.plan_->admits(table) || !accepts(table, index)) {
            continue;
        }

        std::uint32_t end = record.row() + 1;
        while (mode_ != Mode::single_rows && end < table.size &&
               table.entities[end] == candidate() && accepts(table, table.entities[end])) {
            pass_candidate();
            ++end;
        }
        rows_ = {store, table, record.row(), end - record.row()};
        return true;
    }
    return false;
}

std::uint32_t QueryCursor::candidate() const {
    if (source_ == Source::members) {
        const auto entries = driver_->members.entries();
        return position_ < entries.size() ? entries[position_].index : no_index;
    }
    if (source_ == Source::children || position_ == no_index) {
        return position_;
    }
    return (*query_.store_->core->relationships.links(*driver_))[position_].source;
}

void QueryCursor::pass_candidate() {
    const detail::Store& store = *query_.store_;

    if (source_ == Source::members) {
        ++position_;
    } else if (source_ == Source::children) {
        position_ = store.hierarchy[position_].next_sibling;
    } else {
        position_ = (*store.core->relationships.links(*driver_))[position_].to_target.next;
    }
}

bool QueryCursor::accepts(const Table& table, std::uint32_t index) const {
    const detail::Store& store = *query_.store_;
    const detail::QueryPlan& plan = *query_.plan_;

    return plan.changed(table, index, query_.seen_) &&
           plan.accepts(store.core->relationships, store.entities, query_.targets_, table, index);
}

void QueryCursor::mark_writes(detail::Tick date) const {
    if (rows_.size() == 0) {
        return;
    }

    for (Component* component : query_.plan_->written) {
        if (component->storage != Storage::table) {
            detail::advance_to(component->changed, date);
        } else if (detail::Column* column = component->column(detail::table_of(rows_).id)) {
            column->changed = std::max(column->changed, date);
        } else {
            continue;
        }

        if (component->tracked) {
            mark_tracked(*component, date);
        }
    }
}

void QueryCursor::mark_tracked(Component& component, detail::Tick date) const {
    detail::advance_to(component.lent, query_.store_->scope);

    if (component.storage == Storage::table) {
        component.changes.mark(rows_.indices(), date);
        return;
    }

    // An optional term passes rows that lack it.
    for (const std::uint32_t index : rows_.indices()) {
        if (component.members.find(index) != nullptr) {
            component.changes.mark(index, date);
        }
    }
}

} // namespace troupe
