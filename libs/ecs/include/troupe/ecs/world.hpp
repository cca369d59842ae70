#pragma once

#include <troupe/ecs/accessor.hpp>
#include <troupe/ecs/builtins.hpp>
#include <troupe/ecs/clock.hpp>
#include <troupe/ecs/commands.hpp>
#include <troupe/ecs/definition.hpp>
#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/error.hpp>
#include <troupe/ecs/item.hpp>
#include <troupe/ecs/query.hpp>
#include <troupe/ecs/random.hpp>
#include <troupe/ecs/ranges.hpp>
#include <troupe/ecs/subscription.hpp>
#include <troupe/ecs/system.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

namespace detail {
inline const Store& store_of(const World& world);
}

/// `troupe::World world({.seed = 7, .executor = &threads});`
struct WorldOptions {
    /// How many entities may be alive at once, up to 67,108,863. Memory is taken only as needed.
    std::uint32_t max_entities = 1U << 20;
    /// Of `World::random`, and of the UUIDs of entities that have no authored id.
    std::uint64_t seed = 1;
    /// How many changes observers may make in answer to one, before it counts as endless.
    std::uint64_t max_reactions = 1U << 22;
    /// Must outlive the world. If null, everything runs on the caller's thread.
    Executor* executor = nullptr;
};

/// Holds changes back while it lives. See `World::defer`.
class [[nodiscard]] DeferScope {
public:
    explicit DeferScope(World& world);
    DeferScope(const DeferScope&) = delete;
    DeferScope& operator=(const DeferScope&) = delete;
    ~DeferScope();

private:
    World& world_;
};

/// Entities, their components, and the systems that run over them.
///
/// A change applies at once, except inside a query, an observer, a batch callback or a `defer`
/// scope: there it is recorded, and applies in order when the outermost ends. A change that fails
/// leaves the world as it was. Reads of a dead entity answer "none"; removing from one and
/// destroying one do nothing; `get` and `set` on one fail.
///
/// Most calls come in two forms: a template, and one that takes a Type or Items for code that
/// learns its types at run time. Queries and systems point at their world, so it cannot be moved.
class World {
public:
    explicit World(const WorldOptions& options = {}, OnError on_error = TROUPE_DEFAULT_ON_ERROR);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Destroys every entity, with its observers, then the systems, then the resources.
    ~World();

    // Entities

    /// A new entity with these components and links. Fails at the entity limit. A deferred spawn
    /// returns its final handle, which is not alive yet; in parallel code, a pending one.
    template <typename... Ts>
    Entity spawn(Ts... values);
    Entity spawn_items(std::span<const Item> items);

    /// Null where `spawn` would fail.
    template <typename... Ts>
    Entity try_spawn(Ts... values);
    Entity try_spawn_items(std::span<const Item> items);

    /// A handle ahead of its entity, so that entities can refer to each other from the start. It
    /// counts towards the limit until it is spawned with `spawn_promised`, or destroyed.
    Entity promise();
    void spawn_promised(Entity promised, std::span<const Item> items);

    /// Destroys the entity, after its descendants and whatever else cascades from it. Of one that
    /// is only expected, calls off the spawn.
    void destroy(Entity entity);

    /// Destroys every entity.
    void clear();

    /// False for a null, stale or made-up handle.
    bool alive(Entity entity) const { return store_.entities.alive(entity); }

    /// Whether it is alive, or its spawn is recorded and has yet to apply.
    bool expected(Entity entity) const { return store_.entities.expected(entity); }

    /// The live entity with that `Entity::index`, or null.
    Entity entity_at(std::uint32_t index) const;

    /// How many are alive.
    std::size_t size() const { return store_.entities.alive_count(); }

    /// How many more may be spawned.
    std::size_t room() const { return store_.entities.room(); }
    /// As given in `WorldOptions`.
    std::size_t max_entities() const { return store_.entities.limit(); }

    /// Such as `entity 12v1 "Crate"`, for messages.
    std::string label(Entity entity) const;

