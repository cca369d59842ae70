// A disabled entity lives in a table of its own, so queries skip it for nothing. Its descendants
// follow by way of a hidden tag, which an entity has exactly when its parent's table is disabled.

#include "changes/editor.hpp"
#include "core.hpp"
#include "storage/table_rows.hpp"

namespace troupe::detail {

/// Calls `visit(index, from, to)` for each descendant whose hidden tag must come or go once `root`
/// is or is not `disabled`. Below one that is disabled itself, nothing changes.
template <typename Visit>
void Editor::each_out_of_step(std::uint32_t root, bool disabled, Visit visit) {
    const Hierarchy& hierarchy = store_.hierarchy;

    for (std::uint32_t index = hierarchy[root].first_child; index != no_index;) {
        Table& from = core_.table_of(index);
        const bool in_step = (core_.disabled_above.column(from.id) != nullptr) == disabled;
        if (!in_step) {
            visit(index, from, core_.tables.neighbour(from, core_.disabled_above));
        }

        const bool descend = !in_step && core_.disabled.column(from.id) == nullptr;
        index = descend ? hierarchy.next_within(index, root) : hierarchy.skip_within(index, root);
    }
}

void Editor::make_room_below(std::uint32_t root, bool disabled) {
    // By table id. Each count has one to spare, for the root.
    incoming_rows_.clear();

    each_out_of_step(root, disabled, [this](std::uint32_t, Table&, Table& to) {
        if (to.id >= incoming_rows_.size()) {
            incoming_rows_.resize(std::size_t{to.id} + 1, 1);
        }
        to.make_room(++incoming_rows_[to.id]);
    });
}

void Editor::pass_down(std::uint32_t root, bool disabled) noexcept {
    each_out_of_step(root, disabled, [this](std::uint32_t index, Table& from, Table& to) {
        move_row(store_.entities, index, from, to, store_.now());
        core_.listeners.after_change(index, &from);
    });
}

void Editor::inherit_disabling(Entity entity) {
    const std::uint32_t index = entity.index();
    const std::uint32_t parent = store_.hierarchy[index].parent;
    const bool wanted = parent != no_index && core_.table_of(parent).disabled;

    Table& from = core_.table_of(index);
    if (wanted == (core_.disabled_above.column(from.id) != nullptr)) {
        return;
    }

    Table& to = core_.tables.neighbour(from, core_.disabled_above);
    to.make_room(1);
    make_room_below(index, to.disabled);

    move_row(store_.entities, index, from, to, store_.now());
    core_.listeners.after_change(index, &from);
    pass_down(index, to.disabled);
}

} // namespace troupe::detail
