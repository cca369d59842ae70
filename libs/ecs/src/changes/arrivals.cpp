#include "changes/arrivals.hpp"

#include "core.hpp"
#include "storage/memory.hpp"

#include <algorithm>

namespace troupe::detail {

Refusal Arrivals::gather(Entity entity, std::span<const Item> items, Mode mode) {
    requiring_.clear();

    for (const Item& item : items) {
        if (Refusal refusal = add_item(entity, item, mode)) {
            return refusal;
        }
    }
    return requiring_.empty() ? Refusal() : add_requirements(entity);
}

Refusal Arrivals::add_item(Entity entity, const Item& item, Mode mode) {
    Component& component = core_.registry.declare(*item.type);
    const Type& type = *component.type;
    const bool is_link = component.storage == Storage::relationship;

    const auto refuse = [&](const std::string& reason) {
        return "cannot give " + name_of(type) + " to " + core_.label_new(entity) + ": " + reason;
    };

    if (!can_move(type) || (item.value == nullptr && !has_default(type))) {
        return refuse(can_move(type) ? "it has no default value" : "it cannot be moved");
    }
    if (!is_link && item.target) {
        return refuse("it is not a relationship, so it has no target");
    }
    if (is_link) {
        if (Refusal refusal = check_link(entity, component, item.target)) {
            return refusal;
        }
    }

    const std::uint32_t target = is_link ? item.target.index() : no_index;
    for (const Arrival& earlier : arrivals_) {
        if (earlier.component == &component &&
            (earlier.target == target || type.description().exclusive)) {
            return refuse("it is given twice");
        }
    }

    void* existing = current_value(entity, component, target);
    if (existing != nullptr && mode == Mode::keep_existing) {
        return {};
    }

    Arrival& arrival = insert(component);
    arrival.given = item.value;
    arrival.target = target;
    arrival.existing = existing;

    if (existing == nullptr && component.has_rules) {
        requiring_.push_back(&component);
    }
    return {};
}

Refusal Arrivals::check_link(Entity entity, Component& relationship, Entity target) {
    const EntityIndex& entities = core_.store.entities;
    const bool is_parent = &relationship == &core_.child_of;

    const auto refuse = [&](const char* reason) {
        const std::string source = core_.label_new(entity);
        return (is_parent
                    ? "cannot make " + source + " a child of "
                    : "cannot link " + source + " by " + name_of(*relationship.type) + " to ") +
               core_.world.label(target) + reason;
    };

    if (!entities.alive(target)) {
        return refuse(", which is not alive");
    }
    if (entities.alive(entity) && (is_parent || relationship.type->description().cascade) &&
        core_.relationships.would_cycle(entity.index(), target.index())) {
        return refuse(": that would make a cycle");
    }
    return {};
}

Refusal Arrivals::add_requirements(Entity entity) {
    for (const Component* requirer : requiring_) {
        for (const Requirements::Need& need : core_.requirements.of(*requirer)) {
            const auto known = std::find_if(arrivals_.begin(), arrivals_.end(), [&](auto& one) {
                return one.component == need.component;
            });

            if (known != arrivals_.end()) {
                const bool has_value = known->given != nullptr || known->prototype != nullptr;
                if (!has_value && !known->named) {
                    known->prototype = need.value;
                }
            } else if (current_value(entity, *need.component, no_index) == nullptr) {
                Arrival& arrival = insert(*need.component);
                arrival.prototype = need.value;
                arrival.named = false;
            }
        }
    }

    for (const Arrival& arrival : arrivals_) {
        const Type& type = *arrival.component->type;
        if (!arrival.named && arrival.prototype == nullptr && !has_default(type)) {
            return name_of(type) + " is required by what " + core_.label_new(entity) +
                   " is given, but has no default value; give it too";
        }
    }
    return {};
}

void* Arrivals::current_value(Entity entity, const Component& component,
                              std::uint32_t target) const {
    const Record record = core_.store.entities.find(entity);
    if (record.table() == nowhere) {
        return nullptr;
    }

    return target != no_index ? core_.relationships.link(component, entity.index(), target)
                              : core_.relationships.value(component, entity.index(), record);
}

Arrival& Arrivals::insert(Component& component) {
    std::size_t at = arrivals_.size();
    arrivals_.emplace_back();

    for (; at > 0 && arrivals_[at - 1].component->id > component.id; --at) {
        arrivals_[at] = arrivals_[at - 1];
    }
    return arrivals_[at] = {&component};
}

void Arrivals::stage(Arrival& arrival) {
    Component& component = *arrival.component;
    const Type& type = *component.type;

    const bool moves_into_place = component.storage == Storage::table ||
                                  (arrival.existing != nullptr && !type.move_may_throw);
    if (arrival.given != nullptr && moves_into_place) {
        return;
    }

    void* slot = component.values.take();
    try {
        if (arrival.given != nullptr) {
            move_value(type, slot, arrival.given);
        } else if (arrival.prototype != nullptr) {
            copy_value(type, slot, arrival.prototype);
        } else {
            default_value(type, slot);
        }
    } catch (...) {
        component.values.give_back(slot);
        throw;
    }
    arrival.staged = slot;
}

void Arrivals::clear() noexcept {
    for (const Arrival& arrival : arrivals_) {
        if (arrival.staged != nullptr) {
            destroy_value(*arrival.component->type, arrival.staged);
            arrival.component->values.give_back(arrival.staged);
        }
    }
    arrivals_.clear();
}

Table& Arrivals::destination(Table& from) {
    Component* const inherited[] = {&core_.disabled_above};
    const bool was_below_disabled = core_.disabled_above.column(from.id) != nullptr;
    bool below_disabled = was_below_disabled;

    gained_.clear();
    for (const Arrival& arrival : arrivals_) {
        if (arrival.component == &core_.child_of) {
            below_disabled = core_.table_of(arrival.target).disabled;
        } else if (arrival.component->storage == Storage::table && arrival.existing == nullptr) {
            gained_.push_back(arrival.component);
        }
    }

    if (below_disabled && !was_below_disabled) {
        gained_.push_back(&core_.disabled_above);
    }
    const bool loses = was_below_disabled && !below_disabled;
    return core_.tables.find(from, gained_, std::span(inherited, loses ? 1 : 0));
}

} // namespace troupe::detail
