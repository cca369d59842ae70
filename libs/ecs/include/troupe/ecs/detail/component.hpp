#pragma once

#include <troupe/ecs/detail/change_log.hpp>
#include <troupe/ecs/detail/pool.hpp>
#include <troupe/ecs/detail/sparse_set.hpp>
#include <troupe/ecs/detail/table.hpp>
#include <troupe/ecs/type.hpp>

#include <cstdint>
#include <vector>

namespace troupe::detail {

/// One type as one world holds it.
struct Component {
    Component(const Type& described, std::uint32_t component_id);

    /// Null if that table lacks it.
    Column* column(TableId table) const {
        return table < columns.size() ? columns[table] : nullptr;
    }

    /// Notes a write to an entity's value, which is in `column` unless that is null.
    void mark(Column* column, std::uint32_t index, Tick tick) {
        advance_to(column != nullptr ? column->changed : changed, tick);
        if (tracked) {
            changes.mark(index, tick);
        }
    }

    void refresh_quiet() {
        quiet = type->trivial && storage != Storage::relationship && !has_rules && !observed &&
                !watched;
    }

    const Type* type;
    /// Counts from 0 in the order in which this world met its types.
    std::uint32_t id;

    Storage storage;
    bool tracked;
    /// Its coming or going affects other components or entities.
    bool has_rules = false;
    bool observed = false;
    /// A watched query mentions it.
    bool watched = false;
    /// Adding or removing it is a copy of bytes and nothing else.
    bool quiet = true;

    /// By table id, and null where the table lacks it.
    std::vector<Column*> columns;
    /// The `data` of each of those, so that a value is two loads from its entity's record.
    std::vector<std::byte*> starts;
    /// By table id: the table that differs from that one by this component alone, once known.
    std::vector<Table*> neighbours;

    /// Of a sparse component. Of a relationship, its sources, each with its first link's value.
    SparseSet members;
    Pool values;
    /// A component with no columns is one column as far as changes go.
    Tick changed = 0;

    /// Losing the component, other than by being destroyed, is logged too.
    ChangeLog changes;
    /// The last `Store::scope` in which rows of it were handed out for writing.
    Tick lent = 0;

    /// The world's one value of this type, if it has been given one.
    void* resource = nullptr;
};

} // namespace troupe::detail
