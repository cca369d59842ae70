#include "at_exit.hpp"
#include "changes/editor.hpp"
#include "core.hpp"
#include "storage/table_rows.hpp"

#include <utility>

namespace troupe::detail {

Editor::Editor(Core& core) : core_(core), store_(core.store), arrivals_(core) {}

Refusal Editor::spawn(Entity entity, std::span<const Item> items) {
    return bring(entity, nullptr, items, Arrivals::Mode::replace);
}

Refusal Editor::attach(Entity entity, std::span<const Item> items, Arrivals::Mode mode) {
    return bring(entity, &core_.table_of(entity.index()), items, mode);
}

/// `from` is null for a new entity.
Refusal Editor::bring(Entity entity, Table* from, std::span<const Item> items,
                      Arrivals::Mode mode) {
    const AtExit tidy([this] { arrivals_.clear(); });
    if (Refusal refusal = arrivals_.gather(entity, items, mode)) {
        return refusal;
    }

    const std::uint32_t index = entity.index();
    Table& to = arrivals_.destination(from != nullptr ? *from : core_.tables.bare());
    make_room(index, from, to);

    if (from == nullptr) {
        store_.entities.keep_promise(index, to.id, append_row(to, index, store_.now()));
    } else {
        replace_exclusive_links(index);
        if (from != &to) {
            move_row(store_.entities, index, *from, to, store_.now());
        }
    }

    for (Arrival& arrival : arrivals_.all()) {
        commit(index, arrival);
    }

    announce(index);
    if (!to.watchers.empty() || (from != nullptr && !from->watchers.empty())) {
        core_.listeners.after_change(index, from);
    }
    if (from != nullptr && from->disabled != to.disabled) {
        pass_down(index, to.disabled);
    }
    return {};
}

void Editor::make_room(std::uint32_t index, Table* from, Table& to) {
    if (from != &to) {
        to.make_room(1);
    }
    if (from != nullptr && from->disabled != to.disabled) {
        make_room_below(index, to.disabled);
    }

    for (Arrival& arrival : arrivals_.all()) {
        Component& component = *arrival.component;
        if (component.tracked) {
            component.changes.cover(std::size_t{index} + 1);
        }

        if (component.storage == Storage::sparse) {
            component.members.prepare(index);
        } else if (component.storage == Storage::relationship) {
            core_.relationships.prepare(component, index, arrival.target, arrivals_.all().size());
        }
    }

    // Last, because it moves from the caller's values.
    for (Arrival& arrival : arrivals_.all()) {
        arrivals_.stage(arrival);
    }
}

void Editor::replace_exclusive_links(std::uint32_t index) noexcept {
    for (const Arrival& arrival : arrivals_.all()) {
        Component& component = *arrival.component;
        if (arrival.target == no_index || arrival.existing != nullptr ||
            !component.type->description().exclusive) {
            continue;
        }

        if (const std::uint32_t old = core_.relationships.first_target(component, index);
            old != no_index) {
            erase_link(index, component, old, true);
        }
    }
}

/// Puts one value in its place, and leaves `arrival.given` pointing there for the observers.
void Editor::commit(std::uint32_t index, Arrival& arrival) noexcept {
    Component& component = *arrival.component;
    const Type& type = *component.type;
    Column* column = component.column(store_.entities[index].table());
    void* place = column != nullptr ? column->at(store_.entities[index].row()) : arrival.existing;

    if (place != nullptr && !type.move_may_throw) {
        if (place != arrival.source()) {
            if (arrival.existing != nullptr) {
                destroy_value(type, place);
            }
            move_value(type, place, arrival.source());
        }
    } else if (arrival.existing == nullptr) {
        place = std::exchange(arrival.staged, nullptr);
        if (arrival.target != no_index) {
            core_.relationships.insert(component, index, arrival.target, place);
        } else {
            component.members.insert(index, place);
            store_.entities[index].set_flag();
        }
    } else {
        // The new value was built aside. The old takes its place among those to be destroyed.
        place = std::exchange(arrival.staged, arrival.existing);
        if (arrival.target != no_index) {
            core_.relationships.repoint(component, index, arrival.target, place);
        } else {
            component.members.repoint(index, place);
        }
    }

    arrival.given = place;
    component.mark(column, index, store_.now());
}

void Editor::announce(std::uint32_t index) noexcept {
    bool observed = false;
    for (const Arrival& arrival : arrivals_.all()) {
        observed = observed || arrival.component->observed;
        if (arrival.component == &core_.child_of && arrival.existing == nullptr) {
            mark_reparented(index);
        }
    }
    if (!observed) {
        return;
    }

    for (const ComponentEvent event : {ComponentEvent::add, ComponentEvent::set}) {
        for (const Arrival& arrival : arrivals_.all()) {
            if (event == ComponentEvent::set || arrival.existing == nullptr) {
                core_.listeners.notify(event, *arrival.component, index, arrival.target,
                                       arrival.given);
            }
        }
    }
}

Refusal Editor::relink(Entity child, Entity parent) {
    const std::uint32_t index = child.index();
    const std::uint32_t old = store_.hierarchy[index].parent;
    Component& child_of = core_.child_of;

    if (parent) {
        if (Refusal refusal = arrivals_.check_link(child, child_of, parent)) {
            return refusal;
        }
        core_.relationships.prepare(child_of, index, parent.index(), 1);
    }
    if (old == (parent ? parent.index() : no_index)) {
        return {};
    }

    if (old != no_index) {
        erase_link(index, child_of, old, static_cast<bool>(parent));
    }
    if (parent) {
        core_.relationships.insert(child_of, index, parent.index(), nullptr);
        child_of.mark(nullptr, index, store_.now());
        mark_reparented(index);
        core_.listeners.notify(ComponentEvent::add, child_of, index, parent.index(), &child_of);
        core_.listeners.notify(ComponentEvent::set, child_of, index, parent.index(), &child_of);
    }

    core_.listeners.after_change(index, nullptr);
    return {};
}

} // namespace troupe::detail
