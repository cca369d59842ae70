#include "saves/saved_world.hpp"

#include "saves/records.hpp"
#include "values/data.hpp"

#include <troupe/ecs/reflection.hpp>
#include <troupe/ecs/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

namespace {

Boxed* find_value(Contents::Entry& entry, const Type& type) {
    const auto found = std::ranges::find(entry.components, &type, &Boxed::type);
    return found != entry.components.end() ? &*found : nullptr;
}

} // namespace

SavedWorld::SavedWorld(World& world, Contents& contents) : world_(world), contents_(contents) {
    const Value& header = contents.header;
    image_.renews_entities = true;
    image_.seed = unsigned_from_data(required(header, "seed"));
    image_.random = Random(unsigned_from_data(required(header, "random")));

    try {
        assign(image_.clock, required(header, "clock"));
    } catch (const Error& error) {
        throw Error(fmt::format("in the clock, {}", error.what()));
    }

    for (Contents::Entry& entry : contents.entries) {
        add_requirements(entry);
    }

    lay_out_slots();
    lay_out_hierarchy();
    lay_out_tables();
    lay_out_sets();
    lay_out_resources();
}

const std::vector<Requirement>& SavedWorld::needs(const Type& type) {
    const auto known = needs_.find(&type);
    return known != needs_.end() ? known->second : needs_[&type] = needs_of(world_, type);
}

/// A transient one was not saved, and the game may require more than it did.
void SavedWorld::add_requirements(Contents::Entry& entry) {
    const auto add_for = [&](const Type& type) {
        for (const Requirement& need : needs(type)) {
            if (find_value(entry, *need.type) == nullptr) {
                entry.components.push_back(need.value ? need.value : Boxed(*need.type));
            }
        }
    };

    // NOLINTNEXTLINE(modernize-loop-convert): it grows
    for (std::size_t i = 0, saved = entry.components.size(); i < saved; ++i) {
        add_for(*entry.components[i].type());
    }
    for (const Contents::Link& link : entry.links) {
        add_for(*link.type);
    }
}

/// Every slot must be accounted for, so a small file cannot ask for a large index.
void SavedWorld::lay_out_slots() {
    const Value::Array& free = required(contents_.header, "free").as_array();
    const Value::Array& retired = required(contents_.header, "retired").as_array();

    const std::size_t slots = contents_.entries.size() + free.size() + retired.size();
    if (slots > EntityIndex::max_limit) {
        throw Error("it has more entities than any world can");
    }
    if (contents_.entries.size() > world_.max_entities()) {
        throw Error(
            fmt::format("it has {} entities, and the world is limited to {}; raise max_entities",
                        contents_.entries.size(), world_.max_entities()));
    }
    records_.resize(slots);

    const auto claim = [&](std::uint64_t index, std::uint32_t generation, std::uint32_t next) {
        if (index >= slots || records_[index].generation() != 0 || generation == 0 ||
            generation > Entity::max_generation) {
            throw Error(fmt::format("the index {} is out of place: each from 0 to {} must be "
                                    "alive, free or retired, and only one of those",
                                    index, slots - 1));
        }
        records_[index] = {generation, nowhere, next};
    };

    EntityIndex::Ledger& ledger = image_.ledger;
    for (const Contents::Entry& entry : contents_.entries) {
        claim(entry.entity.index(), entry.entity.generation(), 0);
    }
    for (const Value& index : retired) {
        claim(unsigned_from_data(index), Entity::max_generation, 0);
    }
    for (std::size_t turn = free.size(); turn-- > 0;) {
        const Entity handle = free[turn].as_entity();
        claim(handle.index(), handle.generation(), ledger.free);
        ledger.free = handle.index();
    }

    ledger.slots = static_cast<std::uint32_t>(slots);
    ledger.used = static_cast<std::uint32_t>(contents_.entries.size());
    ledger.retired = static_cast<std::uint32_t>(retired.size());
    image_.records = records_;
}

void SavedWorld::lay_out_hierarchy() {
    for (const Contents::Entry& entry : contents_.entries) {
        for (const Entity child : entry.children) {
            if (contents_.find(child) == nullptr) {
                throw Error(fmt::format("entity {}v{} has a child that is not in the save",
                                        entry.entity.index(), entry.entity.generation()));
            }

            hierarchy_.cover(records_.size());
            hierarchy_.link(child.index(), entry.entity.index());
            records_[child.index()].set_flag();
            records_[entry.entity.index()].set_flag();
        }
    }

    image_.parents = hierarchy_.parents();
    image_.nodes = hierarchy_.nodes();
}

/// By entity index.
std::vector<bool> SavedWorld::find_below_disabled() {
    std::vector<bool> below(records_.size());

    for (Contents::Entry& entry : contents_.entries) {
        const std::uint32_t root = entry.entity.index();
        if (find_value(entry, type_of<Disabled>()) == nullptr || below[root]) {
            continue;
        }

        for (std::uint32_t index = hierarchy_[root].first_child; index != no_index;) {
            const bool done = below[index];
            below[index] = true;
            index =
                done ? hierarchy_.skip_within(index, root) : hierarchy_.next_within(index, root);
        }
    }
    return below;
}

