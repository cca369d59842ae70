#include "core.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <algorithm>
#include <utility>

namespace troupe::detail {

void describe(Reflect<DisabledAbove>& type) {
    type.internal().transient().unique();
}

Core::Core(World& owner, Store& owned, const WorldOptions& options, OnError on_error)
    : world(owner),
      store(owned),
      errors(on_error),
      registry(store, errors),
      child_of(registry.declare(type_of<ChildOf>())),
      disabled(registry.declare(type_of<Disabled>())),
      disabled_above(registry.declare(type_of<DisabledAbove>())),
      tables(errors, options.max_entities,
             {.meet =
                  [this](Table& table) {
                      table.disabled = disabled.column(table.id) != nullptr ||
                                       disabled_above.column(table.id) != nullptr;
                      listeners.meet(table);
                      queries.meet(table);
                  },
              .forget = [this](Table& table) { queries.forget(table); }}),
      relationships(store, child_of),
      requirements(registry, errors),
      queries(registry, tables, disabled),
      listeners(store, errors, registry, tables, relationships),
      spawn_plans(*this),
      editor(*this),
      timeline(*this, store, options.max_reactions),
      jobs(*this),
      schedule(*this),
      random(options.seed),
      seed(options.seed) {
    store.core = this;

    if (options.max_entities > EntityIndex::max_limit) {
        errors.fail("max_entities is at most 67,108,863, not " +
                    std::to_string(options.max_entities));
    }

    disabled.has_rules = true;
    disabled.refresh_quiet();
    registry.declare(type_of<Name>());
    registry.declare(type_of<Metadata>());
}

void Core::tear_down() noexcept {
    // This scope never closes: whatever is recorded from here on is dropped.
    ++store.defer_depth;
    timeline.discard_all();

    for (std::uint32_t index = store.entities.slots(); index-- > 0;) {
        const Record record = store.entities[index];
        if (record.table() != nowhere && (record.flagged() || !tables[record.table()].quiet)) {
            try {
                editor.destroy(store.entities.handle(index));
            } catch (...) {
                errors.report_caught("destroying an entity with its world");
            }
        }
    }

    // What is left has nothing to tell and nothing to destruct.
    for (Table* table : tables.in_use()) {
        while (table->quiet && table->size != 0) {
            store.entities.release(table->entities[--table->size]);
        }
    }

    listeners.clear();
    schedule.clear();
    prefabs.clear();
    requirements.clear();
    timeline.discard_all();
    resources.clear();
    timeline.discard_all();
}

void Core::each_component(std::uint32_t index, FunctionRef<void(Component&)> visit) const {
    const std::vector<Component*>& in_table = table_of(index).components;
    auto next = in_table.begin();

    // By position, because a visit may introduce a type.
    const bool flagged = store.entities[index].flagged();
    for (std::size_t i = 0; flagged && i < registry.outside_tables().size(); ++i) {
        Component& other = *registry.outside_tables()[i];
        if (value(other, index) == nullptr) {
            continue;
        }

        for (; next != in_table.end() && (*next)->id < other.id; ++next) {
            visit(**next);
        }
        visit(other);
    }

    for (; next != in_table.end(); ++next) {
        visit(**next);
    }
}

void Core::keep_only_tables(std::span<Table* const> kept) noexcept {
    if (std::ranges::equal(kept, tables.in_use())) {
        return;
    }

    tables.keep_only(kept);
    queries.reorder();
    spawn_plans.clear();
    for (const auto& component : registry.all()) {
        component->neighbours.clear();
    }
}

Refusal Core::spawn(Entity promised, std::span<const Item> items) {
    if (!store.entities.expected(promised) || store.entities.alive(promised)) {
        return "cannot spawn " + world.label(promised) + ": it is not a promised handle";
    }
    return editor.spawn(promised, items);
}

Refusal Core::attach(Entity entity, std::span<const Item> items, Arrivals::Mode mode) {
    if (!store.entities.alive(entity)) {
        return not_alive_message(entity, items);
    }
    return editor.attach(entity, items, mode);
}

void Core::unlink(Entity source, const Type& relationship, Entity target) {
    Component* component = store.find(relationship);
    if (component != nullptr && store.entities.alive(source) && store.entities.alive(target)) {
        editor.unlink(source, *component, target.index());
    }
}

void Core::destroy(Entity entity) {
    if (store.entities.alive(entity)) {
        editor.destroy(entity);
    } else if (store.entities.expected(entity)) {
        store.entities.release(entity.index());
    }
}

bool Core::holds(Entity entity, const Item& item, Command::Equality equal) const {
    const void* current = item.target ? world.try_get(entity, *item.type, item.target)
                                      : world.try_get(entity, *item.type);
    return current != nullptr && item.value != nullptr && equal(current, item.value);
}

Entity Core::try_promise() {
    if (store.parallel) {
        return jobs.pending();
    }

    const bool has_room = store.entities.has_room() || store.entities.make_room(1);
    return has_room ? store.entities.promise() : Entity{};
}

Entity Core::promise() {
    const Entity promised = try_promise();
    if (!promised) {
        errors.fail(limit_message(1));
    }
    return promised;
}

Command& Core::record_spawn(CommandBuffer& buffer, Entity promised, std::span<const Item> items,
                            bool copy) {
    try {
        return copy ? buffer.record_copies(Op::spawn, promised, items)
                    : buffer.record(Op::spawn, promised, items);
    } catch (...) {
        if (!promised.pending()) {
            store.entities.release(promised.index());
        }
        throw;
    }
}

void Core::make_room_for(std::size_t entities) {
    if (!store.entities.make_room(entities)) {
        errors.fail(limit_message(entities));
    }
}

void Core::expect_serial(std::string_view action) const {
    if (store.parallel) {
        errors.fail("cannot " + std::string(action) +
                    " from parallel code; do it beforehand, or through World::call");
    }
}

void Core::expect_no_scope(std::string_view action) const {
    if (store.defer_depth != 0) {
        errors.fail("cannot " + std::string(action) +
                    " inside a query, an observer or a deferred scope; do it through World::call");
    }
}

void Core::expect_relationship(const Type& type) const {
    if (type.storage != Storage::relationship) {
        errors.fail(name_of(type) + " is not a relationship, so it has no targets");
    }
}

std::string Core::limit_message(std::size_t count) const {
    return "cannot spawn " + (count == 1 ? "an entity" : std::to_string(count) + " entities") +
           ": the world is limited to " + std::to_string(store.entities.limit()) +
           "; raise max_entities";
}

std::string Core::not_alive_message(Entity entity, std::span<const Item> items) const {
    std::string names;
    for (const Item& item : items) {
        names += (names.empty() ? "" : ", ") + name_of(*item.type);
    }

    return "cannot set " + (names.empty() ? "anything" : names) + " on " + world.label(entity) +
           (store.entities.expected(entity) ? ", whose spawn has not applied yet"
                                            : ", which is not alive");
}

std::string Core::label_new(Entity entity) const {
    return store.entities.alive(entity) ? world.label(entity) : "a new entity";
}

Component* Store::find_twin(const Type& type) const {
    return core->registry.find_twin(type);
}

void Store::check_access(const Component& component, bool writes) const {
    core->jobs.check_access(component, writes);
}

void Store::fail_missing(Entity entity, const Type& type) const {
    const std::string label = core->world.label(entity);
    if (entities.alive(entity)) {
        core->errors.fail(label + " has no " + name_of(type));
    }

    core->errors.fail(
        "cannot get " + name_of(type) + " of " + label +
        (entities.expected(entity) ? ", whose spawn has not applied yet" : ", which is not alive"));
}

} // namespace troupe::detail
