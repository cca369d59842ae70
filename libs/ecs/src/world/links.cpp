// The hierarchy, enabling, and other relationships.

#include "core.hpp"

#include <troupe/ecs/detail/layer_access.hpp>

namespace troupe {

using detail::Component;
using detail::no_index;

namespace {

void move_among_siblings(World& world, Entity child, void* position) {
    detail::Core& core = *detail::store_of(world).core;
    detail::Hierarchy& hierarchy = core.store.hierarchy;
    const std::uint32_t parent = hierarchy[child.index()].parent;
    if (parent == no_index) {
        return;
    }

    hierarchy.unlink(child.index());
    std::size_t left = *static_cast<std::size_t*>(position);
    std::uint32_t before = left < world.size() ? hierarchy[parent].first_child : no_index;
    for (; left > 0 && before != no_index; --left) {
        before = hierarchy[before].next_sibling;
    }
    hierarchy.link(child.index(), parent, before);
    core.child_of.changed = core.store.now();
}

/// The recorded half of `set_parent_at_once`.
void finish_relinking(World& world, Entity child, void* parent) {
    detail::Core& core = *detail::store_of(world).core;
    const Entity wanted = *static_cast<Entity*>(parent);

    // Changes recorded earlier have applied since, and may have moved it elsewhere.
    if (world.parent(child) != wanted) {
        world.try_set_parent(child, wanted);
    }
    if (world.alive(child)) {
        core.timeline.now([&] { core.editor.inherit_disabling(child); });
    }
}

} // namespace

void World::set_parent(Entity child, Entity parent) {
    if (parent) {
        set(child, child_of(parent));
    } else if (core_->may_change(child)) {
        remove<ChildOf>(child);
    } else {
        fail("cannot detach " + label(child) + ", which is not alive");
    }
}

bool World::try_set_parent(Entity child, Entity parent) {
    if (parent) {
        return try_set(child, child_of(parent));
    }

    const bool possible = core_->may_change(child);
    remove<ChildOf>(child);
    return possible;
}

bool detail::set_parent_at_once(World& world, Entity child, Entity parent) {
    Core& core = *store_of(world).core;
    const bool safe = !core.store.parallel && !core.listeners.calling() && !core.editor.busy() &&
                      core.child_cursors == 0 && world.alive(child) &&
                      (!parent || world.alive(parent));
    if (!world.deferring() || !safe) {
        world.set_parent(child, parent);
        return !world.deferring();
    }

    core.timeline.record_together([&](CommandBuffer& buffer) {
        buffer.record_edit(child, finish_relinking, parent);
        core.errors.check(core.editor.relink(child, parent));
    });
    return true;
}

Entity World::parent(Entity child) const {
    const std::uint32_t index = alive(child) ? store_.hierarchy[child.index()].parent : no_index;
    return index != no_index ? store_.entities.handle(index) : Entity{};
}

EntityRange World::children(Entity parent) const {
    return alive(parent) ? core_->relationships.sources(core_->child_of, parent.index())
                         : EntityRange();
}

EntityRange World::descendants(Entity root) const {
    if (!alive(root)) {
        return {};
    }

    const std::uint32_t first = store_.hierarchy[root.index()].first_child;
    return EntityRange({store_, detail::RangeWalk::subtree, first, root.index(), nullptr});
}

bool World::is_descendant(Entity entity, Entity ancestor) const {
    return alive(entity) && alive(ancestor) && entity != ancestor &&
           store_.hierarchy.within(entity.index(), ancestor.index());
}

std::size_t World::sibling_index(Entity child) const {
    std::size_t index = 0;
    for (const Entity sibling : children(parent(child))) {
        if (sibling == child) {
            break;
        }
        ++index;
    }
    return index;
}

void World::set_sibling_index(Entity child, std::size_t index) {
    if (deferring() ? !core_->may_change(child) : !alive(child)) {
        fail("cannot reorder " + label(child) + ", which is not alive");
    }

    if (deferring()) {
        core_->timeline.deferred().record_edit(child, move_among_siblings, index);
    } else {
        move_among_siblings(*this, child, &index);
    }
}

void World::set_enabled(Entity entity, bool enabled) {
    if (enabled) {
        remove<Disabled>(entity);
    } else {
        add<Disabled>(entity);
    }
}

bool World::enabled(Entity entity) const {
    return alive(entity) && !core_->table_of(entity.index()).disabled;
}

void World::unrelate(Entity source, const Type& relationship, Entity target) {
    core_->expect_relationship(relationship);

    if (deferring()) {
        const Item link{&relationship, nullptr, target};
        core_->timeline.deferred().record(detail::Op::unlink, source, {&link, 1});
    } else {
        core_->timeline.now([&] { core_->unlink(source, relationship, target); });
    }
}

const void* World::try_get(Entity source, const Type& relationship, Entity target) const {
    core_->expect_relationship(relationship);

    const Component* found = store_.find(relationship);
    return found != nullptr && alive(source) && alive(target)
               ? core_->relationships.link(*found, source.index(), target.index())
               : nullptr;
}

void* World::try_get_mut(Entity source, const Type& relationship, Entity target) {
    const void* value = try_get(source, relationship, target);
    if (value != nullptr) {
        mark_dirty(source, relationship);
    }
    return const_cast<void*>(value);
}

void World::fail_no_link(Entity source, const Type& relationship, Entity target) const {
    if (!alive(source)) {
        store_.fail_missing(source, relationship);
    }
    fail(label(source) + " has no " + detail::name_of(relationship) + " link to " + label(target));
}

EntityRange World::targets(Entity source, const Type& relationship) const {
    core_->expect_relationship(relationship);

    const Component* found = store_.find(relationship);
    return found != nullptr && alive(source) ? core_->relationships.targets(*found, source.index())
                                             : EntityRange();
}

EntityRange World::sources(Entity target, const Type& relationship) const {
    core_->expect_relationship(relationship);

    const Component* found = store_.find(relationship);
    return found != nullptr && alive(target) ? core_->relationships.sources(*found, target.index())
                                             : EntityRange();
}

} // namespace troupe
