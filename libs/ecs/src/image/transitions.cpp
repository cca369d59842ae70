#include "image/transitions.hpp"

#include "core.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

bool is_heard(const Component& component) {
    return component.observed || component.watched;
}

} // namespace

Transitions::Transitions(Core& core, const IncomingWorld& incoming)
    : core_(core), incoming_(incoming) {
    if (!core.listeners.any()) {
        return;
    }

    for (const auto& component : core.registry.all()) {
        if (component->observed) {
            observed_.push_back(component.get());
        }
    }

    const auto components = core.registry.outside_tables();
    const bool heard_outside_tables =
        std::ranges::any_of(components, [](const Component* one) { return is_heard(*one); });
    const auto may_be_heard = [&](Record record, const Table& table) {
        return !table.quiet || (heard_outside_tables && record.flagged());
    };

    // Last first, as a world is torn down, which mostly puts children before their parents.
    for (std::uint32_t index = core.store.entities.slots(); index-- > 0;) {
        const Record record = core.store.entities[index];
        if (record.table() != nowhere && may_be_heard(record, core.table_of(index))) {
            find_losses(index);
        }
    }

    const std::span<const Record> records = incoming.image().records;
    for (std::uint32_t index = 0; index < records.size(); ++index) {
        if (records[index].table() != nowhere &&
            may_be_heard(records[index], incoming.tables().destination(index))) {
            find_gains(index);
        }
    }
}

bool Transitions::keeps(std::uint32_t index, const Component& component,
                        std::uint32_t target) const {
    if (target != no_index && !incoming_.tables().survives(target)) {
        return false;
    }

    if (component.storage == Storage::table) {
        return component.column(incoming_.tables().destination(index).id) != nullptr;
    }
    if (&component == &core_.child_of) {
        const std::uint32_t parent = incoming_.parent(index);
        return target != no_index ? parent == target : parent != no_index;
    }

    const IncomingSet* set = incoming_.set(component);
    return set == nullptr || set->find(index, target) != nullptr;
}

void Transitions::find_losses(std::uint32_t index) {
    const bool survives = incoming_.tables().survives(index);
    const std::size_t first = losses_.size();

    const auto consider = [&](Component& component, std::uint32_t target) {
        if (!survives || !keeps(index, component, target)) {
            losses_.push_back({&component, target});
            lost_whole_.push_back(survives && keeps(index, component, no_index) ? nullptr
                                                                                : &component);
        }
    };
    core_.each_component(index, [&](Component& component) {
        // A query narrowed to one target watches a relationship without naming it in a term.
        if (component.storage == Storage::relationship) {
            for (const Entity target : core_.relationships.targets(component, index)) {
                consider(component, target.index());
            }
        } else if (is_heard(component)) {
            consider(component, no_index);
        }
    });

    Table* destination = survives ? &incoming_.tables().destination(index) : nullptr;
    if (losses_.size() != first || destination != &core_.table_of(index)) {
        losers_.push_back({index, destination, losses_.size()});
    }
}

void Transitions::find_gains(std::uint32_t index) {
    const IncomingTables& tables = incoming_.tables();
    const Record record = incoming_.image().records[index];
    Table& destination = tables.destination(index);
    const std::size_t first = gains_.size();

    for (Component* component : observed_) {
        if (component->storage != Storage::table) {
            find_gains_outside_table(index, *component);
        } else if (component->column(destination.id) != nullptr) {
            const Image::Column& column = *tables.column(index, *component);
            const std::size_t stride = column.values != nullptr ? component->type->size : 0;
            note_gain(index, {component, no_index},
                      static_cast<const std::byte*>(column.values) + record.row() * stride,
                      column.transfer);
        }
    }

    if (gains_.size() != first || !destination.watchers.empty()) {
        Table* origin = tables.survives(index) ? &core_.table_of(index) : nullptr;
        gainers_.push_back({index, origin, gains_.size()});
    }
}

void Transitions::find_gains_outside_table(std::uint32_t index, Component& component) {
    const IncomingSet* set = incoming_.set(component);

    if (&component == &core_.child_of) {
        if (const std::uint32_t parent = incoming_.parent(index); parent != no_index) {
            note_gain(index, {&component, parent}, nullptr, Transfer::keep);
        }
    } else if (set != nullptr && component.storage == Storage::relationship) {
        set->each_link(index, [&](std::uint32_t target, const void* value) {
            note_gain(index, {&component, target}, value, set->transfer());
        });
    } else if (set != nullptr && set->has(index)) {
        note_gain(index, {&component, no_index}, set->find(index, no_index), set->transfer());
    }
}

/// Nothing tells whether two values that are more than bytes are equal, so those count as new.
void Transitions::note_gain(std::uint32_t index, Change change, const void* value,
                            Transfer transfer) {
    const IncomingTables& tables = incoming_.tables();
    const Type& type = *change.component->type;

    const bool same_ends =
        tables.survives(index) && (change.target == no_index || tables.survives(change.target));
    const void* old = same_ends ? value_now(index, change) : nullptr;

    change.replaces = old != nullptr;
    const bool unchanged =
        change.replaces &&
        (transfer == Transfer::skip || transfer == Transfer::keep || type.size == 0 ||
         (type.trivial && std::memcmp(old, value, type.size) == 0));
    if (!unchanged) {
        gains_.push_back(change);
    }
}

void* Transitions::value_now(std::uint32_t index, const Change& change) const {
    return change.target != no_index
               ? core_.relationships.link(*change.component, index, change.target)
               : core_.value(*change.component, index);
}

void Transitions::announce_losses() const noexcept {
    Listeners& listeners = core_.listeners;
    std::size_t first = 0;

    for (const auto& [index, destination, end] : losers_) {
        const auto changes = std::span(losses_).subspan(first, end - first);
        const auto whole = std::span(lost_whole_).subspan(first, end - first);
        first = end;

        listeners.before_loss(index, destination, {.components = whole});
        for (const Change& lost : changes) {
            if (lost.target != no_index) {
                listeners.before_loss(
                    index, destination,
                    {.components = whole, .relationship = lost.component, .target = lost.target});
            }
        }

        for (const Change& lost : changes) {
            listeners.notify(ComponentEvent::remove, *lost.component, index, lost.target,
                             value_now(index, lost));
        }
    }
}

void Transitions::announce_gains() const noexcept {
    Listeners& listeners = core_.listeners;
    std::size_t first = 0;

    for (const auto& [index, origin, end] : gainers_) {
        const auto changes = std::span(gains_).subspan(first, end - first);
        first = end;

        for (const ComponentEvent event : {ComponentEvent::add, ComponentEvent::set}) {
            for (const Change& gained : changes) {
                if (event == ComponentEvent::set || !gained.replaces) {
                    listeners.notify(event, *gained.component, index, gained.target,
                                     value_now(index, gained));
                }
            }
        }
        listeners.after_change(index, origin);
    }
}

} // namespace troupe::detail
