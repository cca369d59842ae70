#pragma once

#include <troupe/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace troupe::detail {

/// Marks the end of a list, or an absent entry, wherever an index is stored.
inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

using TableId = std::uint16_t;

/// The table of every slot that holds no live entity. It has no columns, so a look-up that lands
/// there fails with no check of its own.
inline constexpr TableId nowhere = 0;

/// All that is kept for each entity index, in eight bytes.
class Record {
public:
    static constexpr std::uint32_t max_row = (1U << 26) - 1;

    constexpr Record() = default;
    constexpr Record(std::uint32_t generation, TableId table, std::uint32_t row)
        : bits_(std::uint64_t{generation} << generation_shift |
                std::uint64_t{table} << table_shift | row) {}

    std::uint32_t generation() const {
        return static_cast<std::uint32_t>(bits_ >> generation_shift);
    }
    TableId table() const { return static_cast<TableId>(bits_ >> table_shift); }

    /// `table()` if it has this generation, and otherwise more than any table's id. So one check
    /// of bounds also checks the handle.
    std::uint64_t table_if(std::uint32_t generation) const {
        return bits_ >> table_shift ^ std::uint64_t{generation} << (generation_shift - table_shift);
    }

    /// In a free slot, the next free index.
    std::uint32_t row() const { return static_cast<std::uint32_t>(bits_) & max_row; }

    /// Whether the entity has ever had anything outside its row: a sparse component, or a link to
    /// or from it. Those that have not are destroyed without looking there. In a slot that is
    /// nowhere, it means that the handle is promised to a recorded spawn.
    bool flagged() const { return (bits_ & flag) != 0; }
    void set_flag() { bits_ |= flag; }

    void set_row(std::uint32_t row) { bits_ = (bits_ & ~std::uint64_t{max_row}) | row; }

    void move_to(TableId table, std::uint32_t row) {
        constexpr std::uint64_t kept = ~std::uint64_t{0} << generation_shift | flag;
        bits_ = (bits_ & kept) | std::uint64_t{table} << table_shift | row;
    }

private:
    static constexpr std::uint64_t flag = max_row + 1;
    static constexpr int table_shift = 27;
    static constexpr int generation_shift = 43;

    std::uint64_t bits_ = 0;
};

/// Gives out handles, and knows where each entity's row is.
class EntityIndex {
public:
    static constexpr std::uint32_t max_limit = Record::max_row;
    static constexpr TableId max_table = 0xffff;
    static constexpr std::uint32_t end_of_free = Record::max_row;

    /// All that it knows besides the records.
    struct Ledger {
        std::uint32_t slots = 0;
        /// The slot to reuse next.
        std::uint32_t free = end_of_free;
        /// Alive or promised.
        std::uint32_t used = 0;
        std::uint32_t promised = 0;
        /// Out of generations, and on no list.
        std::uint32_t retired = 0;

        friend bool operator==(const Ledger&, const Ledger&) = default;
    };

    explicit EntityIndex(std::uint32_t limit) : limit_(limit) {}
    EntityIndex(const EntityIndex&) = delete;
    EntityIndex& operator=(const EntityIndex&) = delete;
    ~EntityIndex();

    /// A record that is nowhere, unless the entity is alive.
    Record find(Entity entity) const {
        if (entity.index() >= ledger_.slots) [[unlikely]] {
            return {};
        }

        const Record record = records_[entity.index()];
        if (record.generation() != entity.generation()) [[unlikely]] {
            return {};
        }
        return record;
    }

    bool alive(Entity entity) const {
        return entity.index() < ledger_.slots &&
               records_[entity.index()].table_if(entity.generation()) - 1 < max_table;
    }

    /// Whether it is alive, or will be once its recorded spawn applies.
    bool expected(Entity entity) const {
        const Record record = find(entity);
        return record.table() != nowhere || record.flagged();
    }

    Record& operator[](std::uint32_t index) { return records_[index]; }
    const Record& operator[](std::uint32_t index) const { return records_[index]; }

    Entity handle(std::uint32_t index) const { return {index, records_[index].generation()}; }

    /// Whether `create` may be called without `make_room`.
    bool has_room() const { return ledger_.used < usable_; }

    /// Prepares for `count` calls of `create`. Returns false if they would pass the limit.
    bool make_room(std::size_t count);

    Entity create(TableId table, std::uint32_t row) {
        std::uint32_t index = ledger_.free;
        std::uint32_t generation = 1;
        if (index != end_of_free) {
            generation = records_[index].generation();
            ledger_.free = records_[index].row();
        } else {
            index = ledger_.slots++;
        }

        records_[index] = {generation, table, row};
        ++ledger_.used;
        return {index, generation};
    }

    /// Creates one for each of some neighbouring rows, and gives their indices.
    void create_many(TableId table, std::uint32_t first_row, std::span<std::uint32_t> indices);

    /// Creates a handle that is not alive until `keep_promise`, or is given up with `release`.
    Entity promise();
    void keep_promise(std::uint32_t index, TableId table, std::uint32_t row);

    /// Ends the handle for ever. A slot whose generations have run out is not used again.
    void release(std::uint32_t index) {
        ledger_.promised -= records_[index].table() == nowhere ? 1 : 0;
        release_alive(handle(index));
    }

    void release_alive(Entity entity) {
        --ledger_.used;
        if (entity.generation() == Entity::max_generation) [[unlikely]] {
            retire(entity.index());
            return;
        }

        records_[entity.index()] = {entity.generation() + 1, nowhere, ledger_.free};
        ledger_.free = entity.index();
    }

    std::uint32_t alive_count() const { return ledger_.used - ledger_.promised; }
    std::uint32_t room() const;
    std::uint32_t limit() const { return limit_; }

    /// One more than the highest index ever used, and the most that fit without growing.
    std::uint32_t slots() const { return ledger_.slots; }
    std::uint32_t capacity() const { return capacity_; }

    const Ledger& ledger() const { return ledger_; }
    std::span<const Record> records() const { return {records_, ledger_.slots}; }

    /// Takes on another index's state, for whose slots there must be room.
    void assign(const Ledger& ledger, std::span<const Record> records) noexcept;
    void reserve_slots(std::size_t count);

private:
    void grow(std::size_t capacity);
    void retire(std::uint32_t index) noexcept;
    void count_usable() noexcept;

    Record* records_ = nullptr;
    Ledger ledger_;
    std::uint32_t capacity_ = 0;
    std::uint32_t limit_;
    /// How many may be in use without growing or passing the limit.
    std::uint32_t usable_ = 0;
};

} // namespace troupe::detail
