#pragma once

#include <troupe/ecs/detail/change_log.hpp>
#include <troupe/ecs/detail/entity_index.hpp>
#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

struct Component;
struct Watcher;

/// One component's values in one table. A tag's has no bytes.
struct Column {
    std::byte* data;
    std::uint32_t stride;
    /// The component's id, by which two tables' columns are paired.
    std::uint16_t id;
    bool trivial;
    Tick changed;
    Component* component;

    void* at(std::uint32_t row) const { return data + std::size_t{row} * stride; }
};

/// The entities that have exactly one set of table components, a row each. All the columns lie
/// in one allocation, each starting on a cache line.
struct Table {
    static constexpr std::size_t column_alignment = 64;

    /// `members` are in order of their ids. It never grows ahead of need past `row_limit`.
    Table(TableId table_id, std::span<Component* const> members, std::uint32_t row_limit);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    /// The columns that have bytes.
    std::span<Column> stored() { return {columns.data(), stored_count}; }

    /// Makes room for `extra` more rows, or throws and changes nothing.
    void make_room(std::size_t extra) {
        if (extra > capacity - size) [[unlikely]] {
            grow(size + extra);
        }
    }

    /// An allocation that a table has left, for `deallocate`.
    struct Block {
        void* memory;
        std::size_t bytes;
        std::size_t alignment;
    };

    /// Moves the rows elsewhere and hands over their old memory, for when pointers into it cannot
    /// be called back. Throws and changes nothing if it cannot.
    [[nodiscard]] Block vacate() { return move_rows(capacity); }

    /// The entity index of each row. Generations are left to the entity index, which halves it.
    std::uint32_t* entities = nullptr;
    std::uint32_t size = 0;
    std::uint32_t capacity = 0;

    /// When a row last came in, which counts as a change to every column.
    Tick arrived = 0;

    TableId id;
    /// Its entities are disabled, themselves or by an ancestor.
    bool disabled = false;
    /// Every component is trivial.
    bool trivial = true;
    /// It is trivial and nothing listens, so rows come and go with no calls.
    bool quiet = true;

    std::uint32_t stored_count = 0;
    /// The stored ones and then the tags, each part in order of component id.
    std::vector<Column> columns;
    /// In order of id.
    std::vector<Component*> components;
    /// The watched queries that may match its rows.
    std::vector<Watcher*> watchers;
    /// The sum of its components' keys.
    std::uint64_t key = 0;
    /// Its place among the tables in use, or `no_index` if a restore has put it out of use.
    std::uint32_t rank = no_index;

private:
    void grow(std::size_t rows);
    Block move_rows(std::size_t rows);

    std::uint32_t row_limit_;
    std::size_t alignment_ = column_alignment;
};

} // namespace troupe::detail
