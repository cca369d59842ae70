#include "query/query_plan.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

template <typename Present>
bool satisfies(const std::vector<QueryPlan::Condition>& conditions, Present present) {
    return std::all_of(conditions.begin(), conditions.end(), [&](const auto& condition) {
        return std::any_of(condition.any.begin(), condition.any.end(), present) !=
               condition.negated;
    });
}

bool column_changed(const Component& component, const Table& table, Tick since) {
    const Column* column = component.column(table.id);
    return (column != nullptr ? std::max(load(column->changed), table.arrived)
                              : load(component.changed)) > since;
}

bool in_tables(const Component* component) {
    return component->storage == Storage::table;
}

} // namespace

bool QueryPlan::admits(const Table& table) const {
    return (disabled_too || !table.disabled) &&
           satisfies(table_conditions, [&](const Component* component) {
               return component->column(table.id) != nullptr;
           });
}

bool QueryPlan::accepts(const Relationships& relationships, const EntityIndex& entities,
                        std::span<const TargetTerm> targets, const Table& table,
                        std::uint32_t index, const Loss& loss) const {
    const auto is_lost = [&](const Component* component) {
        return std::find(loss.components.begin(), loss.components.end(), component) !=
               loss.components.end();
    };

    const auto present = [&](const Component* component) {
        if (in_tables(component)) {
            return component->column(table.id) != nullptr;
        }
        const bool loses_last_link = component == loss.relationship && loss.last_link;
        return !is_lost(component) && !loses_last_link &&
               relationships.value(*component, index, {}) != nullptr;
    };

    const auto linked = [&](const TargetTerm& term) {
        const std::uint32_t target = term.target.index();
        const bool loses_link = term.relationship == loss.relationship && target == loss.target;
        return entities.alive(term.target) && !is_lost(term.relationship) && !loses_link &&
               relationships.link(*term.relationship, index, target) != nullptr;
    };

    return satisfies(row_conditions, present) &&
           std::all_of(targets.begin(), targets.end(), linked);
}

bool QueryPlan::changed(const Table& table, Tick since) const {
    return watched_for_change.empty() ||
           std::any_of(watched_for_change.begin(), watched_for_change.end(),
                       [&](const Component* one) { return column_changed(*one, table, since); });
}

bool QueryPlan::changed(const Table& table, std::uint32_t index, Tick since) const {
    return watched_for_change.empty() ||
           std::any_of(watched_for_change.begin(), watched_for_change.end(),
                       [&](const Component* one) {
                           return one->tracked ? one->changes.changed(index, since)
                                               : column_changed(*one, table, since);
                       });
}

const QueryPlan& QueryCache::plan(std::span<const QueryTerm> terms) {
    const std::lock_guard lock(mutex_);

    std::uint64_t hash = 0;
    for (const QueryTerm& term : terms) {
        const Component* component = resolve(term);
        hash = hash * 1'000'003 + (component != nullptr ? component->id : 0);
        hash = hash * 31 + static_cast<std::uint64_t>(term.role);
    }

    const auto [first, last] = plans_.equal_range(hash);
    for (auto entry = first; entry != last; ++entry) {
        if (is_plan_for(*entry->second, terms)) {
            return *entry->second;
        }
    }
    return *plans_.emplace(hash, build(terms))->second;
}

void QueryCache::meet(Table& table) {
    for (auto& [hash, plan] : plans_) {
        if (plan->admits(table)) {
            plan->tables.push_back(&table);
        }
    }
}

void QueryCache::forget(const Table& table) noexcept {
    for (auto& [hash, plan] : plans_) {
        std::erase(plan->tables, &table);
    }
}

void QueryCache::reorder() noexcept {
    for (auto& [hash, plan] : plans_) {
        std::erase_if(plan->tables, [](const Table* table) { return table->rank == no_index; });
        std::ranges::sort(plan->tables, {}, &Table::rank);
    }
}

Component* QueryCache::resolve(const QueryTerm& term) {
    return term.type != nullptr ? &registry_.declare(*term.type) : nullptr;
}

bool QueryCache::is_plan_for(const QueryPlan& plan, std::span<const QueryTerm> terms) {
    std::size_t position = 0;
    return std::equal(terms.begin(), terms.end(), plan.terms.begin(), plan.terms.end(),
                      [&](const QueryTerm& wanted, const QueryTerm& kept) {
                          return resolve(wanted) == plan.components[position++] &&
                                 wanted.role == kept.role && wanted.use == kept.use &&
                                 wanted.continues == kept.continues;
                      });
}

std::unique_ptr<QueryPlan> QueryCache::build(std::span<const QueryTerm> terms) {
    using Role = QueryTerm::Role;

    auto plan = std::make_unique<QueryPlan>();
    plan->terms.assign(terms.begin(), terms.end());
    std::vector<QueryPlan::Condition> conditions;

    for (const QueryTerm& term : terms) {
        Component* component = resolve(term);
        plan->components.push_back(component);

        if (component == nullptr || (component == &disabled_ && term.role != Role::excluded)) {
            plan->disabled_too = true;
        }
        if (component == nullptr) {
            continue;
        }

        if (term.role == Role::any_of && term.continues && !conditions.empty()) {
            conditions.back().any.push_back(component);
        } else if (term.role != Role::optional) {
            conditions.push_back({{component}, term.role == Role::excluded});
        }

        if (term.role == Role::changed) {
            plan->watched_for_change.push_back(component);
            plan->by_row = plan->by_row || component->tracked;
        }
        if (term.use == QueryTerm::Use::write) {
            plan->written.push_back(component);
        }
    }

    for (QueryPlan::Condition& condition : conditions) {
        const bool by_table = std::all_of(condition.any.begin(), condition.any.end(), in_tables);
        (by_table ? plan->table_conditions : plan->row_conditions).push_back(std::move(condition));
        plan->by_row = plan->by_row || !by_table;
    }

    plan->whole_tables = !plan->by_row && plan->watched_for_change.empty() &&
                         std::ranges::all_of(plan->written, [](const Component* one) {
                             return in_tables(one) && !one->tracked;
                         });

    for (Table* table : tables_.in_use()) {
        if (plan->admits(*table)) {
            plan->tables.push_back(table);
        }
    }
    return plan;
}

} // namespace troupe::detail
