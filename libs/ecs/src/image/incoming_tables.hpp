#pragma once

#include "image/staged_values.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <memory>
#include <vector>

namespace troupe::detail {

/// An image's entities and tables on their way into a world. `prepare` may throw, and changes
/// nothing that can be seen once this is destroyed. `commit` cannot fail.
class IncomingTables {
public:
    IncomingTables(Core& core, const Image& image) : core_(core), image_(image) {}
    IncomingTables(const IncomingTables&) = delete;
    IncomingTables& operator=(const IncomingTables&) = delete;
    ~IncomingTables();

    void prepare();

    /// Whether the entity that is alive at this index is alive in the image too.
    bool survives(std::uint32_t index) const;

    /// The world's table for an entity that is alive in the image.
    Table& destination(std::uint32_t index) const;

    /// The image's values of a component in that entity's table. Null if it has no such column.
    const Image::Column* column(std::uint32_t index, const Component& component) const;

    /// Takes over the values that survivors keep. It needs the world as it was.
    void carry_over() noexcept;

    void commit() noexcept;
    void commit_records() noexcept;

private:
    struct IncomingColumn {
        const Image::Column* source;
        Column* column;
        /// Null if the values are skipped, or are plain bytes to copy from the image.
        std::unique_ptr<StagedValues> staged;
    };

    struct IncomingTable {
        const Image::Table* source;
        Table* table;
        std::vector<IncomingColumn> columns;
    };

    IncomingTable prepare_table(const Image::Table& source);
    const IncomingTable& incoming(std::uint32_t index) const;
    void vacate(Table& table, Column& column) const noexcept;
    void fill(IncomingTable& incoming) noexcept;

    Core& core_;
    const Image& image_;

    std::vector<IncomingTable> tables_;
    /// By an id of the image's, the position in `tables_`.
    std::vector<std::uint32_t> positions_;

    /// The tables that the world is to be left with, which until `commit` are those it had.
    std::vector<Table*> order_;
    std::vector<Table*> new_order_;
    /// Those in use that the image lacks.
    std::vector<Table*> abandoned_;
};

} // namespace troupe::detail
