#include "core.hpp"

#include <troupe/ecs/detail/layer_access.hpp>
#include <troupe/ecs/inspection.hpp>

namespace troupe {

std::vector<TableInfo> tables_of(const World& world) {
    std::vector<TableInfo> tables;
    for (const detail::Table* table : detail::store_of(world).core->tables.in_use()) {
        TableInfo& info = tables.emplace_back(TableInfo{
            .entities = table->size, .capacity = table->capacity, .disabled = table->disabled});

        std::size_t row_bytes = sizeof(*table->entities);
        for (const detail::Component* component : table->components) {
            info.types.push_back(component->type);
            row_bytes += component->type->size;
        }
        info.bytes = row_bytes * table->capacity;
    }
    return tables;
}

void time_systems(World& world, bool on) {
    detail::store_of(world).core->schedule.set_timed(on);
}

std::vector<SystemTime> system_times(const World& world) {
    return detail::store_of(world).core->schedule.times();
}

void detail::call_before_steps(World& world, std::weak_ptr<std::function<void()>> function) {
    detail::store_of(world).core->schedule.call_before_steps(std::move(function));
}

OnError detail::exchange_on_error(World& world, OnError on_error) {
    return detail::store_of(world).core->errors.exchange_on_error(on_error);
}

} // namespace troupe
