#pragma once

#include "checkpoints/block.hpp"
#include "saves/contents.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <list>
#include <map>
#include <vector>

namespace troupe::detail {

/// Lays a whole save out as an image, whose values are there to be moved into a world. It checks
/// every rule of Image that a file could break, and throws Error for the first.
class SavedWorld {
public:
    SavedWorld(World& world, Contents& contents);
    SavedWorld(const SavedWorld&) = delete;
    SavedWorld& operator=(const SavedWorld&) = delete;

    const Image& image() const { return image_; }

private:
    /// In order of their addresses.
    using Types = std::vector<const Type*>;

    struct Table {
        Types types;
        std::vector<Contents::Entry*> entries = {};
        std::vector<std::uint32_t> indices = {};
    };

    struct Set {
        const Type* type;
        std::vector<SparseSet::Entry> members = {};
        std::vector<std::pair<std::int64_t, Image::Link>> links = {};
    };

    void lay_out_slots();
    void lay_out_hierarchy();
    void lay_out_tables();
    void lay_out_sets();
    void lay_out_resources();

    void add_requirements(Contents::Entry& entry);
    const std::vector<Requirement>& needs(const Type& type);
    std::vector<bool> find_below_disabled();
    Table& table_of(Types types);
    Image::Table fill(Table& table, TableId id);
    Set& set_of(const Type& type);
    void order_members(Set& set, const Value::Array& indices) const;

    World& world_;
    Contents& contents_;
    Image image_;

    std::vector<Record> records_;
    Hierarchy hierarchy_;
    std::list<Table> tables_;
    std::map<Types, Table*> tables_by_types_;
    std::list<Block> columns_;
    std::list<Set> sets_;
    std::unordered_map<const Type*, std::vector<Requirement>> needs_;
};

} // namespace troupe::detail
