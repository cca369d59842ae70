#pragma once

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace troupe {

class Rows;

namespace detail {
inline Table& table_of(const Rows& rows);
inline std::uint32_t first_row_of(const Rows& rows);
} // namespace detail

/// Neighbouring rows of one table. Valid until the callback or cursor step that gave it ends.
class Rows {
public:
    Rows() = default;
    Rows(const detail::Store& store, detail::Table& table, std::uint32_t first, std::uint32_t size)
        : store_(&store), table_(&table), first_(first), size_(size) {}

    std::size_t size() const { return size_; }

    /// `row` must be below `size`.
    Entity entity(std::size_t row) const { return store_->entities.handle(indices()[row]); }

    /// Each row's `Entity::index`.
    std::span<const std::uint32_t> indices() const { return {table_->entities + first_, size_}; }

    /// The rows' values of any table component, whether the query names it or not. Empty if the
    /// table lacks it.
    template <typename T>
    std::span<const T> get() const {
        return as_span<const T>(column(type_of<T>()));
    }

    /// The same, marking them changed.
    template <typename T>
    std::span<T> get_mut() const {
        return as_span<T>(column_mut(type_of<T>()));
    }

    /// Whether the rows have a table component or tag.
    template <typename T>
    bool has() const {
        static_assert(storage_of<T> == Storage::table, "rows differ in this: ask the world");
        return column(type_of<T>()) != nullptr;
    }

    /// The first row's value, with the others following it. Null unless the table has a column
    /// of that type, as it never does of a sparse component.
    const void* column(const Type& type) const;
    void* column_mut(const Type& type) const;

private:
    friend detail::Table& detail::table_of(const Rows& rows);
    friend std::uint32_t detail::first_row_of(const Rows& rows);

    template <typename T, typename Erased>
    std::span<T> as_span(Erased* values) const {
        using Plain = std::remove_const_t<T>;
        static_assert(storage_of<Plain> == Storage::table && !detail::is_tag<Plain>,
                      "tags and sparse components have no column");
        return {static_cast<T*>(values), values != nullptr ? size_ : 0};
    }

    const detail::Store* store_ = nullptr;
    detail::Table* table_ = nullptr;
    std::uint32_t first_ = 0;
    std::uint32_t size_ = 0;
};

inline detail::Table& detail::table_of(const Rows& rows) {
    return *rows.table_;
}

inline std::uint32_t detail::first_row_of(const Rows& rows) {
    return rows.first_;
}

} // namespace troupe