    // Reading and writing in place. A reference to a table component lasts until a change next
    // applies; one to a sparse component, until that value is removed or replaced.

    /// Fails, naming both, if the entity is dead or lacks the component. Constant time.
    template <typename T>
    const T& get(Entity entity) const;

    /// Null where `get` would fail.
    template <typename T>
    const T* try_get(Entity entity) const;
    const void* try_get(Entity entity, const Type& type) const;

    /// The same two for writing. They mark the value changed, and tell no observer.
    template <typename T>
    T& get_mut(Entity entity);

    template <typename T>
    T* try_get_mut(Entity entity);
    void* try_get_mut(Entity entity, const Type& type);

    /// Whether it has all of them. Of a relationship, whether it has any target.
    template <typename... Ts>
    bool has(Entity entity) const;
    bool has(Entity entity, const Type& type) const { return try_get(entity, type) != nullptr; }

    /// For a write through a reference got earlier. Does nothing if the component is absent.
    template <typename T>
    void mark_dirty(Entity entity);
    void mark_dirty(Entity entity, const Type& type) { try_get_mut(entity, type); }

    /// For many reads of one component in no particular order.
    template <typename T>
    Accessor<T> accessor();

    /// Its components and relationships, in the order in which the world met their types.
    std::vector<const Type*> types_of(Entity entity) const;

    // Attaching and detaching, any number of components in one move

    /// Attaches or replaces, and attaches what they require. Fails if the entity is dead.
    template <typename... Ts>
    void set(Entity entity, Ts... values);
    void set_items(Entity entity, std::span<const Item> items);

    /// False where `set` would fail. In a deferred scope, it can only tell whether it is recorded.
    template <typename... Ts>
    bool try_set(Entity entity, Ts... values);
    bool try_set_items(Entity entity, std::span<const Item> items);

    /// Attaches those that are missing, and leaves the others as they are.
    template <typename... Ts>
    void add(Entity entity);
    void add_items(Entity entity, std::span<const Item> items);

    /// Like `set`, but an equal value is no change: nothing is marked, and no observer runs.
    template <std::equality_comparable T>
    void set_if_different(Entity entity, T value);

    using Equality = bool (*)(const void* left, const void* right);
    void set_item_if_different(Entity entity, const Item& item, Equality equal);

    /// Detaches those that it has. Of a relationship, removes every link.
    template <typename... Ts>
    void remove(Entity entity);
    void remove(Entity entity, const Type& type);
    void remove_types(Entity entity, std::span<const Type* const> types);

    // Batches. A query has `set_all`, `remove_all` and `destroy_all`.

    /// Spawns `count` entities with copies of the values: all of them, or none.
    template <typename... Ts>
    void spawn_batch(std::size_t count, Ts... values);

    /// The same, one for each element of `spawned`, which receives their handles.
    template <typename... Ts>
    void spawn_batch(std::span<Entity> spawned, Ts... values);

    /// The same with default values, which `initialise(i, Ts&...)` or
    /// `initialise(i, Entity, Ts&...)` fills in before any observer sees them. A trivially
    /// copyable default is made once and copied.
    template <typename... Ts, typename F>
    void spawn_each(std::size_t count, F initialise);

    /// `spawned` may be empty. `initialise` gets the address of each item's value.
    using Initialiser = FunctionRef<void(std::size_t i, Entity entity, void* const* values)>;
    void spawn_batch_items(std::size_t count, std::span<const Item> items,
                           std::span<Entity> spawned = {}, Initialiser initialise = {});

    /// Gives each a copy of the values. If any of them is dead, it fails and changes none.
    template <typename... Ts>
    void set_batch(std::span<const Entity> entities, Ts... values);
    void set_batch_items(std::span<const Entity> entities, std::span<const Item> items);

    /// `remove` and `destroy` for each. Dead entities are passed over.
    template <typename... Ts>
    void remove_batch(std::span<const Entity> entities);
    void remove_batch_types(std::span<const Entity> entities, std::span<const Type* const> types);

    void destroy_batch(std::span<const Entity> entities);

