#pragma once

#include "storage/registry.hpp"
#include "storage/relationships.hpp"
#include "storage/tables.hpp"

#include <troupe/ecs/dynamic_query.hpp>
#include <troupe/ecs/filter.hpp>

#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// What an entity is about to lose. A query can be asked whether it will still match without it,
/// and so be told that it is leaving while the values are there to read.
struct Loss {
    std::span<Component* const> components = {};

    /// One link, and whether it is the last of its relationship.
    const Component* relationship = nullptr;
    std::uint32_t target = no_index;
    bool last_link = false;
};

/// A list of terms, worked out for one world.
struct QueryPlan {
    /// Holds if any of the components is present, or when negated if none is.
    struct Condition {
        std::vector<Component*> any;
        bool negated = false;
    };

    /// Whether its rows can match, as far as the table alone decides.
    bool admits(const Table& table) const;

    /// Whether an entity meets the rest, given that its table is admitted.
    bool accepts(const Relationships& relationships, const EntityIndex& entities,
                 std::span<const TargetTerm> targets, const Table& table, std::uint32_t index,
                 const Loss& loss = {}) const;

    /// Whether a `changed` term may hold for some row of the table, and whether one does for this.
    bool changed(const Table& table, Tick since) const;
    bool changed(const Table& table, std::uint32_t index, Tick since) const;

    std::vector<QueryTerm> terms;
    /// Of each term.
    std::vector<Component*> components;

    std::vector<Condition> table_conditions;
    std::vector<Condition> row_conditions;
    std::vector<Component*> written;
    std::vector<Component*> watched_for_change;
    bool disabled_too = false;
    /// Some term tells the rows of one table apart.
    bool by_row = false;
    /// Every row of every table matches, and a write to one dates nothing but its column.
    bool whole_tables = false;

    /// Those admitted, in the order of their ranks.
    std::vector<Table*> tables;
};

/// One plan for each distinct list of terms, kept current as tables appear.
class QueryCache {
public:
    QueryCache(Registry& registry, const Tables& tables, const Component& disabled)
        : registry_(registry), tables_(tables), disabled_(disabled) {}

    /// Safe from parallel jobs.
    const QueryPlan& plan(std::span<const QueryTerm> terms);

    void meet(Table& table);
    void forget(const Table& table) noexcept;

    /// Follows `Tables::keep_only`.
    void reorder() noexcept;

private:
    Component* resolve(const QueryTerm& term);
    bool is_plan_for(const QueryPlan& plan, std::span<const QueryTerm> terms);
    std::unique_ptr<QueryPlan> build(std::span<const QueryTerm> terms);

    Registry& registry_;
    const Tables& tables_;
    const Component& disabled_;

    std::mutex mutex_;
    std::unordered_multimap<std::uint64_t, std::unique_ptr<QueryPlan>> plans_;
};

} // namespace troupe::detail
