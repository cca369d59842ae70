#include "changes/spawn_plans.hpp"

#include "core.hpp"

#include <algorithm>

namespace troupe::detail {

void SpawnPlans::publish(const void* key, std::uint64_t hash, std::span<const Item> items) {
    SpawnPlan& plan = of(items);
    if (plan.table == nullptr) {
        return;
    }

    plan.table->make_room(1);
    plan.capacity = plan.table->capacity;
    for (std::size_t i = 0; i < items.size(); ++i) {
        plan.starts[i] = plan.columns[i]->data;
    }

    if (core_.store.spawn_plans.find(key, hash) == nullptr) {
        core_.store.spawn_plans.insert(key, hash, &plan);
    }
}

void SpawnPlans::clear() noexcept {
    core_.store.spawn_plans.clear();
    plans_.clear();
    last_ = nullptr;
}

SpawnPlan& SpawnPlans::find_or_make(std::span<const Item> items) {
    std::uint64_t hash = 0;
    for (const Item& item : items) {
        hash = hash * 31 + item.type->hash;
    }

    for (auto entry = plans_.find(hash); entry != plans_.end() && entry->first == hash; ++entry) {
        if (is_for(*entry->second, items)) {
            return *entry->second;
        }
    }
    return *plans_.emplace(hash, make(items))->second;
}

std::unique_ptr<SpawnPlan> SpawnPlans::make(std::span<const Item> items) {
    auto plan = std::make_unique<SpawnPlan>();
    std::vector<Component*> components;
    bool servable = true;

    for (const Item& item : items) {
        Component* component = &core_.registry.declare(*item.type);
        servable = servable && item.type->trivial && core_.requirements.of(*component).empty() &&
                   (component->storage == Storage::table || component == &core_.child_of) &&
                   std::ranges::find(components, component) == components.end();

        plan->types.push_back(item.type);
        components.push_back(component);
    }
    if (!servable) {
        return plan;
    }

    std::vector<Component*> in_table = components;
    std::erase(in_table, &core_.child_of);
    plan->table = &core_.tables.find(core_.tables.bare(), in_table, {});

    for (Component* component : components) {
        if (component == &core_.child_of) {
            plan->parent_position = plan->columns.size();
        } else if (component->tracked) {
            plan->logs.push_back(&component->changes);
        }
        plan->columns.push_back(component->column(plan->table->id));
    }
    return plan;
}

} // namespace troupe::detail
