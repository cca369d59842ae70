#include "core.hpp"

#include <troupe/ecs/commands.hpp>

#include <utility>

namespace troupe {

using detail::Op;

Entity Commands::spawn_items(std::span<const Item> items) {
    detail::CommandBuffer& queue = core_->timeline.queued();
    return core_->record_spawn(queue, core_->promise(), items, false).entity;
}

void Commands::set_items(Entity entity, std::span<const Item> items) {
    core_->timeline.queued().record(Op::set, entity, items);
}

void Commands::add_items(Entity entity, std::span<const Item> items) {
    core_->timeline.queued().record(Op::add, entity, items);
}

void Commands::remove_types(Entity entity, std::span<const Type* const> types) {
    core_->timeline.queued().record_types(Op::remove, entity, types);
}

void Commands::unrelate(Entity source, const Type& relationship, Entity target) {
    core_->expect_relationship(relationship);

    const Item link{&relationship, nullptr, target};
    core_->timeline.queued().record(Op::unlink, source, {&link, 1});
}

void Commands::destroy(Entity entity) {
    core_->timeline.queued().record(Op::destroy, entity);
}

void Commands::set_parent(Entity child, Entity parent) {
    if (parent) {
        set(child, child_of(parent));
    } else {
        remove<ChildOf>(child);
    }
}

void Commands::set_enabled(Entity entity, bool enabled) {
    if (enabled) {
        remove<Disabled>(entity);
    } else {
        add<Disabled>(entity);
    }
}

void Commands::call(std::function<void(World&)> function) {
    core_->timeline.queued().record_call(std::move(function));
}

void Commands::flush() {
    core_->world.call([core = core_](World&) { core->timeline.apply_queue(); });
}

} // namespace troupe
