"""The rest of the entity model, a function for each idea."""

from dataclasses import field

from motion import Position
from troupe import Error, Game, Tags
from troupe.ecs import Component, Name, Part, Relationship, world
from troupe.ecs.components import Transform2D


class Health(Component):
    points: int = 10

    def hurt(self, amount: int) -> None:
        self.points = max(0, self.points - amount)


class Asleep(Component):
    pass


class Inventory(Component):
    items: list[str] = field(default_factory=list)


class Follows(Relationship, exclusive=True):
    distance: float = 1


def services() -> None:
    Tags.add(Game.scene.Nozzle, name="wet")
    try:
        Tags.add("nobody", "wet")
    except Error as error:
        print(error)


def components() -> None:
    hero = world.spawn(Name("Hero"), Health(5), Inventory)
    world.get(hero, Health).hurt(2)
    world.get_mut("Hero", Inventory).items.append("lantern")

    for entity, health in world.query(Health, without=[Asleep]):
        if health.points < 5:
            world.set(entity, Asleep)

    assert world.has(hero, Asleep)
    assert world.get(hero, Inventory) == Inventory(["lantern"])


def components_of_the_engine() -> None:
    crate = world.spawn(Transform2D(position=(1, 2)))
    world.get(crate, Transform2D).position = (5, 2)
    assert world.get(crate, Transform2D).position[0] == 5


def relationships() -> None:
    shepherd = world.spawn()
    sheep = world.spawn(Follows(shepherd, distance=2))
    assert world.get(sheep, Follows).target == shepherd
    assert world.query(Follows(shepherd)).entities() == [sheep]


def observers() -> None:
    @world.on_remove(Health)
    def mourn(entity: int) -> None:
        print(world.get(entity, Name).value, "is gone.")

    world.destroy("Hero")
    mourn.cancel()


def prefabs() -> None:
    world.add_prefab(
        "Cart",
        Health(20),
        {"Transform2D": {"scale": (2, 2)}},
        children=[Part(Name("Wheel"), Position(-1, 0))],
    )
    cart = world.spawn_prefab("Cart", Health(5), {"Transform2D": {"position": (3, 0)}})
    assert world.get(cart, Transform2D) == Transform2D(position=(3, 0), scale=(2, 2))


def on_start() -> None:
    services()
    components()
    components_of_the_engine()
    relationships()
    observers()
    prefabs()
