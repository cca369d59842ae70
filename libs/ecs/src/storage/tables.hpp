#pragma once

#include "errors.hpp"

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/detail/table.hpp>

#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// A world's tables, found by their sets of components. Only tables that an entity has been sent
/// to exist: adding three components at once makes none for the steps between.
class Tables {
public:
    static constexpr std::size_t max_tables = 65535;

    using Components = std::span<Component* const>;

    /// Told of each table that comes into use. `forget` undoes whatever a `meet` that threw had
    /// done.
    struct Hooks {
        std::function<void(Table&)> meet;
        std::function<void(Table&)> forget;
    };

    Tables(const Errors& errors, std::uint32_t max_entities, Hooks hooks);

    Table& operator[](TableId id) const { return *tables_[id]; }

    /// Of entities with no table components.
    Table& bare() const { return *tables_[1]; }

    /// In the order in which they came into use, which is the order in which queries visit them.
    std::span<Table* const> in_use() const { return in_use_; }

    /// Puts some of those in use in a new order, and the rest out of use until they are next
    /// looked for. The caller forgets whatever it has cached of them.
    void keep_only(std::span<Table* const> kept) noexcept;

    /// The table like `from` but for components that it gains, and must lack, and loses.
    Table& find(Table& from, Components gained, Components lost);

    /// The table like `from` but with `component` if it lacks it, and otherwise without.
    Table& neighbour(Table& from, Component& component) {
        const bool known =
            from.id < component.neighbours.size() && component.neighbours[from.id] != nullptr;
        return known ? *component.neighbours[from.id] : find_neighbour(from, component);
    }

private:
    Table& find_neighbour(Table& from, Component& component);
    Table& search(const Table& from, Components gained, Components lost);
    Table& create(const Table& from, Components gained, Components lost, std::uint64_t key);
    Table& bring_into_use(Table& table);

    const Errors& errors_;
    std::uint32_t max_entities_;
    Hooks hooks_;

    /// The first stands for nowhere, and is never quiet, so that fast paths pass over the dead.
    std::vector<std::unique_ptr<Table>> tables_;
    std::vector<Table*> in_use_;
    std::unordered_multimap<std::uint64_t, Table*> by_key_;
};

} // namespace troupe::detail
