#include "storage/tables.hpp"

#include <troupe/ecs/random.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

/// Keys add up, so a neighbouring table's is found without listing its components.
std::uint64_t key_of(const Component& component) {
    return Random(component.id)();
}

bool lists(Tables::Components components, const Component* wanted) {
    return std::find(components.begin(), components.end(), wanted) != components.end();
}

bool is_result(const Table& table, const Table& from, Tables::Components gained,
               Tables::Components lost) {
    const auto present = [&](const Component* one) { return one->column(table.id) != nullptr; };
    const auto as_wanted = [&](const Component* one) { return present(one) != lists(lost, one); };

    return table.components.size() + lost.size() == from.components.size() + gained.size() &&
           std::all_of(gained.begin(), gained.end(), present) &&
           std::all_of(from.components.begin(), from.components.end(), as_wanted);
}

} // namespace

Tables::Tables(const Errors& errors, std::uint32_t max_entities, Hooks hooks)
    : errors_(errors), max_entities_(max_entities), hooks_(std::move(hooks)) {
    tables_.push_back(std::make_unique<Table>(nowhere, Components{}, 0));
    tables_.back()->quiet = false;

    tables_.push_back(std::make_unique<Table>(1, Components{}, max_entities));
    by_key_.emplace(0, &bare());
    bare().rank = 0;
    in_use_.push_back(&bare());
}

void Tables::keep_only(std::span<Table* const> kept) noexcept {
    for (Table* table : in_use_) {
        table->rank = no_index;
    }

    in_use_.assign(kept.begin(), kept.end());
    for (std::uint32_t rank = 0; rank < in_use_.size(); ++rank) {
        in_use_[rank]->rank = rank;
    }
}

Table& Tables::bring_into_use(Table& table) {
    if (table.rank != no_index) {
        return table;
    }

    try {
        hooks_.meet(table);
        in_use_.push_back(&table);
    } catch (...) {
        hooks_.forget(table);
        throw;
    }
    table.rank = static_cast<std::uint32_t>(in_use_.size() - 1);
    return table;
}

Table& Tables::find(Table& from, Components gained, Components lost) {
    if (gained.size() + lost.size() <= 1) {
        const Components changed = gained.empty() ? lost : gained;
        return changed.empty() ? from : neighbour(from, *changed.front());
    }
    return search(from, gained, lost);
}

Table& Tables::search(const Table& from, Components gained, Components lost) {
    std::uint64_t key = from.key;
    for (const Component* component : gained) {
        key += key_of(*component);
    }
    for (const Component* component : lost) {
        key -= key_of(*component);
    }

    for (auto entry = by_key_.find(key); entry != by_key_.end() && entry->first == key; ++entry) {
        if (is_result(*entry->second, from, gained, lost)) {
            return bring_into_use(*entry->second);
        }
    }
    return bring_into_use(create(from, gained, lost, key));
}

Table& Tables::find_neighbour(Table& from, Component& component) {
    Component* const changed[] = {&component};
    const bool loses = component.column(from.id) != nullptr;
    Table& found = loses ? search(from, {}, changed) : search(from, changed, {});

    const std::size_t needed = std::size_t{std::max(from.id, found.id)} + 1;
    component.neighbours.resize(std::max(component.neighbours.size(), needed));
    component.neighbours[from.id] = &found;
    component.neighbours[found.id] = &from;
    return found;
}

Table& Tables::create(const Table& from, Components gained, Components lost, std::uint64_t key) {
    if (tables_.size() > max_tables) {
        errors_.fail("a world holds at most 65,535 different sets of table components; give "
                     "sparse storage to those that come and go in many combinations");
    }

    std::vector<Component*> members = from.components;
    std::erase_if(members, [&](const Component* component) { return lists(lost, component); });
    members.insert(members.end(), gained.begin(), gained.end());
    std::sort(members.begin(), members.end(),
              [](const Component* left, const Component* right) { return left->id < right->id; });

    const auto id = static_cast<TableId>(tables_.size());
    tables_.push_back(std::make_unique<Table>(id, members, max_entities_));
    Table& table = *tables_.back();
    table.key = key;

    try {
        for (Column& column : table.columns) {
            column.component->columns.resize(std::size_t{id} + 1);
            column.component->columns[id] = &column;
            column.component->starts.resize(std::size_t{id} + 1);
            column.component->starts[id] = column.data;
        }
        by_key_.emplace(key, &table);
    } catch (...) {
        for (Component* component : members) {
            component->columns.resize(std::min<std::size_t>(component->columns.size(), id));
            component->starts.resize(std::min<std::size_t>(component->starts.size(), id));
        }
        tables_.pop_back();
        throw;
    }
    return table;
}

} // namespace troupe::detail
