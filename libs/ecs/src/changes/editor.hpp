#pragma once

#include "changes/arrivals.hpp"

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/rows.hpp>

#include <span>
#include <vector>

namespace troupe::detail {

/// Applies changes, now. Every path by which an entity or a component comes or goes ends here,
/// which is why requirements and observers hold on all of them.
///
/// A change has three stages. It is checked, and may be refused. Room is made and values are
/// built, which may throw. Then it is committed and announced, which cannot fail. The caller holds
/// a deferred scope, so that nothing re-enters. The shortcuts in quiet_paths.hpp need none.
class Editor {
public:
    using RowsInitialiser = FunctionRef<void(std::size_t first, Rows rows)>;

    explicit Editor(Core& core);

    /// `entity` is promised, and stays so if this fails.
    Refusal spawn(Entity entity, std::span<const Item> items);

    /// Spawns in one stretch of rows. Returns false, having done nothing, unless everything that
    /// arrives lives in tables.
    bool spawn_rows(std::size_t count, std::span<const Item> items, RowsInitialiser initialise);

    /// `entity` is alive, here and below.
    Refusal attach(Entity entity, std::span<const Item> items, Arrivals::Mode mode);
    void detach(Entity entity, std::span<const Type* const> types);
    void unlink(Entity source, Component& relationship, std::uint32_t target);
    void destroy(Entity entity);

    /// Changes the parent, or with a null one removes it, and moves no row.
    /// `inherit_disabling` must follow.
    Refusal relink(Entity child, Entity parent);
    void inherit_disabling(Entity entity);

    /// Marks as changed its components that are relative to the parent's.
    void mark_reparented(std::uint32_t index) noexcept;

    /// Whether values are on their way in, as they are while a batch's initialiser runs.
    bool busy() { return !arrivals_.all().empty(); }

private:
    // attach.cpp
    void make_room(std::uint32_t index, Table* from, Table& to);
    void replace_exclusive_links(std::uint32_t index) noexcept;
    void commit(std::uint32_t index, Arrival& arrival) noexcept;
    void announce(std::uint32_t index) noexcept;
    Refusal bring(Entity entity, Table* from, std::span<const Item> items, Arrivals::Mode mode);

    // detach.cpp
    void announce_loss(std::uint32_t index, const Component& component) noexcept;
    void erase_outside_table(std::uint32_t index, Component& component) noexcept;
    void erase_link(std::uint32_t source, Component& relationship, std::uint32_t target,
                    bool replaced) noexcept;
    void destroy_alone(std::uint32_t index) noexcept;
    void mark_children(std::uint32_t index, Component& component) noexcept;
    void mark(std::uint32_t index, Component& component) noexcept;

    // disabling.cpp
    void make_room_below(std::uint32_t root, bool disabled);
    void pass_down(std::uint32_t root, bool disabled) noexcept;

    template <typename Visit>
    void each_out_of_step(std::uint32_t root, bool disabled, Visit visit);

    // batch.cpp
    void fill_rows(Table& table, std::uint32_t count);
    void drop_rows(Table& table, std::uint32_t first) noexcept;

    Core& core_;
    Store& store_;

    // Scratch, kept so that a steady frame allocates nothing.
    Arrivals arrivals_;
    std::vector<Component*> lost_;
    std::vector<Component*> lost_columns_;
    std::vector<std::uint32_t> waiting_;
    std::vector<std::uint32_t> incoming_rows_;
};

} // namespace troupe::detail