    /// Makes room for `count` entities with exactly these components and relationships, so that
    /// spawning and destroying them allocates nothing after the first frame that does. Calls for
    /// different sets add up. Fails in a deferred scope.
    template <typename... Ts>
    void reserve(std::size_t count);
    void reserve_types(std::size_t count, std::span<const Type* const> types);

    /// Makes room for recorded changes: at most 24 bytes each, and for each value 24 and its size.
    void reserve_commands(std::size_t bytes);

    // Timing

    /// Records changes until the returned scope, and any around it, has ended.
    DeferScope defer() { return DeferScope(*this); }

    /// The same, for bindings. An `end_defer` with no scope open fails.
    void begin_defer();
    void end_defer();

    /// Whether a change made now would be recorded, and how many scopes are open.
    bool deferring() const { return store_.defer_depth != 0; }
    std::uint32_t defer_depth() const { return store_.defer_depth; }

    /// Runs `function` now, or in its turn among the recorded changes if they are being deferred.
    void call(std::function<void(World&)> function);

    /// The queue, for changes that should wait for a step.
    Commands commands() { return Commands(*core_); }

    // Queries and observers

    /// The entities that meet the terms, which filter.hpp lists. Equal queries share one cached
    /// list of tables, so only the first costs a search.
    template <typename... Terms>
    Query<Terms...> query() {
        return Query<Terms...>(store_);
    }

    /// A const world gives queries whose terms only read.
    template <typename... Terms>
    Query<Terms...> query() const {
        static_assert(detail::only_reads<Terms...>, "the world is const, so its terms must be");
        return const_cast<World*>(this)->query<Terms...>();
    }

    DynamicQuery query(const Filter& filter) { return {store_, filter.terms()}; }

    /// Registers `observer(Entity)` or `observer(Entity, const T&)`; of a relationship,
    /// `observer(source, target)` or `observer(source, target, const T&)`.
    ///
    /// For one change, every `add` runs before any `set`; components come in the order in which
    /// the world met their types; and observers in the order they were registered. What an
    /// observer throws goes to the error handler, under its `name`.
    template <typename T, typename F>
    Subscription on_add(F observer, const std::string& name = {});
    template <typename T, typename F>
    Subscription on_set(F observer, const std::string& name = {});
    template <typename T, typename F>
    Subscription on_remove(F observer, const std::string& name = {});
    Subscription observe(ComponentEvent event, const Type& type, ObserverFunction observer,
                         const std::string& name = {});

    /// Runs after a checkpoint or a save has replaced the world's state, to rebuild what is kept
    /// outside it. Hooks run in the order they were registered, after the observers.
    Subscription on_restore(std::function<void()> hook);

    /// Runs in the middle of loading a save: after the old entities have gone, and before observers
    /// hear of the new. It is where to reset a transient resource that speaks of entities.
    Subscription on_reset(std::function<void()> hook);

    // The hierarchy. These are `ChildOf`'s links, and leave transforms as they are.

    /// Makes it the last child, or with a null parent a root. Fails if that would make a cycle or
    /// either is dead. Setting the parent it already has keeps its place.
    void set_parent(Entity child, Entity parent);
    bool try_set_parent(Entity child, Entity parent);

    /// Null for a root.
    Entity parent(Entity child) const;
    /// In sibling order. Empty if it is dead.
    EntityRange children(Entity parent) const;

    /// Parents before their children, without `root` itself.
    EntityRange descendants(Entity root) const;
    /// At any depth, which is its cost.
    bool is_descendant(Entity entity, Entity ancestor) const;

    /// Its place among its siblings, which both calls count up to. A root's is 0. An index past
    /// the end means last.
    std::size_t sibling_index(Entity child) const;
    void set_sibling_index(Entity child, std::size_t index);

    /// Adds or removes `Disabled`, which costs the entity's subtree.
    void set_enabled(Entity entity, bool enabled);

    /// Whether it is alive and neither it nor an ancestor is `Disabled`.
    bool enabled(Entity entity) const;

