// Spawning many entities of one shape: a column at a time, in stretches short enough to still be
// in the cache when the caller's initialiser reaches them.

#include "at_exit.hpp"
#include "changes/editor.hpp"
#include "core.hpp"
#include "storage/table_rows.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

constexpr std::size_t stretch = 1024;

/// Fills raw cells with one trivial value, by doubling what is already there.
void repeat_bytes(void* place, const void* value, std::size_t size, std::size_t count) {
    auto* bytes = static_cast<std::byte*>(place);
    std::memcpy(bytes, value, size);

    for (std::size_t filled = size, total = size * count; filled < total; filled *= 2) {
        std::memcpy(bytes + filled, bytes, std::min(filled, total - filled));
    }
}

void build_cell(const Arrival& arrival, void* place) {
    const Type& type = *arrival.component->type;
    if (const void* model = arrival.given != nullptr ? arrival.given : arrival.prototype) {
        copy_value(type, place, model);
    } else {
        default_value(type, place);
    }
}

} // namespace

bool Editor::spawn_rows(std::size_t count, std::span<const Item> items,
                        RowsInitialiser initialise) {
    const AtExit tidy([this] { arrivals_.clear(); });
    core_.errors.check(arrivals_.gather({}, items, Arrivals::Mode::replace));

    const std::span<Arrival> arrivals = arrivals_.all();
    if (std::any_of(arrivals.begin(), arrivals.end(),
                    [](const Arrival& one) { return one.component->storage != Storage::table; })) {
        return false;
    }

    core_.make_room_for(count);
    Table& table = arrivals_.destination(core_.tables.bare());
    table.make_room(count);

    for (Arrival& arrival : arrivals) {
        if (arrival.component->type->trivial) {
            arrivals_.stage(arrival);
        }
    }

    const std::uint32_t first = table.size;
    try {
        for (std::size_t done = 0; done < count; done += stretch) {
            const auto rows = static_cast<std::uint32_t>(std::min(stretch, count - done));
            fill_rows(table, rows);
            if (initialise) {
                initialise(done, {store_, table, table.size - rows, rows});
            }
        }
    } catch (...) {
        drop_rows(table, first);
        throw;
    }

    table.arrived = store_.now();
    const Rows spawned(store_, table, first, static_cast<std::uint32_t>(count));
    if (table.quiet) {
        return true;
    }

    for (std::uint32_t row = first; row < table.size; ++row) {
        for (Arrival& arrival : arrivals) {
            arrival.given = arrival.component->column(table.id)->at(row);
        }
        announce(table.entities[row]);
    }
    core_.listeners.after_change(spawned, nullptr);
    return true;
}

/// Appends `count` whole rows with live entities, or throws having appended fewer.
void Editor::fill_rows(Table& table, std::uint32_t count) {
    // An initialiser may have recorded spawns, which took some of the room.
    core_.make_room_for(count);
    const std::uint32_t first = table.size;
    bool all_trivial = true;

    for (const Arrival& arrival : arrivals_.all()) {
        Component& component = *arrival.component;
        const Column& column = *component.column(table.id);
        if (component.tracked) {
            component.changes.cover(std::size_t{store_.entities.slots()} + count);
        }

        all_trivial = all_trivial && column.trivial;
        if (column.trivial && column.stride != 0) {
            repeat_bytes(column.at(first), arrival.source(), column.stride, count);
        }
    }

    if (all_trivial) {
        store_.entities.create_many(table.id, first, {table.entities + first, count});
        table.size += count;
    }

    // Other values are built a row at a time, so that a failure leaves only whole rows.
    while (table.size < first + count) {
        const std::span<Arrival> arrivals = arrivals_.all();
        const auto cell = [&](const Arrival& one) {
            return one.component->column(table.id)->at(table.size);
        };

        std::size_t built = 0;
        try {
            for (; built < arrivals.size(); ++built) {
                if (!arrivals[built].component->type->trivial) {
                    build_cell(arrivals[built], cell(arrivals[built]));
                }
            }
        } catch (...) {
            for (const Arrival& arrival : arrivals.first(built)) {
                destroy_value(*arrival.component->type, cell(arrival));
            }
            throw;
        }
        append_row(table, store_.entities.create(table.id, table.size).index(), store_.now());
    }

    for (const Arrival& arrival : arrivals_.all()) {
        if (arrival.component->tracked) {
            arrival.component->changes.mark({table.entities + first, count}, store_.now());
            advance_to(arrival.component->lent, store_.scope);
        }
    }
    table.arrived = store_.now();
}

/// Takes back rows that nobody has been told of.
void Editor::drop_rows(Table& table, std::uint32_t first) noexcept {
    while (table.size > first) {
        const std::uint32_t row = --table.size;
        for (const Column& column : table.stored()) {
            destroy_cell(column, row);
        }
        store_.entities.release(table.entities[row]);
    }
}

} // namespace troupe::detail