SavedWorld::Table& SavedWorld::table_of(Types types) {
    std::erase_if(types, [](const Type* type) { return type->storage != Storage::table; });
    std::ranges::sort(types, std::less());
    types.erase(std::ranges::unique(types).begin(), types.end());

    Table*& table = tables_by_types_[types];
    if (table == nullptr) {
        table = &tables_.emplace_back(Table{types});
    }
    if (tables_.size() >= EntityIndex::max_table) {
        throw Error("it has more sets of components than any world can");
    }
    return *table;
}

void SavedWorld::lay_out_tables() {
    for (const Value& names : required(contents_.header, "tables").as_array()) {
        Types types;
        for (const Value& name : names.as_array()) {
            if (name.as_string() == disabled_above_name) {
                types.push_back(&type_of<DisabledAbove>());
            } else if (const Type* type = saved_type(world_, contents_, name.as_string())) {
                types.push_back(type);
                std::ranges::transform(needs(*type), std::back_inserter(types), &Requirement::type);
            }
        }
        table_of(std::move(types));
    }

    const std::vector<bool> below_disabled = find_below_disabled();
    for (Contents::Entry& entry : contents_.entries) {
        if (below_disabled[entry.entity.index()]) {
            entry.components.emplace_back(type_of<DisabledAbove>());
        }

        Types types(entry.components.size());
        std::ranges::transform(entry.components, types.begin(), &Boxed::type);
        table_of(std::move(types)).entries.push_back(&entry);
    }

    for (Table& table : tables_) {
        image_.tables.push_back(fill(table, static_cast<TableId>(image_.tables.size() + 1)));
    }
}

Image::Table SavedWorld::fill(Table& table, TableId id) {
    for (const Contents::Entry* entry : table.entries) {
        records_[entry->entity.index()].move_to(id,
                                                static_cast<std::uint32_t>(table.indices.size()));
        table.indices.push_back(entry->entity.index());
    }

    Image::Table filled{id, table.indices, {}};
    for (const Type* type : table.types) {
        Block& column = columns_.emplace_back(*type);
        column.reset(table.entries.size());

        for (Contents::Entry* entry : table.entries) {
            column.append_moved(find_value(*entry, *type)->get());
        }
        filled.columns.push_back({type, column.data(), 0, Transfer::move});
    }
    return filled;
}

SavedWorld::Set& SavedWorld::set_of(const Type& type) {
    const auto found = std::ranges::find(sets_, &type, &Set::type);
    return found != sets_.end() ? *found : sets_.emplace_back(Set{&type});
}

void SavedWorld::lay_out_sets() {
    for (Contents::Entry& entry : contents_.entries) {
        const std::uint32_t index = entry.entity.index();
        const auto join = [&](const Type& type, void* value) -> Set& {
            Set& set = set_of(type);
            if (set.members.empty() || set.members.back().index != index) {
                set.members.push_back({value, index});
            }
            records_[index].set_flag();
            return set;
        };

        for (Boxed& value : entry.components) {
            if (value.type()->storage == Storage::sparse) {
                join(*value.type(), value.get());
            }
        }

        // A link that was kept as unknown data may have outlived its target.
        for (auto& [type, target, order, value] : entry.links) {
            if (contents_.find(target) != nullptr) {
                join(*type, nullptr)
                    .links.emplace_back(order, Image::Link{index, target.index(), value.get()});
                records_[target.index()].set_flag();
            }
        }
    }

    for (const auto& [name, indices] : required(contents_.header, "sets").as_object()) {
        const auto set = std::ranges::find(sets_, saved_type(world_, contents_, name), &Set::type);
        if (set != sets_.end()) {
            order_members(*set, indices.as_array());
        }
    }

    for (Set& set : sets_) {
        std::ranges::sort(set.links, {}, [](const auto& link) {
            return std::tuple(link.first, link.second.source, link.second.target);
        });

        image_.sets.push_back(
            {.type = set.type, .members = set.members, .transfer = Transfer::move});
        for (const auto& [order, link] : set.links) {
            image_.sets.back().links.push_back(link);
        }
    }
}

/// Those that are not listed come last.
void SavedWorld::order_members(Set& set, const Value::Array& indices) const {
    std::vector<std::size_t> turns(records_.size(), indices.size());
    for (std::size_t turn = 0; turn < indices.size(); ++turn) {
        if (const std::uint64_t index = unsigned_from_data(indices[turn]); index < turns.size()) {
            turns[index] = turn;
        }
    }

    std::ranges::sort(set.members, {}, [&](const SparseSet::Entry& member) {
        return std::pair(turns[member.index], member.index);
    });
}

void SavedWorld::lay_out_resources() {
    // An earlier save's unknown resources go, unless this one brings its own.
    image_.resources.push_back({&type_of<Leftovers>(), nullptr});

    for (Boxed& value : contents_.resources) {
        image_.resources.push_back({value.type(), value.get(), Transfer::move});
    }
}

} // namespace troupe::detail
