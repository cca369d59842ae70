#include "changes/editor.hpp"
#include "changes/quiet_changes.hpp"
#include "core.hpp"
#include "storage/table_rows.hpp"

#include <algorithm>
#include <utility>

namespace troupe::detail {

void Editor::detach(Entity entity, std::span<const Type* const> types) {
    const std::uint32_t index = entity.index();
    Table& from = core_.table_of(index);

    lost_.clear();
    lost_columns_.clear();
    for (const Type* type : types) {
        Component* component = store_.find(*type);
        if (component == nullptr || core_.value(*component, index) == nullptr ||
            std::find(lost_.begin(), lost_.end(), component) != lost_.end()) {
            continue;
        }

        lost_.push_back(component);
        if (component->storage == Storage::table) {
            lost_columns_.push_back(component);
        } else if (component == &core_.child_of &&
                   core_.disabled_above.column(from.id) != nullptr) {
            lost_columns_.push_back(&core_.disabled_above);
        }
    }
    if (lost_.empty()) {
        return;
    }
    std::sort(lost_.begin(), lost_.end(),
              [](const Component* left, const Component* right) { return left->id < right->id; });

    Table& to = core_.tables.find(from, {}, lost_columns_);
    if (&to != &from) {
        to.make_room(1);
    }
    if (to.disabled != from.disabled) {
        make_room_below(index, to.disabled);
    }

    core_.listeners.before_loss(index, &to, {.components = lost_});
    for (const Component* component : lost_) {
        announce_loss(index, *component);
    }

    if (&to != &from) {
        move_row(store_.entities, index, from, to, store_.now());
    }
    for (Component* component : lost_) {
        erase_outside_table(index, *component);

        if (component->tracked) {
            component->changes.mark(index, store_.now());
        }
        if (component == &core_.child_of) {
            mark_reparented(index);
        } else if (component->has_rules && component->type->description().relative_to_parent) {
            mark_children(index, *component);
        }
    }

    core_.listeners.after_change(index, &from);
    if (to.disabled != from.disabled) {
        pass_down(index, to.disabled);
    }
}

void Editor::unlink(Entity source, Component& relationship, std::uint32_t target) {
    if (core_.relationships.link(relationship, source.index(), target) == nullptr) {
        return;
    }

    if (&relationship == &core_.child_of) {
        detach(source, type_list<ChildOf>);
    } else {
        erase_link(source.index(), relationship, target, false);
        core_.listeners.after_change(source.index(), nullptr);
    }
}

/// Depth first, leaves before their parents. The way back up is the hierarchy's own parent links,
/// so only other cascading relationships need a stack, and nothing recurses.
void Editor::destroy(Entity entity) {
    const Hierarchy& hierarchy = store_.hierarchy;
    std::uint32_t root = entity.index();
    std::uint32_t at = root;
    const bool has_other_links = !core_.relationships.kept().empty();
    const bool only_hierarchy =
        !core_.child_of.observed && hierarchy[root].first_child != no_index &&
        std::ranges::all_of(core_.registry.outside_tables(),
                            [](const Component* one) { return one->members.entries().empty(); });
    waiting_.clear();

    while (true) {
        if (const std::uint32_t child = hierarchy[at].first_child; child != no_index) {
            at = child;
        } else if (const std::uint32_t other =
                       has_other_links ? core_.relationships.dependant(at) : no_index;
                   other != no_index) {
            waiting_.insert(waiting_.end(), {root, at});
            root = at = other;
        } else if (at != root) {
            const std::uint32_t leaf = std::exchange(at, hierarchy[at].parent);
            if (!only_hierarchy || !destroy_leaf_quietly(core_, leaf)) {
                destroy_alone(leaf);
            }
        } else {
            destroy_alone(at);
            if (waiting_.empty()) {
                return;
            }

            at = waiting_.back();
            root = waiting_[waiting_.size() - 2];
            waiting_.resize(waiting_.size() - 2);
        }
    }
}

/// Destroys an entity that nothing cascades from any more.
void Editor::destroy_alone(std::uint32_t index) noexcept {
    Table& table = core_.table_of(index);
    const bool flagged = store_.entities[index].flagged();

    for (const Relationships::Kept& kept : core_.relationships.kept()) {
        for (std::uint32_t link = kept.links->first_to(index); link != no_index;
             link = kept.links->first_to(index)) {
            const std::uint32_t source = (*kept.links)[link].source;
            erase_link(source, *kept.component, index, false);
            core_.listeners.after_change(source, nullptr);
        }
    }

    if (!table.watchers.empty()) {
        core_.listeners.before_loss(index, nullptr);
    }
    if (core_.listeners.any_observers()) {
        core_.each_component(index, [&](Component& one) { announce_loss(index, one); });
    }

    if (flagged && store_.hierarchy[index].parent != no_index) {
        core_.relationships.orphan(index);
    }

    // By position, because a destructor may introduce a type.
    for (std::size_t i = 0; flagged && i < core_.registry.outside_tables().size(); ++i) {
        if (Component& other = *core_.registry.outside_tables()[i];
            !other.members.entries().empty()) {
            erase_outside_table(index, other);
        }
    }

    const std::uint32_t row = store_.entities[index].row();
    if (table.trivial) {
        close_gap<true>(store_.entities, table, row);
    } else {
        for (const Column& column : table.stored()) {
            destroy_cell(column, row);
        }
        close_gap(store_.entities, table, row);
    }
    store_.entities.release_alive(store_.entities.handle(index));
}

// NOLINTNEXTLINE(bugprone-exception-escape): observers are deferred, so the loop keeps its place
void Editor::announce_loss(std::uint32_t index, const Component& component) noexcept {
    if (!component.observed) {
        return;
    }

    if (component.storage != Storage::relationship) {
        core_.listeners.notify(ComponentEvent::remove, component, index, no_index,
                               core_.value(component, index));
        return;
    }

    for (const Entity target : core_.relationships.targets(component, index)) {
        core_.listeners.notify(ComponentEvent::remove, component, index, target.index(),
                               core_.relationships.link(component, index, target.index()));
    }
}

void Editor::erase_outside_table(std::uint32_t index, Component& component) noexcept {
    if (component.storage == Storage::relationship) {
        Relationships& relationships = core_.relationships;
        for (std::uint32_t target = relationships.first_target(component, index);
             target != no_index; target = relationships.first_target(component, index)) {
            relationships.erase(component, index, target);
        }
    } else if (void* value = component.members.take(index)) {
        destroy_value(*component.type, value);
        component.values.give_back(value);
    }
}

/// Announces the loss of one link, then erases it. If it is being `replaced`, the source does not
/// cease to have the relationship.
void Editor::erase_link(std::uint32_t source, Component& relationship, std::uint32_t target,
                        bool replaced) noexcept {
    Relationships& relationships = core_.relationships;

    if (Table& table = core_.table_of(source); !table.watchers.empty()) {
        const EntityRange targets = relationships.targets(relationship, source);
        const bool last = !replaced && ++targets.begin() == targets.end();
        core_.listeners.before_loss(
            source, &table, {.relationship = &relationship, .target = target, .last_link = last});
    }

    core_.listeners.notify(ComponentEvent::remove, relationship, source, target,
                           relationships.link(relationship, source, target));
    relationships.erase(relationship, source, target);

    if (&relationship == &core_.child_of && !replaced) {
        mark_reparented(source);
    } else if (&relationship != &core_.child_of) {
        relationship.mark(nullptr, source, store_.now());
    }
}

void Editor::mark_reparented(std::uint32_t index) noexcept {
    for (Component* component : core_.registry.relative_to_parent()) {
        mark(index, *component);
    }
}

void Editor::mark_children(std::uint32_t index, Component& component) noexcept {
    for (std::uint32_t child = store_.hierarchy[index].first_child; child != no_index;
         child = store_.hierarchy[child].next_sibling) {
        mark(child, component);
    }
}

void Editor::mark(std::uint32_t index, Component& component) noexcept {
    if (core_.value(component, index) != nullptr) {
        component.mark(component.column(store_.entities[index].table()), index, store_.now());
    }
}

} // namespace troupe::detail
