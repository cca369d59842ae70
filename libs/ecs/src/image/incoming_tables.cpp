#include "image/incoming_tables.hpp"

#include "core.hpp"
#include "storage/table_rows.hpp"

#include <algorithm>

namespace troupe::detail {

IncomingTables::~IncomingTables() {
    if (!order_.empty()) {
        core_.keep_only_tables(order_);
    }
}

void IncomingTables::prepare() {
    order_.assign(core_.tables.in_use().begin(), core_.tables.in_use().end());
    core_.store.entities.reserve_slots(image_.ledger.slots);

    new_order_.push_back(&core_.tables.bare());
    tables_.reserve(image_.tables.size());
    for (const Image::Table& source : image_.tables) {
        positions_.resize(std::max<std::size_t>(positions_.size(), source.id + 1));
        positions_[source.id] = static_cast<std::uint32_t>(tables_.size());
        tables_.push_back(prepare_table(source));

        if (!source.columns.empty()) {
            new_order_.push_back(tables_.back().table);
        }
    }

    abandoned_.assign(core_.tables.in_use().begin(), core_.tables.in_use().end());
    for (const IncomingTable& one : tables_) {
        abandoned_[one.table->rank] = nullptr;
    }
    std::erase(abandoned_, nullptr);
}

IncomingTables::IncomingTable IncomingTables::prepare_table(const Image::Table& source) {
    std::vector<Component*> members;
    members.reserve(source.columns.size());
    for (const Image::Column& column : source.columns) {
        members.push_back(&core_.registry.declare(*column.type));
    }

    const std::size_t rows = source.entities.size();
    IncomingTable incoming{&source, &core_.tables.find(core_.tables.bare(), members, {}), {}};
    incoming.table->make_room(rows - std::min<std::size_t>(rows, incoming.table->size));
    incoming.columns.reserve(members.size());

    for (std::size_t i = 0; i < members.size(); ++i) {
        const Image::Column& column = source.columns[i];
        const Type& type = *members[i]->type;
        incoming.columns.push_back({&column, members[i]->column(incoming.table->id), nullptr});

        if (column.transfer == Transfer::keep ||
            (column.transfer != Transfer::skip && !type.trivial)) {
            auto& staged = incoming.columns.back().staged;
            staged = std::make_unique<StagedValues>(type, rows);

            const std::size_t stride = column.transfer == Transfer::keep ? 0 : type.size;
            for (std::size_t row = 0; row < rows; ++row) {
                staged->append(column.transfer,
                               static_cast<std::byte*>(column.values) + row * stride);
            }
        }
    }
    return incoming;
}

bool IncomingTables::survives(std::uint32_t index) const {
    const EntityIndex& entities = core_.store.entities;

    return !image_.renews_entities && index < image_.records.size() && index < entities.slots() &&
           image_.records[index].table() != nowhere && entities[index].table() != nowhere &&
           image_.records[index].generation() == entities[index].generation();
}

const IncomingTables::IncomingTable& IncomingTables::incoming(std::uint32_t index) const {
    return tables_[positions_[image_.records[index].table()]];
}

Table& IncomingTables::destination(std::uint32_t index) const {
    return *incoming(index).table;
}

const Image::Column* IncomingTables::column(std::uint32_t index, const Component& component) const {
    for (const IncomingColumn& one : incoming(index).columns) {
        if (one.column->component == &component) {
            return one.source;
        }
    }
    return nullptr;
}

void IncomingTables::carry_over() noexcept {
    for (const IncomingTable& table : tables_) {
        for (const IncomingColumn& one : table.columns) {
            const Component& component = *one.column->component;
            const std::span<const std::uint32_t> entities = table.source->entities;

            for (std::size_t row = 0;
                 one.source->transfer == Transfer::keep && row < entities.size(); ++row) {
                if (void* kept =
                        survives(entities[row]) ? core_.value(component, entities[row]) : nullptr) {
                    destroy_value(*component.type, (*one.staged)[row]);
                    move_value(*component.type, (*one.staged)[row], kept);
                }
            }
        }
    }
}

void IncomingTables::commit() noexcept {
    for (Table* table : abandoned_) {
        for (Column& column : table->columns) {
            vacate(*table, column);
        }
        table->size = 0;
        table->arrived = core_.store.now();
    }

    for (IncomingTable& table : tables_) {
        fill(table);
    }
    if (!image_.skip_records) {
        commit_records();
    }

    core_.keep_only_tables(new_order_);
    order_.clear();
}

void IncomingTables::commit_records() noexcept {
    EntityIndex& entities = core_.store.entities;
    entities.assign(image_.ledger, image_.records);

    for (const auto& [source, table, columns] : tables_) {
        for (std::uint32_t row = 0; table->id != source->id && row < table->size; ++row) {
            entities[table->entities[row]].move_to(table->id, row);
        }
    }
}

/// Leaves the column's rows raw.
void IncomingTables::vacate(Table& table, Column& column) const noexcept {
    for (std::uint32_t row = 0; !column.trivial && row < table.size; ++row) {
        destroy_cell(column, row);
    }
    if (column.component->tracked) {
        column.component->changes.mark({table.entities, table.size}, core_.store.now());
    }
}

void IncomingTables::fill(IncomingTable& incoming) noexcept {
    Table& table = *incoming.table;
    const std::span<const std::uint32_t> entities = incoming.source->entities;
    const Tick now = core_.store.now();

    for (const auto& [source, column, staged] : incoming.columns) {
        if (source->transfer == Transfer::skip) {
            continue;
        }

        vacate(table, *column);
        for (std::uint32_t row = 0; staged && row < entities.size(); ++row) {
            move_value(*column->component->type, column->at(row), (*staged)[row]);
        }
        if (!staged) {
            std::copy_n(static_cast<const std::byte*>(source->values),
                        entities.size() * column->stride, column->data);
        }

        column->changed = now;
        if (column->component->tracked) {
            column->component->changes.mark(entities, now);
        }
    }

    if (!incoming.source->skip_entities) {
        std::ranges::copy(entities, table.entities);
        table.size = static_cast<std::uint32_t>(entities.size());
        table.arrived = now;
    }
}

} // namespace troupe::detail
