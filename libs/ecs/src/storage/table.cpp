#include "storage/memory.hpp"
#include "storage/table_rows.hpp"

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/detail/table.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

/// Where the column after one that ends at `offset` starts. Columns a whole number of pages apart
/// would compete for the same cache sets, so large ones are staggered.
std::size_t column_start(std::size_t offset, const Column& column) {
    constexpr std::size_t page = 4096;
    constexpr std::size_t stagger = 5 * Table::column_alignment;

    const std::size_t alignment =
        std::max<std::size_t>(Table::column_alignment, column.component->type->alignment);
    return align_up(offset >= page ? offset + stagger : offset, alignment);
}

std::size_t block_bytes(Table& table, std::size_t rows) {
    std::size_t offset = rows * sizeof(std::uint32_t);
    for (const Column& column : table.stored()) {
        offset = column_start(offset, column) + rows * column.stride;
    }
    return offset;
}

} // namespace

Table::Table(TableId table_id, std::span<Component* const> members, std::uint32_t row_limit)
    : id(table_id), components(members.begin(), members.end()), row_limit_(row_limit) {
    columns.reserve(members.size());

    for (const bool has_bytes : {true, false}) {
        for (Component* component : members) {
            const Type& type = *component->type;
            if ((type.size != 0) != has_bytes) {
                continue;
            }

            // A tag needs some address, so that finding it differs from not finding it.
            columns.push_back({reinterpret_cast<std::byte*>(this), type.size,
                               static_cast<std::uint16_t>(component->id), type.trivial, 0,
                               component});
            trivial = trivial && type.trivial;
            stored_count += has_bytes ? 1 : 0;
            alignment_ = std::max<std::size_t>(alignment_, type.alignment);
        }
    }
}

Table::~Table() {
    for (const Column& column : stored()) {
        for (std::uint32_t row = 0; !column.trivial && row < size; ++row) {
            destroy_cell(column, row);
        }
    }
    deallocate(entities, block_bytes(*this, capacity), alignment_);
}

void Table::grow(std::size_t rows) {
    const std::size_t doubled = std::min(std::max(2 * capacity, 4U), row_limit_);
    const Block old = move_rows(std::max(rows, doubled));
    deallocate(old.memory, old.bytes, old.alignment);
}

Table::Block Table::move_rows(std::size_t rows) {
    const Block old{entities, block_bytes(*this, capacity), alignment_};
    auto* block = static_cast<std::byte*>(allocate(block_bytes(*this, rows), alignment_));

    std::size_t offset = rows * sizeof(std::uint32_t);
    for (Column& column : stored()) {
        offset = column_start(offset, column);
        std::byte* data = block + offset;
        offset += rows * column.stride;

        if (column.trivial) {
            std::copy_n(column.data, std::size_t{size} * column.stride, data);
        } else {
            for (std::uint32_t row = 0; row < size; ++row) {
                relocate(column, data + std::size_t{row} * column.stride, column.at(row));
            }
        }
        column.data = data;
        column.component->starts[id] = data;
    }

    auto* indices = reinterpret_cast<std::uint32_t*>(block);
    std::copy_n(entities, size, indices);

    entities = indices;
    capacity = static_cast<std::uint32_t>(rows);
    return old;
}

} // namespace troupe::detail