    // Relationships

    /// Adds a link, or replaces its value. `try_set` with a Link is the form that does not fail.
    template <typename Relationship>
    void relate(Entity source, Entity target, Relationship data = {});

    /// Does nothing if there is no such link.
    template <typename Relationship>
    void unrelate(Entity source, Entity target);
    void unrelate(Entity source, const Type& relationship, Entity target);

    /// Whether it has a link to this target. `has` asks about any.
    template <typename Relationship>
    bool has(Entity source, Entity target) const;

    /// `get` and its kin for the value of one link. Without a target, they give the first's.
    template <typename Relationship>
    const Relationship& get(Entity source, Entity target) const;

    template <typename Relationship>
    Relationship& get_mut(Entity source, Entity target);

    template <typename Relationship>
    const Relationship* try_get(Entity source, Entity target) const;
    const void* try_get(Entity source, const Type& relationship, Entity target) const;

    template <typename Relationship>
    Relationship* try_get_mut(Entity source, Entity target);
    void* try_get_mut(Entity source, const Type& relationship, Entity target);

    /// The first target, or null.
    template <typename Relationship>
    Entity target(Entity source) const;

    /// In the order in which the links were made.
    template <typename Relationship>
    EntityRange targets(Entity source) const;
    EntityRange targets(Entity source, const Type& relationship) const;

    /// The entities that have a link to it, in the order in which those were made.
    template <typename Relationship>
    EntityRange sources(Entity target) const;
    EntityRange sources(Entity target, const Type& relationship) const;

    // Names and metadata

    /// Empty if it has none, and setting an empty one removes it.
    std::string_view name(Entity entity) const;
    void set_name(Entity entity, std::string text);

    /// Null if the entity has no such key. The `Metadata` component goes with its last key.
    const Value* metadata(Entity entity, std::string_view key) const;
    void set_metadata(Entity entity, std::string key, Value value);
    void erase_metadata(Entity entity, std::string key);

    // Resources: one value of a type for the whole world. They are never deferred.

    /// Builds the resource in place, replacing any other of its type.
    template <typename T, typename... Arguments>
    T& emplace_resource(Arguments&&... arguments);

    /// The same, moving a value in.
    template <typename T>
    T& set_resource(T value);
    void* set_resource_item(const Item& item);

    /// Fails if there is none. In a parallel system, `T` counts as a write and `const T` as a read.
    template <typename T>
    T& resource();
    template <typename T>
    const T& resource() const;

    /// Null if there is none.
    template <typename T>
    T* try_resource();
    template <typename T>
    const T* try_resource() const;
    void* try_resource(const Type& type);
    const void* try_resource(const Type& type) const;

    /// Does nothing if there is none.
    template <typename T>
    void remove_resource();
    void remove_resource(const Type& type);

    // Clones and prefabs. Handles and links among the copied entities lead to the copies.

    /// A copy under the same parent, without its `unique` components. Fails if any other cannot
    /// be copied, unless that one is transient.
    Entity clone(Entity entity);
    Entity clone_subtree(Entity root);

    /// The subtree as `clone_subtree` would copy it, less the root's parent.
    Prefab capture(Entity root) const;

    /// Registers a prefab, replacing any of that name.
    void add_prefab(std::string prefab_name, Prefab prefab);
    /// Null if none has that name.
    const Prefab* find_prefab(std::string_view prefab_name) const;

    /// Spawns a copy and returns its root, which gets the overrides in place of its own values.
    template <typename... Ts>
    Entity spawn_prefab(const Prefab& prefab, Ts... overrides);

    /// The same for one that is registered. Fails if none has that name.
    template <typename... Ts>
    Entity spawn_prefab(std::string_view prefab_name, Ts... overrides);

    /// The same with Items. `fields` overrides single fields of the root, by component name:
    /// `{"Health": {"points": 5}}`.
    Entity instantiate(const Prefab& prefab, std::span<const Item> overrides = {},
                       const Value& fields = {});

    // Types

