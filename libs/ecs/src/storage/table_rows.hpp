#pragma once

// Adding, moving and removing one row. None of it can fail once the destination has room.

#include "storage/memory.hpp"

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/detail/entity_index.hpp>
#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/detail/table.hpp>

namespace troupe::detail {

/// Moves a value of `column` into raw memory, and leaves raw memory behind.
[[gnu::always_inline]] inline void relocate(const Column& column, void* place,
                                            void* from) noexcept {
    if (column.trivial) [[likely]] {
        copy_bytes(place, from, column.stride);
    } else {
        const Type& type = *column.component->type;
        type.move(type, place, from);
        type.destroy(type, from);
    }
}

inline void destroy_cell(const Column& column, std::uint32_t row) noexcept {
    if (!column.trivial) [[unlikely]] {
        column.component->type->destroy(*column.component->type, column.at(row));
    }
}

/// Adds a row whose values are raw memory.
inline std::uint32_t append_row(Table& table, std::uint32_t index, Tick tick) noexcept {
    table.entities[table.size] = index;
    table.arrived = tick;
    return table.size++;
}

/// Fills a row whose values are gone with the last one. A caller that knows the table to be
/// `trivial` spares each column the question.
template <bool trivial = false>
[[gnu::always_inline]] inline void close_gap(EntityIndex& entities, Table& table,
                                             std::uint32_t row) noexcept {
    const std::uint32_t last = --table.size;
    if (row == last) {
        return;
    }

    const std::uint32_t moved = table.entities[last];
    table.entities[row] = moved;
    entities[moved].set_row(row);

    for (const Column& column : table.stored()) {
        if constexpr (trivial) {
            copy_bytes(column.at(row), column.at(last), column.stride);
        } else {
            relocate(column, column.at(row), column.at(last));
        }
    }
}

/// Moves an entity to another table and returns its row there. Values that have no column there
/// are destroyed, and columns that it had no value for are left raw.
[[gnu::noinline]] inline std::uint32_t move_row(EntityIndex& entities, std::uint32_t index,
                                                Table& from, Table& to, Tick tick) noexcept {
    const std::uint32_t old_row = entities[index].row();
    const std::uint32_t new_row = append_row(to, index, tick);
    entities[index].move_to(to.id, new_row);

    const Column* match = to.columns.data();
    const Column* const end = match + to.stored_count;
    for (const Column& column : from.stored()) {
        while (match != end && match->id < column.id) {
            ++match;
        }

        if (match != end && match->id == column.id) {
            relocate(column, match->at(new_row), column.at(old_row));
            ++match;
        } else {
            destroy_cell(column, old_row);
        }
    }

    close_gap(entities, from, old_row);
    return new_row;
}

/// `move_row` between tables that differ by the one column `odd`, which the entity gains or loses.
///
/// Their other columns pair off in order, so nothing is searched for, and one pass both moves each
/// value out and fills the gap that it leaves.
template <bool gains>
[[gnu::always_inline]] inline std::uint32_t move_to_neighbour(Store& store, std::uint32_t index,
                                                              Record record, Table& from, Table& to,
                                                              const Column& odd) noexcept {
    if (!from.trivial) [[unlikely]] {
        return move_row(store.entities, index, from, to, store.now());
    }

    const std::size_t old_row = record.row();
    const std::size_t new_row = append_row(to, index, store.now());
    const std::size_t last = --from.size;

    // In this order, because the entity may itself be the last.
    const std::uint32_t moved = from.entities[last];
    from.entities[old_row] = moved;
    store.entities[moved].set_row(static_cast<std::uint32_t>(old_row));
    record.move_to(to.id, static_cast<std::uint32_t>(new_row));
    store.entities[index] = record;

    const Column* wider = (gains ? to : from).columns.data();
    for (const Column& narrower : (gains ? from : to).stored()) {
        wider += wider == &odd ? 1 : 0;
        std::byte* const source = gains ? narrower.data : wider->data;
        std::byte* const target = gains ? wider->data : narrower.data;
        ++wider;

        const auto shift = [&](auto width, std::size_t size) {
            copy_both_ends<width>(target + new_row * size, source + old_row * size, size);
            copy_both_ends<width>(source + old_row * size, source + last * size, size);
        };
        if (const std::size_t size = narrower.stride; !with_width(size, shift)) [[unlikely]] {
            std::memcpy(target + new_row * size, source + old_row * size, size);
            std::memmove(source + old_row * size, source + last * size, size);
        }
    }

    if constexpr (!gains) {
        copy_bytes(odd.data + old_row * odd.stride, odd.data + last * odd.stride, odd.stride);
    }
    return static_cast<std::uint32_t>(new_row);
}

} // namespace troupe::detail
