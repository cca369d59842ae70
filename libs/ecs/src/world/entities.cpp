// Spawning, destroying, reading and changing one entity.

#include "changes/quiet_changes.hpp"
#include "core.hpp"

#include <utility>

namespace troupe {

using detail::Arrivals;
using detail::Component;
using detail::Core;
using detail::Op;
using detail::Refusal;

namespace {

/// Spawns under a handle just promised, and gives it up if that fails.
Refusal spawn_or_give_up(Core& core, Entity promised, std::span<const Item> items) {
    if (core.world.deferring()) {
        core.record_spawn(core.timeline.deferred(), promised, items, false);
        return {};
    }

    return core.timeline.now([&] {
        Refusal refusal;
        try {
            refusal = core.editor.spawn(promised, items);
        } catch (...) {
            core.destroy(promised);
            throw;
        }

        if (refusal) {
            core.destroy(promised);
        }
        return refusal;
    });
}

[[gnu::noinline]] Refusal attach_or_record(Core& core, Op op, Entity entity,
                                           std::span<const Item> items) {
    if (!core.world.deferring()) {
        const auto mode = op == Op::add ? Arrivals::Mode::keep_existing : Arrivals::Mode::replace;
        return core.timeline.now([&] { return core.attach(entity, items, mode); });
    }

    if (!core.may_change(entity)) {
        return core.not_alive_message(entity, items);
    }
    core.timeline.deferred().record(op, entity, items);
    return {};
}

[[gnu::noinline]] void destroy_or_record(Core& core, Entity entity) {
    if (core.world.deferring()) {
        core.timeline.deferred().record(Op::destroy, entity);
    } else {
        core.timeline.now([&] { core.destroy(entity); });
    }
}

} // namespace

Entity World::spawn_items(std::span<const Item> items) {
    if (const Entity spawned = deferring() ? Entity{} : spawn_quietly(*core_, items)) {
        return spawned;
    }

    const Entity entity = core_->promise();
    core_->errors.check(spawn_or_give_up(*core_, entity, items));
    return entity;
}

Entity World::try_spawn_items(std::span<const Item> items) {
    const Entity entity = core_->try_promise();
    return entity && !spawn_or_give_up(*core_, entity, items) ? entity : Entity{};
}

Entity World::spawn_and_plan(const void* key, std::uint64_t hash, std::span<const Item> items) {
    if (!deferring()) {
        core_->spawn_plans.publish(key, hash, items);
    }
    return spawn_items(items);
}

Entity World::promise() {
    return core_->promise();
}

void World::spawn_promised(Entity promised, std::span<const Item> items) {
    if (deferring()) {
        core_->timeline.deferred().record(Op::spawn, promised, items);
    } else {
        core_->errors.check(core_->timeline.now([&] { return core_->spawn(promised, items); }));
    }
}

void World::destroy(Entity entity) {
    if (deferring() || !destroy_quietly(store_, entity)) [[unlikely]] {
        destroy_or_record(*core_, entity);
    }
}

void World::clear() {
    query<IncludeDisabled>().destroy_all();
}

Entity World::entity_at(std::uint32_t index) const {
    const bool used =
        index < store_.entities.slots() && store_.entities[index].table() != detail::nowhere;
    return used ? store_.entities.handle(index) : Entity{};
}

std::string World::label(Entity entity) const {
    if (!entity) {
        return "the null entity";
    }
    if (entity.pending()) {
        return "a pending entity";
    }

    const std::string text(name(entity));
    return "entity " + std::to_string(entity.index()) + "v" + std::to_string(entity.generation()) +
           (text.empty() ? "" : " \"" + text + '"');
}

const void* World::try_get(Entity entity, const Type& type) const {
    const Component* found = store_.find(type);
    return found != nullptr && alive(entity) ? core_->value(*found, entity.index()) : nullptr;
}

void* World::try_get_mut(Entity entity, const Type& type) {
    Component* found = store_.find(type);
    void* value =
        found != nullptr && alive(entity) ? core_->value(*found, entity.index()) : nullptr;
    if (value != nullptr) {
        store_.mark(*found, entity.index(), store_.entities[entity.index()]);
    }
    return value;
}

std::vector<const Type*> World::types_of(Entity entity) const {
    std::vector<const Type*> found;
    if (alive(entity)) {
        core_->each_component(entity.index(), [&](const Component& one) {
            if (&one != &core_->disabled_above) {
                found.push_back(one.type);
            }
        });
    }
    return found;
}

void World::set_items(Entity entity, std::span<const Item> items) {
    if (deferring() || items.size() != 1 || !set_quietly(*core_, entity, items.front())) {
        core_->errors.check(attach_or_record(*core_, Op::set, entity, items));
    }
}

bool World::try_set_items(Entity entity, std::span<const Item> items) {
    return !attach_or_record(*core_, Op::set, entity, items);
}

void World::add_items(Entity entity, std::span<const Item> items) {
    // Setting a tag that it has would count as a change, which adding it must not.
    const bool one_tag = items.size() == 1 && items.front().type->size == 0;
    if (one_tag && !deferring() && !has(entity, *items.front().type) &&
        set_quietly(*core_, entity, {items.front().type, this, items.front().target})) {
        return;
    }
    core_->errors.check(attach_or_record(*core_, Op::add, entity, items));
}

void World::set_item_if_different(Entity entity, const Item& item, Equality equal) {
    if (deferring() && core_->may_change(entity)) {
        core_->timeline.deferred().record(Op::set_if_different, entity, {&item, 1}).with.equal =
            equal;
    } else if (!core_->holds(entity, item, equal)) {
        set_items(entity, {&item, 1});
    }
}

void World::remove(Entity entity, const Type& type) {
    const Type* const types[] = {&type};
    remove_types(entity, types);
}

void World::remove_types(Entity entity, std::span<const Type* const> types) {
    if (deferring()) [[unlikely]] {
        core_->timeline.deferred().record_types(Op::remove, entity, types);
    } else if ((types.size() != 1 || !remove_quietly(store_, *types.front(), entity)) &&
               alive(entity)) {
        core_->timeline.now([&] { core_->editor.detach(entity, types); });
    }
}

void World::begin_defer() {
    core_->timeline.open();
}

void World::end_defer() {
    if (!deferring()) {
        fail("end_defer has no begin_defer to match");
    }
    core_->timeline.close();
}

DeferScope::DeferScope(World& world) : world_(world) {
    world.begin_defer();
}

DeferScope::~DeferScope() {
    detail::store_of(world_).core->timeline.close();
}

void World::call(std::function<void(World&)> function) {
    if (deferring()) {
        core_->timeline.deferred().record_call(std::move(function));
    } else {
        function(*this);
    }
}

} // namespace troupe