    /// Makes a type known ahead of its first use, so that `find_type` finds it. Fails if its name
    /// is another's. Returns the Type by which this world knows it.
    template <typename T>
    const Type& declare();
    const Type& declare(const Type& type);

    /// Several, in order.
    template <typename... Ts>
        requires(sizeof...(Ts) > 1)
    void declare() {
        (declare(type_of<Ts>()), ...);
    }

    /// Makes and declares a component type, which lives as long as the world.
    const Type& define(TypeDefinition definition);

    /// Types for the fields of such a component. The enumeration is a 32-bit integer from 0.
    const Type& define_enumeration(std::vector<std::string> names);
    const Type& define_array(const Type& element, std::size_t length);

    /// By described name. Null if none was declared or used.
    const Type* find_type(std::string_view type_name) const;

    /// Every type declared or used, in that order.
    std::vector<const Type*> types() const;

    /// Adds a rule as `Reflect::require` does. Fails if an entity already breaks it.
    void require(const Type& type, Requirement requirement);

    /// What a type requires directly: by its description, then by `require`.
    std::vector<const Type*> requirements(const Type& type) const;

    // Systems and time

    /// One that is added during a step first runs when its phase next begins.
    SystemId add_system(SystemOptions options, SystemFunction function);

    /// A system that is one `parallel_each`: `visit(dt, values&...)` or
    /// `visit(dt, Entity, values&...)` for each match of the terms. It declares their access, so
    /// `options.access` need list only what else `visit` uses.
    template <typename... Terms, typename F>
    SystemId add_parallel_system(SystemOptions options, F visit);

    /// Either may be called during a step. An id that names no system is ignored.
    void remove_system(SystemId system);
    void set_system_enabled(SystemId system, bool enabled);

    /// In the order in which they run.
    std::vector<SystemInfo> systems() const;

    /// Declares that `type` stands for data computed from `inputs`. A system that declares that it
    /// reads `type` then also reads those, and `refresh` runs before it.
    void derive(const Type& type, const Access& inputs, std::function<void(World&)> refresh);

    /// Runs one frame of `seconds`. What a system throws ends the frame there and is passed on.
    void step(double seconds);

    /// Checkpoints and saves hold it.
    Clock& clock();
    const Clock& clock() const;

    /// The simulation's own stream. It is not for parallel code.
    Random& random();
    /// From `WorldOptions`, or from the save or checkpoint last loaded.
    std::uint64_t seed() const;

    /// `serial_executor` unless another was given. One must outlive the world; null is the serial
    /// one.
    Executor& executor() const;
    void set_executor(Executor* executor);

    // Errors

    /// The default prints to standard error. Returns the handler that it replaces.
    ErrorHandler set_error_handler(ErrorHandler handler);

    /// Tells the error handler.
    void report(const Error& error) const;

    /// Throws Error, or reports it and aborts, as this world's own calls do.
    [[noreturn]] void fail(const std::string& message) const;

private:
    friend const detail::Store& detail::store_of(const World& world);

    using RowsInitialiser = FunctionRef<void(std::size_t first, Rows rows)>;

    template <typename... Ts>
    Entity spawn_planned(Ts&... values);
    Entity spawn_and_plan(const void* key, std::uint64_t hash, std::span<const Item> items);
    bool spawn_rows(std::size_t count, std::span<const Item> items, RowsInitialiser initialise);

    detail::Component& component(const Type& type);
    const Prefab& prefab_named(std::string_view prefab_name) const;
    void* build_resource(const Type& type, FunctionRef<void(void*)> construct);
    [[noreturn]] void fail_no_resource(const Type& type) const;
    [[noreturn]] void fail_no_link(Entity source, const Type& relationship, Entity target) const;

    detail::Store store_;
    /// Owned. A smart pointer would make every user compile `<memory>`, and with it `<ostream>`.
    detail::Core* core_;
};

inline const detail::Store& detail::store_of(const World& world) {
    return world.store_;
}

} // namespace troupe

#include <troupe/ecs/detail/world_templates.hpp>
