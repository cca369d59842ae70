// What someone used to another library might write. Each line that is marked must fail to compile
// with one error, which says what the mark does.

#include <troupe/ecs.hpp>

#include <span>

using namespace troupe;

struct Position {
    float x = 0;
};

struct Velocity {
    float x = 0;
};

struct Frozen {};

struct Likes {
    static constexpr Storage storage = Storage::relationship;
};

void in_terms(World& world, const World& view) {
    // error: only the callback takes a reference
    world.query<Position&>();
    // error: may be absent is troupe::Optional
    world.query<Velocity*>();
    // error: Entity is not a term
    world.query<Entity, Position>();
    // error: the term is the relationship itself
    world.query<Link<Likes>>();
    // error: a tag has no value
    world.query<Optional<Frozen>>();
    // error: the world is const
    view.query<Position>();
}

void in_callbacks(World& world) {
    // error: takes an Entity if it likes, then in order
    world.query<Position, const Velocity>().each([](Position&, Velocity&) {});
    // error: Tags and other terms pass nothing
    world.query<Position, Frozen>().each([](Position&, Frozen&) {});
    // error: a parallel callback cannot be mutable
    world.query<Position>().parallel_each([sum = 0.0F](Position& at) mutable { sum += at.x; });
    // error: takes Rows if it likes
    world.query<Position>().each_table([](Position*) {});
    // error: takes a float dt
    world.add_parallel_system<Position>({}, [](Position&) {});
    // error: takes a std::size_t
    world.spawn_each<Position>(3, [](Position&) {});
    // error: an observer takes (Entity) or
    world.on_add<Position>([](World&, Entity) {}).keep();
    // error: an observer of a relationship takes
    world.on_add<Likes>([](Entity) {}).keep();
}

void in_changes(World& world, Entity entity) {
    // error: pass a troupe::Name
    world.spawn("Bob");
    // error: wrap a pointer or an entity
    world.set(entity, entity);
    // error: use spawn_prefab()
    world.spawn(Prefab());
    // error: a Bundle is no component
    world.spawn(Bundle());
    // error: a relationship needs a target
    world.set(entity, Likes{});
    // error: give the type `static constexpr auto storage
    world.relate<Position>(entity, entity);
    // error: an entity goes by destroy()
    world.remove(entity);
    // error: alive() asks about the entity
    world.has(entity);
}
